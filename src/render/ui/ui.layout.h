#ifndef HG_RENDER_UI_UI_LAYOUT_H
#define HG_RENDER_UI_UI_LAYOUT_H

#include "gpu/shared.h"

BEGIN_SHARED

const int ui_tile_side = 16;

/// Triangles' corners are rounded to this many steps a pixel.
const float ui_subpixels = 256.0f;

// The kinds of primitive, and what each keeps in `points` (pixels) and `texels`.
const uint ui_fill = 0;
const uint ui_line = 1;     ///< Points: both ends, and (radius, 0).
const uint ui_triangle = 2; ///< Both: the corners, clockwise.

// In these, a pixel shows texels[0] + texels[1] · d.x + texels[2] · d.y, where d is its offset from points[0].
const uint ui_sprite = 3;
const uint ui_repeated = 4; ///< Wraps around the source along each axis on which points[1] is 1.
const uint ui_rotated = 5;  ///< points[1] is the pixels in a texel along each of the source's axes.
const uint ui_glyph = 6;    ///< points[1].x is the pixels in the field's range.
const uint ui_halo = 7;     ///< So too, and points[2] is how far the glyph grows and the width of its soft edge.

/// Positions count from the top left of the whole picture, so the tiles of a still agree.
struct UiPrimitive {
    ivec4 bounds; ///< The first pixel, and the one past the last. Clipping has been applied.
    ivec4 source; ///< Offset and size in the texture. `texels` count from its corner, and never read outside it.
    vec2 points[3];
    vec2 texels[3];
    uint colors[3]; ///< sRGB, not premultiplied. Only triangles use more than the first.
    uint kind;
    Texture image; ///< Zero is plain white.
};
SHARED_ARRAY(UiPrimitives, UiPrimitive);

/// A tile that has something to draw, and its part of the list of primitives' indices.
struct UiTile {
    ivec2 corner;
    uint begin;
    uint end;
};
SHARED_ARRAY(UiTiles, UiTile);

struct UiParams {
    UiPrimitives primitives;
    UiTiles tiles;
    Uints indices;
    ivec2 offset; ///< Of the target in the whole picture.
    ivec2 size;
    Texture picture;
    StorageImage target; ///< The same image as `picture`.
    uint tile_count;
    uint icon_class; ///< If not zero, it is written where at least half is covered, instead of colour.
};

END_SHARED

#endif
