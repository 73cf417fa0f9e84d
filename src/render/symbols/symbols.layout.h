#ifndef HG_RENDER_SYMBOLS_SYMBOLS_LAYOUT_H
#define HG_RENDER_SYMBOLS_SYMBOLS_LAYOUT_H

#include "render/common/icons.layout.h"
#include "render/common/view.layout.h"
#include "world/tables.layout.h"

BEGIN_SHARED

/// How much wider than `icon_px` an icon of the top priority is.
const float icon_growth = 0.6;

/// Icons that crowd each other are at most this many cells apart.
const int crowd_reach_cells = 4;

struct SymbolParams {
    Tables tables;
    Roles roles;
    Units dwindled;
    IconGrid grid;
    Uints thinned; ///< What the keys become.
    Uints bars;    ///< For each pixel: the unit (24 bits), opacity (5) and ink (3).
    View view;     ///< Of the whole picture, so that tiles agree.
    ivec2 part_offset;
    ivec2 part_size;
    float focus_m; ///< From the eye to its target.
    uint has_icons;
    uint has_bars;
    uint icon_class; ///< Unless zero, written in place of colours.
    uint is_last_round;
    uint padding;
    Texture picture;
    StorageImage target;
};

END_SHARED

#endif
