// Puts ground, fog, dots and the camera's outline into the finished picture.
#version 460
#include "gpu/bindless.glsl"
#include "render/common/fog.glsl"
#include "render/minimap/minimap.layout.h"

layout(local_size_x = 8, local_size_y = 8) in;
PARAMS(DrawMinimapParams);

uint dot_at(ivec2 pixel) {
    const ivec2 inside = clamp(pixel, ivec2(0), params.size - 1);
    return params.dots.at[inside.y * params.size.x + inside.x];
}

float outline_distance(vec2 point) {
    float nearest = 1e9;
    [[unroll]] for (int i = 0; i < 4; ++i) {
        const vec2 offset = point - params.outline[i], side = params.outline[(i + 1) % 4] - params.outline[i];
        nearest = min(nearest, length(offset - side * saturate(dot(offset, side) / max(dot(side, side), 1e-6))));
    }
    return nearest;
}

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (is_outside(pixel, params.size) || is_outside(pixel + params.offset, params.target_size)) return;
    const vec2 centre = vec2(pixel) + 0.5;
    vec3 color = under_fog(fetch(params.ground, pixel).rgb, params.fog, centre.xxy);

    // A dark edge sets dots apart from ground of their own colour.
    const ivec2 right = ivec2(1, 0), down = ivec2(0, 1);
    if ((dot_at(pixel - right) | dot_at(pixel + right) | dot_at(pixel - down) | dot_at(pixel + down)) != 0)
        color *= 0.3;
    const uint key = dot_at(pixel);
    if (key != 0) color = params.team_colors.at[key & unit_team_mask].rgb;

    color = srgb_from_linear(saturate(color));
    if (params.has_outline != 0) color = mix(color, vec3(1.0), saturate(1.1 - outline_distance(centre)));

    // Without a rim, unexplored parts would run into the picture's own.
    if (is_outside(pixel - 1, params.size - 2)) color = mix(color, vec3(0.5), 0.7);
    store(params.target, pixel + params.offset, vec4(color, 1.0));
}
