#version 460
#include "gpu/bindless.glsl"
#include "render/common/color.glsl"
#include "render/common/math.glsl"
#include "render/common/shades.glsl"
#include "render/post/composite.layout.h"

PIXEL_GROUPS;
PARAMS(CompositeParams);

const float bloom_strength = 0.3;

/// Stephen Hill's fit of the ACES curve. A toe above zero opens the shadows.
vec3 tone_map(vec3 radiance) {
    const mat3 aces_from_srgb = mat3(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
    const mat3 srgb_from_aces =
        mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
    const vec3 v = aces_from_srgb * radiance;
    return saturate(srgb_from_aces * ((v * (v + (0.0245786 + params.toe)) - 0.000090537) /
                                      (v * (0.983729 * v + (0.432951 + params.toe)) + 0.238081)));
}

vec3 grade(vec3 display) {
    const int size = params.lut_size;
    const vec3 position = display * float(size - 1);
    const ivec3 low = min(ivec3(position), size - 2);
    vec3 sum = vec3(0.0);
    [[unroll]] for (int i = 0; i < 8; ++i) {
        const ivec3 entry = low + (ivec3(i, i >> 1, i >> 2) & 1);
        const vec3 shares = 1.0 - abs(position - vec3(entry));
        sum += shares.r * shares.g * shares.b *
               unpack_halves(params.lut.at[(entry.b * size + entry.g) * size + entry.r]).rgb;
    }
    return sum;
}

/// From −0.5 to 0.5 (Jimenez's interleaved gradient noise).
float dither_at(ivec2 pixel) {
    return fract(52.9829189 * fract(dot(vec2(pixel & 1023), vec2(0.06711056, 0.00583715)))) - 0.5;
}

void main() {
    const ivec2 pixel = own_pixel(gl_WorkGroupSize.y);
    if (is_outside(pixel, params.size)) return;
    vec4 submerged;
    vec3 radiance =
        (params.color != 0 ? fetch(params.color, pixel) : resolve_pixel(params.shades, pixel, submerged)).rgb;
    if (params.bloom != 0)
        radiance += bloom_strength * sample_clamped(params.bloom, (vec2(pixel) + 0.5) * params.bloom_scale, 0.0).rgb;

    vec3 display = srgb_from_linear(params.tone_maps != 0 ? tone_map(radiance) : saturate(radiance));
    if (params.lut_size != 0) display = grade(display);
    if (params.dither > 0.0) display += params.dither * dither_at(pixel + params.offset);
    store(params.target, pixel, vec4(display, 1.0));
}
