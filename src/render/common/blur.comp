#version 460
#include "gpu/bindless.glsl"
#include "render/common/blur.layout.h"

PIXEL_GROUPS;
PARAMS(BlurParams);

void main() {
    const ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (is_outside(texel, params.size)) return;

    vec4 taps[2 * blur_radius + 1];
    [[unroll]] for (int i = -blur_radius; i <= blur_radius; ++i)
        taps[i + blur_radius] = fetch(params.source, clamp(texel + i * params.step, ivec2(0), params.size - 1));

    // The gentler side gives the surface's own slope, so that ground at a low angle is no edge.
    const bool keeps_edges = params.edge_m != vec2(0.0);
    const float distance_m = taps[blur_radius].g;
    const float before = distance_m - taps[blur_radius - 1].g, after = taps[blur_radius + 1].g - distance_m;
    const float slope = abs(before) < abs(after) ? before : after;
    const float per_m = keeps_edges ? 1.0 / (params.edge_m.x + params.edge_m.y * distance_m) : 0.0;

    vec4 sum = vec4(0.0);
    float total = 0.0;
    [[unroll]] for (int i = -blur_radius; i <= blur_radius; ++i) {
        const vec4 tap = taps[i + blur_radius];
        const float weight = params.weights[abs(i)] * saturate(1.0 - per_m * abs(tap.g - distance_m - i * slope));
        sum += weight * tap;
        total += weight;
    }
    sum /= total;
    if (keeps_edges) sum.g = distance_m;
    store(params.target, texel, sum);
}
