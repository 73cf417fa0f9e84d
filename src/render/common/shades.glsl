#ifndef HG_RENDER_COMMON_SHADES_GLSL
#define HG_RENDER_COMMON_SHADES_GLSL

#include "render/common/resolve.glsl"
#include "render/common/shade_slot.glsl"
#include "render/common/shades.layout.h"

/// Slot `i` of each pixel's `count`.
uvec2 load_slot(Uint64s slots, uint pixel_index, uint i, const uint count) {
    if (!subgroups_are_rows) return Uvec2s(slots).at[count * pixel_index + i];
    const uint64_t row = row_address(uint64_t(slots), pixel_index, 8 * count);
    return uvec2(load_in_row(row, 2 * i, 2 * count), load_in_row(row, 2 * i + 1, 2 * count));
}

/// So that a picture is the same whether or not its colour has been stored in an image.
vec4 as_halves(vec4 color) {
    return uintBitsToFloat((floatBitsToUint(color) + 0x1000u) & 0xFFFFE000u);
}

/// As `resolve_samples`, for the pixel that `own_pixel` gives.
vec4 resolve_pixel(Shades picture, ivec2 pixel, out vec4 submerged) {
    const uint index = uint(pixel.y * picture.pitch + pixel.x);
    const uint owners = load_in_row(row_address(uint64_t(picture.owners), index, 4), 0, 1);
    const float occluded = picture.occlusion != 0 ? 1.0 - fetch(picture.occlusion, pixel).r : 0.0;

    uvec2 slots[4];
    mat4 shades;
    slots[0] = load_slot(picture.first_slots, index, 0, 1);
    shades[0] = unpack_shade(slots[0], occluded);
    submerged = vec4(0.0);
    if (owners == 0) return as_halves(shades[0]);

    uint decks = is_deck(slots[0]) ? 1u : 0u;
    [[unroll]] for (uint i = 1; i < 4; ++i) {
        const uint owner = owners >> 2 * i & 3u;
        slots[i] = slots[0];
        if (owner == i) slots[i] = load_slot(picture.slots, index, i, 4);
        if (i > 1) slots[i] = mix(slots[i], slots[1], bvec2(owner == 1));
        if (i > 2) slots[i] = mix(slots[i], slots[2], bvec2(owner == 2));
        shades[i] = unpack_shade(slots[i], occluded);
        decks |= is_deck(slots[i]) ? 1u << i : 0u;
    }
    return as_halves(resolve_samples(shades, owners >> 8 & ~decks, submerged));
}

#endif
