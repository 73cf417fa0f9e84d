#ifndef HG_RENDER_POST_BLOOM_LAYOUT_H
#define HG_RENDER_POST_BLOOM_LAYOUT_H

#include "gpu/shared.h"

BEGIN_SHARED

// A texel of level n covers `bloom_texel_px << n` pixels a side, counted from the picture's corner.
const int bloom_texel_px = 4;
const int bloom_levels = 4;

struct BloomReduceParams {
    Texture source;
    StorageImage target;
    ivec2 source_size;
    int factor;
    uint is_scene; ///< Then only what is bright or glows is taken.
};

struct BloomSumParams {
    Texture levels[bloom_levels];
    StorageImage target;
    ivec2 size;
};

END_SHARED

#endif
