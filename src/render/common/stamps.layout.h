#ifndef HG_RENDER_COMMON_STAMPS_LAYOUT_H
#define HG_RENDER_COMMON_STAMPS_LAYOUT_H

#include "gpu/shared.h"

BEGIN_SHARED

// A stamp is a model drawn a second time, over whatever hides it: for a silhouette, a ghost or an outline.

// A pixel's word of `fills` is that of its nearest silhouette or ghost: a depth above these.
const uint fill_team_mask = 31; ///< Of a ghost: whether it is blocked.
const uint fill_shade_shift = 5;
const uint fill_shade_steps = 15;
const uint fill_is_ghost = 1u << 9;
const uint fill_depth_shift = 10;

/// Depths from 2^−31 to 1 differ in 28 bits, of which a fill keeps the upper 22.
const uint least_fill_depth = 96u << 23;
const uint fill_dropped_depth_bits = 6;

// A pixel's word of `masks` has four bits for the samples of fills, four for those of outlined models, and then one
// for each colour of outline whose model is the nearest thing in the pixel.
const uint mask_outlined_shift = 4;
const uint mask_colors_shift = 8;

const int outline_tile_px = 16;

struct Stamps {
    Uints fills;         ///< Null without silhouettes and ghosts.
    Uints masks;         ///< Null without any stamp.
    Uints outline_tiles; ///< Not zero where an outlined model shows. Null without outlines.
};

struct Outlined {
    uint slot;
    uint generation;
    uint is_unit;
    uint color; ///< Its place in the palette.
};
SHARED_ALIGNED_ARRAY(OutlinedList, Outlined, 16);

/// Which of a view's instances are stamped.
struct StampRules {
    OutlinedList outlined;
    Uints unit_generations;
    Uints prop_generations;
    Uints silhouette_models;
    uint outlined_count;
    uint silhouette_model_count;
    uint silhouette_teams;
    float least_silhouette_px;
};

END_SHARED

#endif
