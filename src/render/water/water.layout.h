#ifndef HG_RENDER_WATER_WATER_LAYOUT_H
#define HG_RENDER_WATER_WATER_LAYOUT_H

#include "render/common/lighting.layout.h"
#include "render/common/view.layout.h"

BEGIN_SHARED

struct WaterParams {
    Lighting lighting;
    View view;
    vec3 sea_depth; ///< A plane over the pixels.
    float clear_m;  ///< How far one sees into it.
    vec3 deep_color;
    Texture color;
    Texture submerged;
    Texture bed_depth;
    StorageImage target;
};

END_SHARED

#endif
