// Counts sprites in the tiles that they touch or, in the second round, adds them to those tiles' lists.
#version 460
#include "gpu/bindless.glsl"
#include "render/common/sprite_tiles.layout.h"

layout(local_size_x = sprite_group_size) in;
PARAMS(ListSpritesParams);

#include "render/common/sprite_tiles.glsl"
#include "render/common/work_list.glsl"

bool only_counts() {
    return uint64_t(params.tile_of_entry) == 0;
}

ivec2 tiles_across(ivec4 box) {
    return box.zw / sprite_tile_px - box.xy / sprite_tile_px + 1;
}

void list_in_tiles(uint sprite, Footprint footprint, int first, int stride) {
    const ivec4 box = unpack_box(footprint.box);
    const ivec2 across = tiles_across(box);
    const vec2 centre = 0.5 * vec2(box.xy + box.zw + 1), slant = unpackHalf2x16(footprint.slant);
    const float limit = dot(slant, slant) + 0.5 * float(sprite_tile_px) * (abs(slant.x) + abs(slant.y));
    for (int i = first; i < across.x * across.y; i += stride) GUARDED {
        const int row = int((float(i) + 0.5) / float(across.x));
        const ivec2 at = box.xy / sprite_tile_px + ivec2(i - row * across.x, row);
        if (abs(dot((vec2(at) + 0.5) * float(sprite_tile_px) - centre, slant)) > limit) continue;

        const uint tile = uint(at.y * params.tiles.size.x + at.x);
        if (only_counts()) {
            atomicAdd(params.tallies.at[tile], 1u);
            continue;
        }
        const uint entry = params.tiles.starts.at[tile] + atomicAdd(params.tallies.at[tile], 1u);
        if (entry >= params.tiles.entry_capacity) continue;
        params.tiles.entries.at[entry] = packUint2x32(uvec2(~sprite, footprint.order));
        params.tile_of_entry.at[entry] = tile;
    }
}

void main() {
    if (params.takes_large != 0) {
        FOR_GROUP_ENTRIES(index, params.tiles.counts.at[0].large.count) {
            const uint sprite = params.large.at[index];
            list_in_tiles(sprite, params.tiles.footprints.at[sprite], int(gl_LocalInvocationIndex),
                          int(sprite_group_size));
        }
        return;
    }
    FOR_THREAD_ENTRIES(sprite, sprite_count()) {
        const Footprint footprint = params.tiles.footprints.at[sprite];
        if (footprint.box.x == no_footprint.box.x) continue;
        const ivec2 across = tiles_across(unpack_box(footprint.box));
        if (across.x * across.y <= most_tiles_for_one_thread) {
            list_in_tiles(sprite, footprint, 0, 1);
        } else if (only_counts()) {
            const uint index = atomicAdd(params.tiles.counts.at[0].large.count, 1u);
            atomicMax(params.tiles.counts.at[0].large.groups.x, min(index + 1, max_work_groups));
            params.large.at[index] = sprite;
        }
    }
}
