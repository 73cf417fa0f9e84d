// Needs `params.lighting`.
#ifndef HG_RENDER_COMMON_SKY_GLSL
#define HG_RENDER_COMMON_SKY_GLSL

vec3 sky_radiance(vec3 direction) {
    const float low = 1.0 - saturate(direction.y);
    return mix(params.lighting.sky.zenith, params.lighting.sky.horizon, low * low * low * low);
}

/// The radiance of a white surface under the sky and the ground's bounce.
vec3 sky_light(vec3 normal) {
    return mix(params.lighting.sky.below, params.lighting.sky.above, 0.5 + 0.5 * normal.y);
}

/// The share of a surface's light that the air replaces by the horizon's.
float haze_share(float distance_m) {
    const float depth = params.lighting.sky.haze_per_m * distance_m;
    return depth / (1.0 + depth);
}

#endif
