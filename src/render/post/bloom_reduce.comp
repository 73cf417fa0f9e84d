#version 460
#include "gpu/bindless.glsl"
#include "render/common/color.glsl"
#include "render/post/bloom.layout.h"

PIXEL_GROUPS;
PARAMS(BloomReduceParams);

// Sunlit snow lies just under the knee.
const float threshold = 2.4, knee = 0.8;

// Unclamped, one glint on a wave makes a whole halo flicker.
const float max_luminance = 24.0;

/// Glow bypasses the threshold, so that engines still shine at noon.
vec3 blooming(vec4 scene) {
    const float level = max(luminance(scene.rgb), 1e-4), rise = clamp(level - threshold + knee, 0.0, 2.0 * knee);
    const float excess = max(rise * rise / (4.0 * knee), level - threshold);
    return scene.rgb * (min(excess + level * saturate(scene.a), max_luminance) / level);
}

vec4 source_at(ivec2 texel) {
    return fetch(params.source, min(texel, params.source_size - 1));
}

void main() {
    const ivec2 texel = ivec2(gl_GlobalInvocationID.xy), first = texel * params.factor;
    if (is_outside(first, params.source_size)) return;
    vec3 sum = vec3(0.0);
    for (int y = 0; y < params.factor; y += 2) GUARDED {
        for (int x = 0; x < params.factor; x += 2) GUARDED {
            [[unroll]] for (int i = 0; i < 4; ++i) {
                const vec4 value = source_at(first + ivec2(x + (i & 1), y + (i >> 1)));
                sum += params.is_scene != 0 ? blooming(value) : value.rgb;
            }
        }
    }
    store(params.target, texel, vec4(sum / float(params.factor * params.factor), 1.0));
}
