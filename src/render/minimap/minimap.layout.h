#ifndef HG_RENDER_MINIMAP_MINIMAP_LAYOUT_H
#define HG_RENDER_MINIMAP_MINIMAP_LAYOUT_H

#include "render/common/fog.layout.h"
#include "render/common/view.layout.h"
#include "world/roles.layout.h"
#include "world/tables.layout.h"

BEGIN_SHARED

struct KeepGroundParams {
    Texture drawn; ///< The part that changed.
    StorageImage ground;
    ivec2 offset;
    ivec2 size;
    Texture heights;
    ivec2 cells;
    vec2 cells_per_px;
    float sea_level_m; ///< Below all ground if there is no sea.
    float deep_m;
};

struct PlaceDotsParams {
    Tables tables;
    Roles roles;
    Uints dots; ///< For each pixel: one more than the priority, then a byte of team.
    View view;  ///< At the world's origin.
    ivec2 size;
    vec2 px_per_m;
    int dot_px;
    uint padding;
};

struct DrawMinimapParams {
    Uints dots;
    Vec4s team_colors;
    FogLevels fog;   ///< From pixels of the minimap.
    vec2 outline[4]; ///< The corners of what the camera sees.
    uint has_outline;
    ivec2 size;
    ivec2 offset; ///< In the target.
    ivec2 target_size;
    Texture ground;
    StorageImage target;
    uint padding;
};

END_SHARED

#endif
