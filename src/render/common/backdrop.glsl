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

/// A layer that curves down to the horizon. It is lit where it thins towards the light.
vec3 add_clouds(vec3 radiance, vec3 direction) {
    const Clouds clouds = params.lighting.sky.clouds;
    if (clouds.cover == 0.0) return radiance;
    const vec2 uv = clouds.offset + 0.24 * direction.xz / (direction.y + 0.16);
    const vec2 to_light = 0.012 * params.lighting.sky.toward_disc.xz - 0.02 * direction.xz;
    const float shape = sample_repeated(clouds.noise, uv, 0.0).r;
    const float wisps = sample_repeated(clouds.noise, 5.0 * uv.yx, 0.0).r - 0.5 +
                        0.45 * (sample_repeated(clouds.noise, 17.0 * uv, 0.0).r - 0.5);
    const float depth = shape + 0.13 * wisps + 1.25 * clouds.cover - 1.15;
    const float thinning = shape - sample_repeated(clouds.noise, uv + to_light, 0.0).r;

    const float lit = saturate(0.72 + 2.8 * thinning - 1.9 * depth + 0.35 * wisps);
    const float toward = max(dot(direction, params.lighting.sky.toward_disc), 0.0);
    const vec3 color = mix(clouds.shaded, clouds.lit * (1.0 + pow(toward, 12.0)), lit);
    return mix(radiance, color, smoothstep(0.0, 0.2, depth) * smoothstep(0.0, 0.13, direction.y));
}

vec3 backdrop(vec3 direction) {
    if (is_plain_light()) return params.lighting.sky.horizon;
    if (direction.y < 0.0) return surround(direction);
    const vec3 clear = sky_radiance(direction);
    return add_clouds(mix(clear, add_disc(clear, direction), smoothstep(0.0, 0.012, direction.y)), direction);
}

#endif
