// What both the listing of lamps and their light depend on.
#ifndef HG_RENDER_COMMON_LAMP_SHAPE_GLSL
#define HG_RENDER_COMMON_LAMP_SHAPE_GLSL

#include "render/common/lamps.layout.h"

/// The inverse square, softened near the lamp and brought to zero at its range. Takes the squared share of the range.
float lamp_falloff(float square) {
    const float window = max(1.0 - square, 0.0);
    return window * window / (1.0 + 8.0 * square);
}

uint first_list_entry(ivec3 cluster) {
    return uint((cluster.z * lamp_rows + cluster.y) * lamp_columns + cluster.x) * (lamps_per_cluster + 1);
}

#endif
