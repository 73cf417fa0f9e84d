// A shade in the 64 bits of a sample's slot.
#ifndef HG_RENDER_GEOMETRY_SHADE_SLOT_GLSL
#define HG_RENDER_GEOMETRY_SHADE_SLOT_GLSL

uint64_t pack_shade(vec3 color, float glow, float ambient_share) {
    const vec3 finite = min(color, 60000.0);
    const uint rest = packUnorm4x8(vec4(0.0, 0.0, glow, ambient_share));
    return packUint2x32(uvec2(packHalf2x16(finite.rg), packHalf2x16(vec2(finite.b, 0.0)) | rest));
}

/// Colour and glow, less that share of the ambient light.
vec4 unpack_shade(uint64_t slot, float occluded) {
    const uvec2 words = unpackUint2x32(slot);
    const vec4 rest = unpackUnorm4x8(words.y);
    return vec4(vec3(unpackHalf2x16(words.x), unpackHalf2x16(words.y).x) * (1.0 - rest.w * occluded), rest.z);
}

#endif
