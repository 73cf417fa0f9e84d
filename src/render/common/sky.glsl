// The light of the sky and the air. Needs `params.lighting`. Directions are unit vectors, and positions are relative
// to the view.
#ifndef HG_RENDER_COMMON_SKY_GLSL
#define HG_RENDER_COMMON_SKY_GLSL

#include "render/common/sky_cube.glsl"

bool is_plain_light() {
    return params.lighting.sky.cube == 0;
}

/// The radiance of endless air in that direction.
vec3 haze_color(vec3 direction) {
    if (is_plain_light()) return params.lighting.sky.horizon;
    const float toward = 0.5 + 0.5 * dot(direction, params.lighting.sky.toward_disc), squared = toward * toward;
    return mix(params.lighting.sky.summary.at[summary_haze_away].rgb,
               params.lighting.sky.summary.at[summary_haze_toward].rgb, squared * squared);
}

/// The share of a surface's light that the air replaces by `haze_color`.
float haze_share(float distance_m) {
    const float depth = params.lighting.sky.haze_per_m * max(distance_m - params.lighting.sky.haze_start_m, 0.0);
    return 1.0 - 1.0 / (1.0 + depth * (1.0 + 0.5 * depth));
}

/// Beyond the edge of a dry map: banks of mist, dim enough to leave the eye on the land.
vec3 surround(vec3 direction) {
    if (is_plain_light() || direction.y >= 0.0) return haze_color(direction);
    const float level = 1.0 + direction.y, squared = level * level, fade = squared * squared * squared;
    const vec2 uv = 0.3 * direction.xz / (0.1 - direction.y);
    const float mist = 0.85 + 0.3 * sample_repeated(params.lighting.sky.clouds.noise, uv, 0.0).r;
    const vec3 deep = mist * params.lighting.sky.above * vec3(0.62, 0.54, 0.4);
    return mix(deep, haze_color(direction), fade);
}

/// A low sun's sky is grey at the heights that a game's camera sees, so it is parted into gold below and blue above.
vec3 dusk_tint(float height) {
    const float sun = params.lighting.sky.toward_disc.y;
    const float dusk = (1.0 - smoothstep(0.2, 0.42, sun)) * (1.0 - params.lighting.sky.night);
    const vec3 tint = mix(vec3(1.35, 1.08, 0.75), vec3(0.55, 0.82, 1.2), smoothstep(0.05, 0.32, height));
    return mix(vec3(1.0), tint, dusk * smoothstep(0.0, 0.05, height));
}

/// The clear sky, without the sun's disc. At the horizon and below, it is the haze.
vec3 sky_radiance(vec3 direction) {
    if (is_plain_light()) return params.lighting.sky.horizon;
    return mix(haze_color(direction), sample_cube(params.lighting.sky.cube, direction, 0).rgb,
               smoothstep(0.0, 0.07, direction.y)) *
           dusk_tint(direction.y);
}

/// The sky and the ground as a rough mirror shows them. Alpha is the sun's disc, as a multiple of its colour.
vec4 sky_reflection(vec3 direction, float roughness) {
    if (is_plain_light()) return vec4(params.lighting.sky.horizon, 0.0);
    const float level = min(4.0 * roughness, 2.0);
    return mix(sample_cube(params.lighting.sky.cube, direction, 1),
               sample_cube(params.lighting.sky.cube, direction, level < 1.0 ? 0 : 2), abs(level - 1.0));
}

/// The radiance of a white surface under the sky and the ground's bounce.
vec3 sky_light(vec3 normal) {
    if (is_plain_light()) return mix(params.lighting.sky.below, params.lighting.sky.above, 0.5 + 0.5 * normal.y);
    const float[harmonic_count] basis = harmonics(normal);
    vec3 sum = vec3(0.0);
    [[unroll]] for (int i = 0; i < harmonic_count; ++i)
        sum += basis[i] * params.lighting.sky.summary.at[i].rgb;
    return max(sum, 0.0);
}

/// The share of the sun that passes the clouds.
float cloud_shadow(vec3 position) {
    const Clouds clouds = params.lighting.sky.clouds;
    if (clouds.shadow == 0.0) return 1.0;
    const float noise = sample_repeated(clouds.noise, position.xz * clouds.scale + clouds.offset, 0.0).r;
    return 1.0 - clouds.shadow * smoothstep(-0.03, 0.15, noise + 1.25 * clouds.cover - 1.1);
}

#endif
