#version 460
// A tile whose red is the lace of foam, and whose other channels are soft noise at three sizes.
#include "gpu/bindless.glsl"
#include "render/common/math.glsl"
#include "render/water/waves.layout.h"

PIXEL_GROUPS;
PARAMS(FoamPatternParams);

vec2 dice(ivec2 cell, int cells) {
    const uint word = hash((cell + cells) % cells + 64 * cells);
    return vec2(word & 0xFFFFu, word >> 16) / 65535.0;
}

/// Gradient noise, from about −1 to 1.
float tiled_noise(vec2 uv, int cells) {
    const vec2 position = uv * float(cells), within = fract(position), blend = smoothstep(0.0, 1.0, within);
    vec4 corners;
    for (int i = 0; i < 4; ++i) {
        const ivec2 corner = ivec2(i & 1, i >> 1);
        corners[i] = dot(4.0 * dice(ivec2(position) + corner, cells) - 2.0, within - vec2(corner));
    }
    const vec2 columns = mix(corners.xy, corners.zw, blend.y);
    return mix(columns.x, columns.y, blend.x);
}

/// Zero in the middle of a bubble, and about one where three meet.
float bubbles(vec2 uv, int cells) {
    const vec2 position = fract(uv) * float(cells);
    float nearest = 2.0;
    for (int i = 0; i < 9; ++i) {
        const ivec2 cell = ivec2(position) + ivec2(i % 3, i / 3) - 1;
        nearest = min(nearest, distance(position, vec2(cell) + dice(cell, cells)));
    }
    return nearest;
}

void main() {
    const vec2 uv = (vec2(gl_GlobalInvocationID.xy) + 0.5) / float(foam_pattern_size);
    const vec4 noise = vec4(tiled_noise(uv, 4), tiled_noise(uv, 7), tiled_noise(uv, 13), tiled_noise(uv, 29));
    const vec2 bent = uv + 0.022 * noise.yz + 0.006 * noise.wx;
    const float lace = 0.58 * bubbles(bent, 9) + 0.36 * bubbles(bent, 21) + 0.22 * bubbles(bent, 47);
    store(params.target, ivec2(gl_GlobalInvocationID.xy),
          vec4(lace + 0.07 * noise.x, 0.5 + 0.5 * noise.xyz + 0.22 * noise.yzw + 0.1 * noise.zwx));
}
