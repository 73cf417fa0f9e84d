#version 460
// The water has no mesh: each pixel's ray marches through the slab that the waves can fill.
#include "gpu/bindless.glsl"
#include "render/water/water.layout.h"

PIXEL_GROUPS;
PARAMS(WaterSurfaceParams);

#include "render/water/waters.glsl"

const float no_water = -1.0;

const float highest_run_up_m = 3.0;

struct Ray {
    vec3 start;
    vec3 run; ///< For each metre that it falls.
};

vec3 at_height(Ray ray, float height) {
    return ray.start + ray.run * (ray.start.y - height);
}

float swell_height(vec2 point, float footprint_m) {
    return sample_tiling(params.waters.swell[0], point, footprint_m).x +
           sample_tiling(params.waters.swell[1], point, footprint_m).x;
}

/// The height at which the ray first meets a swell of that size around a level.
float march(Ray ray, float level, float size, float pixel_m) {
    const float slab = min(1.1 * params.waters.wave_height_m * size / params.waters.scale, 0.9 * (ray.start.y - level));
    const float run = length(ray.run.xz), footprint_m = pixel_m * sqrt(1.0 + run);
    const float stride_m = 2.0 * params.waters.scale + 0.5 * params.waters.wave_height_m;
    const int steps = clamp(int(ceil(2.0 * slab * run / max(stride_m, footprint_m))), 1, device_is_cpu ? 10 : 24);

    // Each is a height on the ray, and how far above the water that is.
    vec2 above = vec2(level + slab, slab), below = vec2(level - slab, -slab);
    for (int i = 1; i < steps + 2; ++i) GUARDED {
        const bool is_bracketed = i >= steps || below.x > level - slab;
        const float height = is_bracketed ? mix(above.x, below.x, above.y / (above.y - below.y))
                                          : level + slab * (1.0 - 2.0 * float(i) / float(steps));
        const float gap = height - level - size * swell_height(at_height(ray, height).xz, footprint_m);

        // An end of the slab that has not been tried is taken to have this same water under it.
        if (above.x == level + slab) above.y = max(above.x - height + gap, 1e-6);
        if (below.x == level - slab) below.y = min(below.x - height + gap, -1e-6);
        if (gap > 0.0) {
            above = vec2(height, gap);
        } else {
            below = vec2(height, gap - 1e-6);
            if (!is_bracketed) i = steps - 1;
        }
    }
    return mix(above.x, below.x, above.y / (above.y - below.y));
}

float sea_height(Ray ray) {
    const float scale = params.waters.scale;
    float level = params.waters.level_m;
    const vec3 flat_hit = at_height(ray, level);
    const float pixel_m = pixel_width_m(length(flat_hit));
    const float shown = smoothstep(0.25, 0.6, max(params.waters.wave_height_m, 0.5 * scale) / pixel_m);
    if (shown == 0.0) return level;
    const float depth_m = sea_depth_m(flat_hit.xz);
    if (depth_m < -highest_run_up_m * scale) return level;

    const float surf = shore_share(flat_hit.xz) * shown * scale;
    if (surf > 0.0 && depth_m < 4.0 * scale) {
        const float first = level + surf * shore_at(flat_hit.xz).x;
        level += surf * shore_at(at_height(ray, mix(level, first, 0.7)).xz).x;
        level = min(level, mix(params.waters.level_m, ray.start.y, 0.9));
    }
    const float size = swell_share(depth_m) * scale * shown;
    return size * params.waters.wave_height_m > 1e-4 ? march(ray, level, size, pixel_m) : level;
}

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (is_outside(pixel, params.view.size)) return;
    const vec2 centre = vec2(pixel) + 0.5;
    const vec3 direction = ray_through(centre);
    if (direction.y > -1e-6) {
        store(params.target, pixel, vec4(no_water, 0.0, 0.0, 0.0));
        return;
    }
    const Ray ray = Ray(is_orthographic() ? relative_from_screen(centre, 1.0) : vec3(0.0), direction / -direction.y);

    const float nowhere = -1e30;
    float height = params.waters.has_sea != 0 && params.waters.level_m < ray.start.y ? sea_height(ray) : nowhere;
    uint pond_number = 0;
    for (uint i = 0; i < params.waters.pond_count; ++i) GUARDED {
        const Pond pond = params.waters.ponds.at[i];
        if (pond.level_m > height && pond.level_m < ray.start.y &&
            pond_distance(pond, at_height(ray, pond.level_m).xz) <= 1.0) {
            height = pond.level_m;
            pond_number = i + 1;
        }
    }
    const vec4 screen = screen_from_relative(at_height(ray, height));
    store(params.target, pixel, vec4(height == nowhere ? no_water : screen.z / screen.w, pond_number, 0.0, 0.0));
}
