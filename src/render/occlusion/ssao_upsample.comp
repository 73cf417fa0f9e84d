#version 460
// Bilinear, but a texel at another distance hardly counts (Kopf et al., "Joint Bilateral Upsampling").
#include "gpu/bindless.glsl"
#include "render/occlusion/ssao.layout.h"

PIXEL_GROUPS;
PARAMS(SsaoParams);

#include "render/occlusion/depth_position.glsl"

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (is_outside(pixel, params.view.size)) return;
    const float distance_m = dot(position_at(pixel, depth_at(pixel)), params.view.forward);
    const float per_m = 1.0 / (params.edge_m.x + params.edge_m.y * distance_m);

    // What matches no texel is left open.
    vec2 sum = vec2(1e-3);
    [[unroll]] for (int i = 0; i < 4; ++i) {
        const vec2 tap = fetch(params.small, min(pixel + ivec2(i & 1, i >> 1), params.view.size - 1) >> 1).rg;
        const float apart = per_m * (tap.g - distance_m), squared = apart * apart;
        sum += vec2(tap.r, 1.0) / (1.0 + 16.0 * squared * squared);
    }
    store(params.target, pixel, vec4(sum.x / sum.y));
}
