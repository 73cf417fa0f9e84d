#version 460
#include "gpu/bindless.glsl"
#include "render/post/bloom.layout.h"

PIXEL_GROUPS;
PARAMS(BloomSumParams);

const float shares[bloom_levels] = float[](0.34, 0.26, 0.22, 0.18);

void main() {
    const ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (is_outside(texel, params.size)) return;
    vec3 sum = shares[0] * fetch(params.levels[0], texel).rgb;
    [[unroll]] for (int i = 1; i < bloom_levels; ++i) {
        const vec2 uv = (vec2(texel) + 0.5) / vec2(texture_size(params.levels[i]) << i);
        sum += shares[i] * sample_clamped(params.levels[i], uv, 0.0).rgb;
    }
    store(params.target, texel, vec4(sum, 1.0));
}
