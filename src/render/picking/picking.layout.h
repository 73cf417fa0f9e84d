#ifndef HG_RENDER_PICKING_PICKING_LAYOUT_H
#define HG_RENDER_PICKING_PICKING_LAYOUT_H

#include "render/common/icons.layout.h"
#include "render/common/view.layout.h"
#include "world/tables.layout.h"

BEGIN_SHARED

const uint hit_nothing = 0;
const uint hit_prop = 1;
const uint hit_unit = 2;
const uint hit_icon = 3;

/// What one pixel shows.
struct Hit {
    uint kind;
    uint slot;
    uint generation;
    float depth; ///< Of the model or ground, also under an icon.
};
SHARED_ALIGNED_ARRAY(Hits, Hit, 16);

struct NameHitsParams {
    IconGrid grid; ///< Its lists are null without icons.
    Uints depths;
    Uints instances;
    Uints unit_generations;
    Uints prop_generations;
    Hits hits;
    ivec2 first_pixel;
    ivec2 size;
};

struct LassoParams {
    Tables tables;
    View view;
    Floats points; ///< The x and y of each.
    Uints generations;
    Uints taken; ///< For each slot, its generation if the unit is in the lasso, or else zero.
    vec2 low;
    vec2 high;
    uint point_count;
    uint teams;
};

END_SHARED

#endif
