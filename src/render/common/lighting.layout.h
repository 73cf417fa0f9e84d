#ifndef HG_RENDER_COMMON_LIGHTING_LAYOUT_H
#define HG_RENDER_COMMON_LIGHTING_LAYOUT_H

#include "gpu/shared.h"

BEGIN_SHARED

/// Colours are the radiance of a white surface under that light alone, with exposure applied.
struct Sky {
    vec3 toward_sun;
    float night; ///< From 0 to 1; lights the windows.
    vec3 sun;
    float haze_per_m;
    vec3 above;
    vec3 below;
    vec3 horizon; ///< These two are the sky's own radiance.
    vec3 zenith;
};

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
