#version 460
#include "gpu/bindless.glsl"
#include "gpu/lanes.glsl"
#include "render/geometry/resolve.glsl"
#include "render/geometry/shade_slot.glsl"
#include "render/geometry/shading.layout.h"

PIXEL_GROUPS;
PARAMS(ResolveParams);

uvec2 load_slot(uint64_t row, uint i) {
    return subgroups_are_rows ? uvec2(load_in_row(row, 2 * i, 8), load_in_row(row, 2 * i + 1, 8)) : Uvec2s(row).at[i];
}

void main() {
    const ivec2 pixel = own_pixel(gl_WorkGroupSize.y);
    if (is_outside(pixel, params.size)) return;
    const uint index = uint(pixel.y * params.target.pitch + pixel.x);
    const uint owners = load_in_row(row_address(uint64_t(params.owners), index, 4), 0, 1);
    const uint64_t row = row_address(uint64_t(params.target.samples), index, 32);

    const float occluded = params.occlusion != 0 ? 1.0 - fetch(params.occlusion, pixel).r : 0.0;
    uvec2 slots[4];
    slots[0] = load_slot(row, 0);
    vec4 dry = unpack_shade(slots[0], occluded), submerged = vec4(0.0);
    if (owners != 0) {
        mat4 shades;
        uint decks = 0;
        [[unroll]] for (uint i = 0; i < 4; ++i) {
            if (i > 0) slots[i] = load_slot(row, i);
            [[unroll]] for (uint j = 0; j < 3; ++j)
                if (j < i) slots[i] = mix(slots[i], slots[j], bvec2((owners >> 2 * i & 3u) == j));
            shades[i] = i == 0 ? dry : unpack_shade(slots[i], occluded);
            decks |= is_deck(slots[i]) ? 1u << i : 0u;
        }
        dry = resolve_samples(shades, owners >> 8 & ~decks, submerged);
    }
    store(params.color, pixel, dry);
    if (params.submerged != 0) store(params.submerged, pixel, submerged);
}
