#ifndef HG_RENDER_COMMON_RESOLVE_GLSL
#define HG_RENDER_COMMON_RESOLVE_GLSL

#include "render/common/color.glsl"

/// From four samples' colour and glow to a pixel of SceneImages' `color` and `submerged`. Weighting by brightness keeps
/// an edge smooth once it is tone mapped (Karis, "High Quality Temporal Supersampling").
vec4 resolve_samples(mat4 shades, uint submerged_mask, out vec4 submerged) {
    vec4 dry = vec4(0.0), wet = vec4(0.0);
    float weights = 1e-9;
    [[unroll]] for (uint i = 0; i < 4; ++i) {
        const bool is_submerged = (submerged_mask & (1u << i)) != 0;
        const float weight = is_submerged ? 0.0 : 1.0 / (1.0 + luminance(shades[i].rgb));
        dry += shades[i] * weight;
        weights += weight;
        wet += is_submerged ? vec4(shades[i].rgb, 1.0) : vec4(0.0);
    }
    submerged = vec4(wet.rgb / max(wet.a, 1.0), wet.a / 4.0);
    return dry * ((1.0 - submerged.a) / weights);
}

#endif
