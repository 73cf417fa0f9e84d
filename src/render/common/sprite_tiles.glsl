// Both ends of sprite_tiles.h: describing a sprite, and walking a tile. Needs `params.tiles`.
#ifndef HG_RENDER_COMMON_SPRITE_TILES_GLSL
#define HG_RENDER_COMMON_SPRITE_TILES_GLSL

const Footprint no_footprint = Footprint(uvec2(~0u), 0, 0);

/// Runs the next statement for each index that falls to this thread, in a dispatch of one thread for each.
#define FOR_THREAD_ENTRIES(index, count)                                                                               \
    for (uint index = gl_GlobalInvocationID.x; index < (count); index += gl_NumWorkGroups.x * sprite_group_size) GUARDED

uint sprite_count() {
    return min(params.tiles.counts.at[0].sprites.count, params.tiles.sprite_capacity);
}

/// The first pixel, then the last.
ivec4 unpack_box(uvec2 box) {
    return ivec4(box.x & 0xFFFFu, box.x >> 16, box.y & 0xFFFFu, box.y >> 16);
}

/// Of the pixels whose centres lie within `reach` of the centre on each axis, and within `across_px` of it along the
/// unit vector `across`.
Footprint make_footprint(vec2 centre, vec2 reach, vec2 across, float across_px, uint order, ivec2 size) {
    const vec2 first = max(ceil(centre - reach - 0.5), 0.0), last = min(floor(centre + reach - 0.5), vec2(size - 1));
    if (!all(lessThanEqual(first, last))) return no_footprint;
    const float slant_px = 1.0 + across_px + abs(dot(0.5 * (first + last + 1.0) - centre, across));
    return Footprint(uvec2(first.x, last.x) | uvec2(first.y, last.y) << 16, order,
                     packHalf2x16(across * min(1.01 * slant_px + 1e-3 * distance(first, last), 3e4)));
}

/// The first of a tile's entries, and the end.
uvec2 entries_of(uint tile) {
    return min(uvec2(params.tiles.starts.at[tile], params.tiles.starts.at[tile + 1]), params.tiles.entry_capacity);
}

uint sprite_of_entry(uint entry) {
    return ~uint(params.tiles.entries.at[entry]);
}

/// A mask of those of the next `lanes` entries whose boxes touch the block. The whole subgroup must call it.
uint entries_touching(ivec4 block, uint first, uint end, uint lanes) {
    bool touches = false;
    if (gl_SubgroupInvocationID < min(lanes, end - first)) {
        const ivec4 box = unpack_box(params.tiles.footprints.at[sprite_of_entry(first + gl_SubgroupInvocationID)].box);
        touches = all(lessThanEqual(box.xy, block.zw)) && all(greaterThanEqual(box.zw, block.xy));
    }
    return subgroupBallot(touches).x;
}

#endif
