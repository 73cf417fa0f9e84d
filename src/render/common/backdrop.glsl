// What the eye sees where there is no surface. Needs `params.view` and `params.lighting`.
#ifndef HG_RENDER_COMMON_BACKDROP_GLSL
#define HG_RENDER_COMMON_BACKDROP_GLSL

#include "render/common/math.glsl"
#include "render/common/sky.glsl"

const float disc_radius = 0.014;

/// At most one star in each cell of a grid on the cube, a pixel or so wide.
vec3 starlight(vec3 direction) {
    const float cells = 56.0;
    const vec3 place = cube_place(direction);
    const uint seed = hash(ivec2(floor(place.xy * cells)) + 256 * int(place.z));
    const vec4 random = unpackUnorm4x8(seed);
    const vec2 away = (fract(place.xy * cells) - 0.2 - 0.6 * random.xy) / cells;
    const float width = max(0.8 * params.view.pixel_m.y, 4e-4), rank = pow(random.z, 8.0);
    return mix(vec3(0.7, 0.85, 1.2), vec3(1.2, 1.0, 0.75), random.w) * (6e-4 / width) * rank * rank *
           exp(-dot(away, away) / (width * width));
}

vec3 add_disc(vec3 radiance, vec3 direction) {
    const vec3 away = (direction - params.lighting.sky.toward_disc) / disc_radius;
    const float radii = length(away), edge = max(params.view.pixel_m.y / disc_radius, 0.03);
    const float inside = 1.0 - smoothstep(1.0 - edge, 1.0 + edge, radii);
    const vec3 halo = params.lighting.sky.sun * 0.7 / (1.0 + radii * (0.6 + 0.25 * radii));
    if (params.lighting.sky.stars == 0.0) return radiance + halo + 12.0 * inside * params.lighting.sky.sun;

    radiance += params.lighting.sky.stars * starlight(direction) * smoothstep(0.02, 0.2, direction.y);
    if (inside == 0.0) return radiance + halo;
    const float seas = value_noise(2.2 * away.xy + away.z);
    return mix(radiance + halo, vec3(1.5, 1.55, 1.6) * (1.0 + 0.4 * seas), inside * params.lighting.sky.stars);
}

/// Where a layer that curves down to the horizon lies in that direction. A smaller `bend` flattens it.
vec2 cloud_uv(vec3 direction, float bend) {
    return params.lighting.sky.clouds.offset + bend * direction.xz / (direction.y + bend);
}

/// Round heads with creases between them, as high as they are wide wherever they stand.
float billows(vec3 direction) {
    const Clouds clouds = params.lighting.sky.clouds;
    const vec2 uv = clouds.offset + 1.5 * direction.xz / (direction.y + 1.0);
    return abs(sample_repeated(clouds.noise, uv.yx, 0.0).r - 0.5) +
           0.45 * abs(sample_repeated(clouds.noise, 3.0 * uv, 0.0).r - 0.5) +
           0.16 * abs(sample_repeated(clouds.noise, 8.0 * uv.yx, 0.0).r - 0.5) - 0.4;
}

/// Streaks of cirrus, and before them cumulus that is lit where it thins upwards or towards the light.
vec3 add_clouds(vec3 radiance, vec3 direction) {
    const Clouds clouds = params.lighting.sky.clouds;
    if (clouds.cover == 0.0) return radiance;
    const vec3 to_light = params.lighting.sky.toward_disc, step = vec3(0.7 * to_light.xz, 0.8).xzy;
    const float edge = 1.1 - 1.25 * clouds.cover;
    const float shape = sample_repeated(clouds.noise, cloud_uv(direction, 0.27), 0.0).r - edge;
    const float above = sample_repeated(clouds.noise, cloud_uv(direction + 0.016 * step, 0.27), 0.0).r - edge;
    const float base = smoothstep(-0.12, 0.1, above - shape), heads = billows(direction);
    const float wisps = sample_repeated(clouds.noise, 13.0 * cloud_uv(direction, 0.27), 0.0).r - 0.5;
    const float depth = shape + 0.24 * heads * (1.0 - 0.6 * base) + 0.06 * wisps;
    const float lit = saturate(0.98 - 0.62 * base - 1.1 * max(depth, 0.0) + 0.3 * heads + 0.1 * wisps +
                               1.1 * (heads - billows(direction + 0.006 * step)) * (1.0 - 0.7 * base));

    const vec2 high = cloud_uv(direction, 0.15);
    const float cirrus = sample_repeated(clouds.noise, vec2(high.x + high.y, 7.0 * high.y - 2.0 * high.x), 0.0).r;
    const float risen = smoothstep(0.0, 0.13, direction.y);
    radiance = mix(radiance, 0.7 * clouds.lit, 0.1 * risen * smoothstep(0.45, 1.1, cirrus));

    const vec3 color =
        mix(0.8 * clouds.shaded, clouds.lit * (1.0 + pow(max(dot(direction, to_light), 0.0), 12.0)), lit * lit * lit);
    return mix(radiance, color, smoothstep(0.0, 0.05 + 0.14 * base, depth) * risen);
}

vec3 backdrop(vec3 direction) {
    if (is_plain_light()) return params.lighting.sky.horizon;
    if (direction.y < 0.0) return surround(direction);
    const vec3 clear = sky_radiance(direction);
    return add_clouds(mix(clear, add_disc(clear, direction), smoothstep(0.0, 0.012, direction.y)), direction);
}

#endif
