// Needs `params.view`.
#ifndef HG_RENDER_COMMON_VIEW_GLSL
#define HG_RENDER_COMMON_VIEW_GLSL

#include "world/tables.layout.h"

vec3 relative_from_fixed(ivec3 position) {
    return vec3(position - params.view.origin) / fixed_per_metre;
}

/// Precise, so that triangles which share a vertex agree on it.
vec4 screen_from_relative(vec3 position) {
    precise const vec4 screen = params.view.screen_from_relative * vec4(position, 1.0);
    return screen;
}

vec3 relative_from_screen(vec2 pixel, float depth) {
    const vec4 position = params.view.relative_from_screen * vec4(pixel, depth, 1.0);
    return position.xyz / position.w;
}

bool is_orthographic() {
    return params.view.pixel_m.y == 0.0;
}

/// The unit vector from the eye through a pixel.
vec3 ray_through(vec2 pixel) {
    if (is_orthographic()) return params.view.forward;
    return normalize((params.view.relative_from_screen * vec4(pixel, 0.0, 1.0)).xyz);
}

vec3 toward_eye(vec3 position) {
    return is_orthographic() ? -params.view.forward : -normalize(position);
}

float pixel_width_m(float distance_m) {
    return params.view.pixel_m.x + params.view.pixel_m.y * distance_m;
}

bool view_sees(vec3 centre, float radius) {
    float nearest = radius;
    [[unroll]] for (int i = 0; i < view_plane_count; ++i) {
        nearest = min(nearest, dot(params.view.planes[i], vec4(centre, 1.0)));
    }
    return nearest >= -radius;
}

/// How a point moves over a plane of that normal when its pixel moves one to the right, and one down.
mat2x3 surface_steps(vec3 position, vec3 normal) {
    const vec4 w_row = transpose(params.view.screen_from_relative)[3];
    const mat2x3 across = mat2x3(params.view.relative_from_screen) * dot(w_row, vec4(position, 1.0));
    const vec3 ray = is_orthographic() ? params.view.forward : position;
    const float facing = dot(ray, normal);
    const vec3 slide = ray / (facing < 0.0 ? min(facing, -1e-6) : max(facing, 1e-6));
    return mat2x3(across[0] - slide * dot(across[0], normal), across[1] - slide * dot(across[1], normal));
}

#endif
