#ifndef HG_RENDER_COMMON_LIGHTING_LAYOUT_H
#define HG_RENDER_COMMON_LIGHTING_LAYOUT_H

#include "render/common/sky.layout.h"

BEGIN_SHARED

/// One shadow camera's half of the atlas: a square of float depths, as words, that wraps around at its edges.
struct ShadowCamera {
    mat4 texel_from_relative; ///< From the main view. The third coordinate grows towards the sun.
    ivec2 wrap_offset;
    float texel_m;
    uint first_texel;
};

struct Shadows {
    Uints atlas; ///< Null without shadows.
    ShadowCamera near;
    ShadowCamera wide;
    int size;
    Texture horizon;    ///< For each place, the height below which the ground hides the sun.
    vec2 horizon_scale; ///< From relative x and z to its uv.
    vec2 horizon_offset;
    float origin_height_m;
    float horizon_softness_m;
};

struct Lighting {
    Shadows shadows;
    Sky sky;
};

END_SHARED

#endif
