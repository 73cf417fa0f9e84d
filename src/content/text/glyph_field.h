// Multi-channel distance fields: Chlumský, "Shape Decomposition for Multi-channel Distance Fields", 2015.
#pragma once

#include "content/ui_image.h"

struct hb_font_t;

namespace hg::content {

/// How far from the outline a byte reaches 0 (outside) or 255. The short range keeps large text smooth in eight bits;
/// the long one leaves room for outlines and shadows.
constexpr float glyph_edge_range_em = 1.0f / 16;
constexpr float glyph_halo_range_em = 3.0f / 16;

/// The median of red, green and blue is the distance with sharp corners, and alpha is the true distance.
struct GlyphField {
    UiImage image;   ///< Empty for a blank glyph.
    ivec2 corner{0}; ///< Its top left, in texels from the pen, with y down.
};

GlyphField make_glyph_field(hb_font_t* font, uint32_t glyph, float ems_per_unit, int texels_per_em);

} // namespace hg::content
