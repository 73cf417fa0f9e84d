#ifndef HG_RENDER_COMMON_MARKED_GROUND_LAYOUT_H
#define HG_RENDER_COMMON_MARKED_GROUND_LAYOUT_H

#include "gpu/shared.h"

BEGIN_SHARED

/// What marks lie on: the ground, or the sea where that is higher.
struct MarkedGround {
    Texture heights;
    float cell_m;
    ivec2 cells;
    vec3 origin_m;     ///< The view's.
    float sea_level_m; ///< Below all ground if there is no sea.
};

END_SHARED

#endif
