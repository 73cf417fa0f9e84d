#version 460
#include "gpu/bindless.glsl"
#include "render/common/math.glsl"
#include "render/sky/sky_passes.layout.h"

PIXEL_GROUPS;
PARAMS(CloudNoiseParams);

/// Gradient noise that repeats after `period` cells.
float tiling_noise(vec2 uv, int period) {
    const vec2 position = uv * float(period) + 0.37, inside = fract(position), blend = smoothstep(0.0, 1.0, inside);
    vec4 corners;
    for (int i = 0; i < 4; ++i) {
        const ivec2 corner = ivec2(i & 1, i >> 1);
        const float angle = 2.0 * pi * unit_from_hash(hash((ivec2(position) + corner) % period + 97 * period));
        corners[i] = dot(vec2(cos(angle), sin(angle)), inside - vec2(corner));
    }
    const vec2 columns = mix(corners.xy, corners.zw, blend.y);
    return mix(columns.x, columns.y, blend.x);
}

void main() {
    const ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    const vec2 uv = vec2(texel) / cloud_noise_size;
    float sum = 0.6 * tiling_noise(uv, 3), amplitude = 1.0;
    for (int period = 5; period < 100; period = 2 * period + 1, amplitude *= 0.5)
        sum += amplitude * tiling_noise(uv, period);

    // The sum is nearly normal, with a deviation of a third; the logistic curve spreads it evenly.
    store(params.target, texel, vec4(1.0 / (1.0 + exp(-5.1 * sum))));
}
