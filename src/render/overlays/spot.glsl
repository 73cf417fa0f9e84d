// The ground at a pixel, and the ways to paint on it. Paints are sRGB and premultiplied. Needs DrawOverlaysParams.
#ifndef HG_RENDER_OVERLAYS_SPOT_GLSL
#define HG_RENDER_OVERLAYS_SPOT_GLSL

#include "render/common/color.glsl"
#include "render/common/heights.glsl"
#include "render/common/view.glsl"
#include "render/overlays/shape.glsl"

/// How strongly the ground's overlays show through what stands on it.
const float share_through_objects = 0.4;

struct Spot {
    vec2 place;    ///< Relative x and z.
    mat2 steps;    ///< How the place moves with one pixel to the right, and one down.
    float pixel_m; ///< A pixel's width there, facing the eye.
    float bare;    ///< From 0 behind an object to 1 in the open.
};

/// The slopes along x and z of the ground or the sea, and the position's height above it.
vec3 survey(vec3 position) {
    const MarkedGround ground = params.ground;
    const vec2 cells = (position.xz + ground.origin_m.xz) / ground.cell_m, within = fract(cells);
    const mat4 rows = cell_surroundings(ground.heights, ground.cells, ivec2(floor(cells)));
    const float land_m = smooth_height(rows, within), height_m = position.y + ground.origin_m.y;
    if (land_m < ground.sea_level_m) return vec3(0.0, 0.0, height_m - ground.sea_level_m);
    const vec2 rise = vec2(mix(rows[1].z - rows[1].y, rows[2].z - rows[2].y, within.y),
                           mix(rows[2].y - rows[1].y, rows[2].z - rows[1].z, within.x));
    return vec3(rise / ground.cell_m, height_m - land_m);
}

/// How far the drawn ground may stray from the true one.
float slack_m(vec3 position, vec2 slope) {
    return 0.02 + (0.6 + params.view.error_px) * (1.0 + length(slope)) * pixel_width_m(length(position));
}

/// False where the pixel has no ground, not even close behind what it shows.
bool find_spot(ivec2 pixel, float depth, out Spot spot) {
    spot = Spot(vec2(0.0), mat2(1.0), 1.0, 0.0);
    if (depth <= 0.0) return false;
    vec3 position = relative_from_screen(vec2(pixel) + 0.5, depth), ground = vec3(0.0);
    const bool is_water = params.water != 0 && depth <= 1.00001 * fetch(params.water, pixel).r;
    if (!is_water) ground = survey(position);
    spot.bare = saturate(2.0 - abs(ground.z) / slack_m(position, ground.xy));

    // Newton's method, along the ray.
    const vec3 ray = -toward_eye(position);
    for (int i = 0; i < 3 && spot.bare == 0.0 && abs(ground.z) > 0.1 * slack_m(position, ground.xy); ++i) GUARDED {
        position += ray * (ground.z / max(dot(ray.xz, ground.xy) - ray.y, max(-0.5 * ray.y, 0.05)));
        ground = survey(position);
    }
    const mat2x3 steps = surface_steps(position, normalize(vec3(-ground.x, 1.0, -ground.y)));
    spot.place = position.xz;
    spot.steps = mat2(steps[0].xz, steps[1].xz);
    spot.pixel_m = pixel_width_m(length(position));
    return abs(ground.z) < 2.0 * slack_m(position, ground.xy);
}

// Beyond these, a cliff would lose its lines, and a ridge seen edge-on would gain false ones.
const float least_stretch = 0.2, most_stretch = 10.0;

/// How many metres a pixel spans along a level unit vector.
float span_m(Spot spot, vec2 direction) {
    return clamp(length(direction * spot.steps), least_stretch * spot.pixel_m, most_stretch * spot.pixel_m);
}

vec4 with_opacity(vec3 color, float opacity) {
    return vec4(color, 1.0) * opacity;
}

/// How much of a pixel a line covers, at that distance from its middle.
float line_coverage(float distance_px, float width_px) {
    return saturate(0.5 * width_px + 0.5 - abs(distance_px)) * min(width_px, 1.0);
}

float rim_opacity(float distance_px, float width_px) {
    return 0.4 * saturate(1.0 - (abs(distance_px) - 0.5 * width_px) / (rim_width * params.inks.scale + 0.5));
}

/// A line around an area, which glows inside it. The distance is negative inside.
vec4 paint_border(vec4 color, float distance_px, float width_px, float fill) {
    const float glow = saturate(1.0 + distance_px / (glow_width * params.inks.scale));
    const vec4 inside =
        with_opacity(color.rgb, saturate(0.5 - distance_px) * min(fill * (1.0 + 2.5 * glow * glow), 1.0));
    const vec4 rim = vec4(0.0, 0.0, 0.0, distance_px > 0.0 ? rim_opacity(distance_px, width_px) : 0.0);
    return color.a * over(with_opacity(color.rgb, line_coverage(distance_px, width_px)), over(rim, inside));
}

vec3 team_color(uint team) {
    return srgb_from_linear(saturate(params.team_colors.at[team].rgb));
}

#endif
