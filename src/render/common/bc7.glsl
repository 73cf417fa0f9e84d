// BC7 mode 6: one line through colour space, with 8-bit ends and sixteen steps. Ground has no sharp changes of hue
// within a block, so the partitioned modes would add little.
#ifndef HG_RENDER_COMMON_BC7_GLSL
#define HG_RENDER_COMMON_BC7_GLSL

#include "render/common/block_line.glsl"

/// The nearest colour whose channels share their lowest bit, as the format demands.
vec3 bc7_endpoint(vec3 color) {
    const vec3 even = clamp(2.0 * round(color / 2.0), 0.0, 254.0);
    const vec3 odd = clamp(2.0 * round((color - 1.0) / 2.0) + 1.0, 1.0, 255.0);
    return distance(even, color) <= distance(odd, color) ? even : odd;
}

/// The texels are in rows, from 0 to 255. The decoded alpha is 254 or 255.
uvec4 encode_bc7(vec3 texels[16]) {
    vec3 mean = vec3(0.0);
    [[unroll]] for (int i = 0; i < 16; ++i)
        mean += texels[i] / 16.0;
    const vec3 axis = principal_axis(texels, mean);
    const vec2 span = span_along(texels, mean, axis);
    vec3 first = bc7_endpoint(mean + axis * span.x), last = bc7_endpoint(mean + axis * span.y);

    // The first texel's step is stored without its top bit.
    if (block_step(texels[0], first, last) > 7.0) {
        const vec3 swapped = first;
        first = last;
        last = swapped;
    }
    const uvec2 steps = pack_steps(texels, first, last);

    const uvec3 a = uvec3(first), b = uvec3(last), a7 = a >> 1, b7 = b >> 1;
    const uint opaque = 0x3FFFu;
    return uvec4(1u << 6 | a7.r << 7 | b7.r << 14 | a7.g << 21 | b7.g << 28,
                 b7.g >> 4 | a7.b << 3 | b7.b << 10 | opaque << 17 | (a.r & 1u) << 31, steps.x | (b.r & 1u), steps.y);
}

#endif
