#version 460
// A spiral of taps, each occluding by how high it stands over the surface (McGuire et al., "Scalable Ambient
// Obscurance").
#include "gpu/bindless.glsl"
#include "render/occlusion/ssao.layout.h"

PIXEL_GROUPS;
PARAMS(SsaoParams);

#include "render/occlusion/depth_position.glsl"

// The sine below which a tap counts as part of the surface.
const float bias = 0.15;
const float strength = 2.6;

/// How the surface runs along one axis of the screen. Depth is linear on a plane, so the side that bends less is on it.
vec3 tangent(ivec2 pixel, ivec2 axis, float depth, vec3 position) {
    const float before = depth_at(pixel - axis), after = depth_at(pixel + axis);
    const bool takes_before =
        abs(2.0 * before - depth_at(pixel - 2 * axis) - depth) < abs(2.0 * after - depth_at(pixel + 2 * axis) - depth);
    return position_at(pixel + axis, takes_before ? 2.0 * depth - before : after) - position;
}

float find_openness(ivec2 texel, float depth, vec3 position, float distance_m) {
    const ivec2 pixel = 2 * texel;
    const vec3 normal = normalize(cross(normalize(tangent(pixel, ivec2(0, 1), depth, position)),
                                        normalize(tangent(pixel, ivec2(1, 0), depth, position))));
    const float pixel_m = pixel_width_m(distance_m);
    const float radius_px = clamp(params.radius_m / pixel_m, ssao_least_radius_px, ssao_most_radius_px);
    const float reach_m = 1.5 * radius_px * pixel_m;

    // Each texel of a block of 4×4 has its own turn and spread of the spiral; the blur averages them.
    const int place = (texel.x & 3) + 4 * (texel.y & 3);
    const float turn = 2.0 * pi / 16.0 * float((7 * place + (place >> 2)) & 15);
    const float start = (float((5 * place) & 15) + 0.5) / 16.0;
    const mat2 golden_turn = mat2(-0.737369, 0.675490, -0.675490, -0.737369);

    vec2 direction = vec2(cos(turn), sin(turn));
    float sum = 0.0;
    for (int i = 0; i < params.sample_count; ++i, direction = golden_turn * direction) GUARDED {
        const float away_px = mix(1.5, radius_px, (float(i) + start) / float(params.sample_count));
        const ivec2 tap = pixel + ivec2(round(away_px * direction));
        const float tap_depth = depth_at(tap);
        const vec3 to_tap = position_at(tap, tap_depth) - position;
        const float squared = dot(to_tap, to_tap), sine = dot(normal, to_tap) * inversesqrt(squared);
        if (tap_depth > 0.0) sum += saturate(sine - bias) * saturate(1.0 - squared / (reach_m * reach_m));
    }
    return saturate(1.0 - strength * sum / float(params.sample_count));
}

void main() {
    const ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (is_outside(2 * texel, params.view.size)) return;
    const float depth = depth_at(2 * texel);
    const vec3 position = position_at(2 * texel, depth);
    const float distance_m = dot(position, params.view.forward);
    const float openness = depth > 0.0 ? find_openness(texel, depth, position, distance_m) : 1.0;
    store(params.target, texel, vec4(openness, distance_m, 0.0, 0.0));
}
