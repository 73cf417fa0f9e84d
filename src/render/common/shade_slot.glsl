// A shade in the 64 bits of a sample's slot.
#ifndef HG_RENDER_COMMON_SHADE_SLOT_GLSL
#define HG_RENDER_COMMON_SHADE_SLOT_GLSL

#include "gpu/lanes.glsl"

// The last bit of blue marks a boat's deck, which is never under water.
const uint deck_bit = 1;

// A channel is a float without a sign: five bits of exponent, from 2^−20 up, and eleven of mantissa.
const float least_channel = 1.0 / 1048576.0, most_channel = 4000.0;
const uint channel_shift = 12;

uint pack_channel(float value) {
    const uint bits = floatBitsToUint(clamp(value, least_channel, most_channel)) - floatBitsToUint(least_channel);
    return (bits + (1u << channel_shift - 1)) >> channel_shift;
}

float unpack_channel(uint word) {
    return uintBitsToFloat(((word & 0xFFFFu) << channel_shift) + floatBitsToUint(least_channel)) - least_channel;
}

uint64_t pack_shade(vec3 color, float glow, float ambient_share, bool is_deck) {
    const uvec2 shares = uvec2(round_to_int(255.0 * saturate(vec2(glow, ambient_share))));
    const uint blue = (pack_channel(color.b) & ~deck_bit) | (is_deck ? deck_bit : 0u);
    return packUint2x32(
        uvec2(pack_channel(color.r) | pack_channel(color.g) << 16, blue | shares.x << 16 | shares.y << 24));
}

/// Colour and glow, less that share of the ambient light.
vec4 unpack_shade(uvec2 words, float occluded) {
    const vec2 shares = vec2(ivec2(words.y >> 16 & 0xFFu, words.y >> 24)) * (1.0 / 255.0);
    const vec3 color = vec3(unpack_channel(words.x), unpack_channel(words.x >> 16), unpack_channel(words.y));
    return vec4(color * (1.0 - shares.y * occluded), shares.x);
}

bool is_deck(uvec2 words) {
    return (words.y & deck_bit) != 0;
}

#endif
