#ifndef HG_RENDER_COMMON_ICONS_LAYOUT_H
#define HG_RENDER_COMMON_ICONS_LAYOUT_H

#include "world/roles.layout.h"

BEGIN_SHARED

/// An icon covers pixels up to this many cells from that of its centre.
const int icon_reach_cells = 2;
const int icon_window = 2 * icon_reach_cells + 1;

const uint top_icon_priority = 254;

/// The least `icon_px` makes pips of the rank and file, and leaves their leaders room for a core.
const float pip_icon_px = 6.0;

/// `icon_px` is the width at priority zero.
SHARED_FUNCTION float icon_width_px(float icon_px, uint priority) {
    const float top_scale = icon_px <= pip_icon_px ? 3.0f : 1.6f;
    return icon_px * (1.0f + (top_scale - 1.0f) * (float(priority) / float(top_icon_priority)));
}

struct Icon {
    uint key;    ///< Priority and unit. Greater lies on top.
    uint centre; ///< In pixels of the grid, 16 bits each.
    uint color;  ///< sRGB and opacity.
    uint shape;  ///< The shape (8 bits), what rounding took from the centre (4 and 4), and the radius (16).
};
SHARED_ALIGNED_ARRAY(Icons, Icon, 16);

/// Cells of about a quarter of the widest icon, around the part of the picture that is drawn. Each keeps one icon.
struct IconGrid {
    Uints keys;
    Uints neighbours; ///< A bit for each cell of the window around it that has an icon.
    Icons icons;
    ivec2 first_px; ///< In the whole picture.
    ivec2 size;
    int cell_px;
    float icon_px;
};

END_SHARED

#endif
