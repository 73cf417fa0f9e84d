#ifndef HG_RENDER_COMMON_LIGHTING_LAYOUT_H
#define HG_RENDER_COMMON_LIGHTING_LAYOUT_H

#include "render/common/fog.layout.h"
#include "render/common/lamps.layout.h"
#include "render/common/sky.layout.h"

BEGIN_SHARED

/// A shadow camera moves in this many steps over its own width.
const int shadow_window_steps = 64;

/// Objects' shadows have faded away at this many times the distance at which they start to.
const float shadow_fade_end = 1.3f;

/// One shadow camera's half of the atlas: a square of float depths, as words, that wraps around at its edges.
struct ShadowCamera {
    mat4 texel_from_relative; ///< From the main view. The third coordinate grows towards the sun.
    ivec2 wrap_offset;
    vec2
        centre; ///< Of the part that is used, in texels. It follows the view smoothly, while the square moves in steps.
    vec2 texel_m; ///< Where w is 1. In a warped camera the first grows with w, and the second with its square.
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
    Texture ground;   ///< Both cameras' blurred moments of the casters' height above the ground; may be absent.
    float fade_per_m; ///< One over the distance at which objects' shadows start to fade.
};

struct Lighting {
    Uints game; ///< A GameLight that replaces all but the shadows, or null.
    Shadows shadows;
    LampClusters lamps;
    Sky sky;
    FogLevels fog;
};

END_SHARED

#endif
