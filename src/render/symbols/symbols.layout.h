#ifndef HG_RENDER_SYMBOLS_SYMBOLS_LAYOUT_H
#define HG_RENDER_SYMBOLS_SYMBOLS_LAYOUT_H

#include "render/common/icons.layout.h"
#include "render/common/view.layout.h"
#include "world/tables.layout.h"

BEGIN_SHARED

/// From this priority on, an icon has a white core, and takes over sooner.
const uint least_cored_priority = 192;

/// A narrower icon is then a pip. Pips have a faint outline and may touch, so that a formation keeps its ranks.
const float least_full_icon_px = 8.0;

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
