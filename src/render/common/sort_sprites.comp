// One round of a merge sort of every tile's list. Each entry finds its own place by counting the lesser ones in the
// runs that merge with its own, so a crowded tile is shared by the whole device.
#version 460
#include "gpu/bindless.glsl"
#include "render/common/sprite_tiles.layout.h"

layout(local_size_x = sprite_group_size) in;
PARAMS(SortSpritesParams);

#include "render/common/sprite_tiles.glsl"

uint count_lesser(uint64_t key, uint begin, uint end) {
    uint low = begin, high = end;
    while (low < high) GUARDED {
        const uint middle = (low + high) / 2;
        const bool is_lesser = params.tiles.entries.at[middle] < key;
        low = is_lesser ? middle + 1 : low;
        high = is_lesser ? high : middle;
    }
    return low - begin;
}

void main() {
    FOR_THREAD_ENTRIES(entry, min(params.tiles.counts.at[0].entries.count, params.tiles.entry_capacity)) {
        const uint64_t key = params.tiles.entries.at[entry];
        const uvec2 list = entries_of(params.tile_of_entry.at[entry]);
        const uint begin = list.x + ((entry - list.x) & ~(params.merged_run - 1));
        const uint end = min(begin + params.merged_run, list.y);

        uint place = begin;
        if (params.run == 1) {
            for (uint other = begin; other < end; ++other) GUARDED {
                place += uint(params.tiles.entries.at[other] < key);
            }
        } else {
            for (uint run = begin; run < end; run += params.run) GUARDED {
                const bool is_own = entry - run < params.run;
                place += is_own ? entry - run : count_lesser(key, run, min(run + params.run, end));
            }
        }
        params.sorted.at[place] = key;
    }
}
