#ifndef HG_RENDER_FOG_FOG_PASSES_LAYOUT_H
#define HG_RENDER_FOG_FOG_PASSES_LAYOUT_H

#include "render/common/view.layout.h"
#include "world/roles.layout.h"
#include "world/tables.layout.h"

BEGIN_SHARED

struct DrawSightParams {
    Tables tables;
    Roles roles;
    SightPlane circles; ///< The first of one plane for each team.
    View view;          ///< At the world's origin.
    uint team_count;
    uint padding;
};

struct MergeSightParams {
    Uints circles;
    Uints given; ///< These two have a visible and an explored plane for each team.
    Uints planes;
    Uints allies;
    uint plane_words;
    uint team_count;
};

struct HideUnitsParams {
    Tables tables;
    Roles roles;
    Units known_units; ///< As the team's last frame left them.
    UnitChunks known_chunks;
    Units units;
    UnitChunks chunks;
    View view; ///< At the world's origin.
    uint known_count;
    uint allies;
};

struct FadeFogParams {
    SightPlane visible; ///< The explored plane follows it.
    Texture before;     ///< Absent if there is nothing to fade from.
    StorageImage levels;
    float step;
    uint padding;
};

END_SHARED

#endif
