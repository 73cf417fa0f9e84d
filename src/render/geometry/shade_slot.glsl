// A shade in the 64 bits of a sample's slot.
#ifndef HG_RENDER_GEOMETRY_SHADE_SLOT_GLSL
#define HG_RENDER_GEOMETRY_SHADE_SLOT_GLSL

// The sign of blue marks a boat's deck, which is never under water.
const uint deck_bit = 0x8000u;

uint64_t pack_shade(vec3 color, float glow, float ambient_share, bool is_deck) {
    const vec3 finite = min(abs(color), 60000.0);
    const uint rest = packUnorm4x8(vec4(0.0, 0.0, glow, ambient_share)) | (is_deck ? deck_bit : 0u);
    return packUint2x32(uvec2(packHalf2x16(finite.rg), packHalf2x16(vec2(finite.b, 0.0)) | rest));
}

/// Colour and glow, less that share of the ambient light.
vec4 unpack_shade(uint64_t slot, float occluded) {
    const uvec2 words = unpackUint2x32(slot);
    const vec4 rest = unpackUnorm4x8(words.y);
    return vec4(vec3(unpackHalf2x16(words.x), abs(unpackHalf2x16(words.y).x)) * (1.0 - rest.w * occluded), rest.z);
}

bool is_deck(uint64_t slot) {
    return (unpackUint2x32(slot).y & deck_bit) != 0;
}

#endif
