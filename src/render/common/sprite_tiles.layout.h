// Lists, for each tile of the screen, of the sprites that touch it.
#ifndef HG_RENDER_COMMON_SPRITE_TILES_LAYOUT_H
#define HG_RENDER_COMMON_SPRITE_TILES_LAYOUT_H

#include "render/common/work_list.layout.h"

BEGIN_SHARED

const int sprite_tile_px = 16;

/// A sprite whose box touches more tiles than this is listed by a whole workgroup.
const int most_tiles_for_one_thread = 16;
const uint sprite_group_size = 64;

/// Where a sprite lies, and in what order.
struct Footprint {
    uvec2 box;  ///< Its first and its last pixel, in 16 bits for each axis. All ones if it is not drawn.
    uint order; ///< Lesser is in front; of equals, the later sprite is.
    uint slant; ///< Two halves: a unit normal, times how far the sprite reaches from the box's centre along it.
};
SHARED_ALIGNED_ARRAY(Footprints, Footprint, 16);

struct SpriteCounts {
    WorkList sprites;
    WorkList large;
    WorkList entries;
};
SHARED_ALIGNED_ARRAY(SpriteCountsAt, SpriteCounts, 16);

struct SpriteTiles {
    Footprints footprints;
    SpriteCountsAt counts;
    Uints starts;    ///< Each tile's first entry, then the end of the last.
    Uint64s entries; ///< The order, above the complement of the sprite's index.
    ivec2 size;      ///< In tiles.
    uint sprite_capacity;
    uint entry_capacity;
};

struct ListSpritesParams {
    SpriteTiles tiles;
    Uints large;
    Uints tallies;       ///< For each tile.
    Uints tile_of_entry; ///< Null in the round that only counts.
    uint takes_large;
    uint padding;
};

struct SortSpritesParams {
    SpriteTiles tiles;
    Uints tile_of_entry;
    Uint64s sorted;
    uint run;        ///< The length of the runs that are in order already.
    uint merged_run; ///< And afterwards.
};

END_SHARED

#endif
