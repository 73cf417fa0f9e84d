#version 460
// The nearest layer lies over the mean of the others, weighted by opacity (Bavoil and Myers, "Order Independent
// Transparency with Dual Depth Peeling"), and that over the scene. Up to two layers, this is exact.
#include "gpu/bindless.glsl"
#include "render/geometry/forward_samples.glsl"

PIXEL_GROUPS;
PARAMS(BlendParams);

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (is_outside(pixel, params.size)) return;
    const vec4 scene = fetch(params.scene, pixel);
    vec4 sum = vec4(0.0);
    [[unroll]] for (int i = 0; i < 4; ++i) {
        vec4 front = fetch_sample(params.front, pixel, i), color = scene;
        if (front.a > 0.0) {
            front /= max(front.a, 1.0); // Surfaces of equal depth are all in front.
            const vec4 behind = fetch_sample(params.behind, pixel, i);
            const vec2 extras = fetch_sample(params.extras, pixel, i).xy;
            color = mix(vec4(behind.rgb / max(behind.a, 1e-4), 0.0), scene, exp(-extras.x));
            color = color * (1.0 - front.a) + vec4(front.rgb, extras.y);
        }
        sum += vec4(color.rgb, min(color.a, 1.0));
    }
    store(params.target, pixel, sum / 4.0);
}
