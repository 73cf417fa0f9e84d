#ifndef HG_RENDER_INSPECT_INSPECT_LAYOUT_H
#define HG_RENDER_INSPECT_INSPECT_LAYOUT_H

#include "render/common/lighting.layout.h"
#include "render/common/view.layout.h"

BEGIN_SHARED

// How a texture's values become colours.
const uint show_stored = 0;
const uint show_color = 1;  ///< They are linear.
const uint show_sprite = 2; ///< So too, and alpha is opacity.
const uint show_grey = 3;   ///< Red, within `range`.
const uint show_signed = 4; ///< Zero is grey, and any size fits.

/// Stretches a texture over one cell of a sheet.
struct ShowTextureParams {
    Uints source; ///< Holds the texture, since only the device knows those of effects. Zero leaves the cell dark.
    int layer;    ///< Negative unless it is an array.
    int level;    ///< Negative suits the cell.
    uint style;
    vec2 range;
    StorageImage target;
    ivec2 corner;
    ivec2 size;
};

struct ShowLightingParams {
    Lighting lighting;
    View view;
    Texture depth; ///< Given for lamps, and zero for a shadow camera.
    uint is_wide;
    StorageImage target;
    ivec2 size;
};

END_SHARED

#endif
