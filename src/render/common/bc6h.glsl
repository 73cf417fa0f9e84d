// BC6H mode 11, unsigned: one line with 10-bit ends and sixteen steps. The format interpolates the bits of halves, so
// data that is stored as such bits, and not as their value, is equally precise over its whole range. It must be
// fetched unfiltered.
#ifndef HG_RENDER_COMMON_BC6H_GLSL
#define HG_RENDER_COMMON_BC6H_GLSL

#include "render/common/block_line.glsl"

// Ends stay among the normal halves, which no device flushes to zero.
const float bc6h_least_end = 34.0, bc6h_end_range = 988.0;

/// The texels are in rows, from 0 to 1.
uvec4 encode_bc6h(vec3 texels[16]) {
    vec3 mean = vec3(0.0);
    [[unroll]] for (int i = 0; i < 16; ++i) {
        texels[i] = bc6h_least_end + bc6h_end_range * saturate(texels[i]);
        mean += texels[i] / 16.0;
    }
    const vec3 axis = principal_axis(texels, mean);
    const vec2 span = span_along(texels, mean, axis);
    const mat2x3 ends = mat2x3(round(clamp(mean + axis * span.x, bc6h_least_end, bc6h_least_end + bc6h_end_range)),
                               round(clamp(mean + axis * span.y, bc6h_least_end, bc6h_least_end + bc6h_end_range)));

    // The first texel's step is stored without its top bit.
    const bool is_reversed = block_step(texels[0], ends[0], ends[1]) > 7.0;
    const vec3 first = is_reversed ? ends[1] : ends[0], last = is_reversed ? ends[0] : ends[1];
    const uvec2 steps = pack_steps(texels, first, last);
    const uvec3 a = uvec3(first), b = uvec3(last);
    return uvec4(3u | a.r << 5 | a.g << 15 | a.b << 25, a.b >> 7 | b.r << 3 | b.g << 13 | b.b << 23, b.b >> 9 | steps.x,
                 steps.y);
}

/// What was encoded, from what the sampler gives.
vec3 bc6h_data(vec3 fetched) {
    const uint red_green = packHalf2x16(fetched.rg);
    const vec3 bits = vec3(red_green & 0xFFFFu, red_green >> 16, packHalf2x16(vec2(fetched.b, 0.0)));
    return ((bits - 15.0) / 31.0 - bc6h_least_end) / bc6h_end_range;
}

#endif
