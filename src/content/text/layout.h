#pragma once

#include "content/text/face.h"

#include <string_view>

namespace hg::content {

/// Lengths are in ems, so one layout serves every size and display scale.
struct PlacedGlyph {
    const Face* face = nullptr;
    uint32_t glyph = 0;
    char32_t character = 0; ///< The first of those that it stands for.
    vec2 pen{0};            ///< From the left end of the baseline, with y down.
};

struct TextLine {
    std::vector<PlacedGlyph> glyphs; ///< From left to right.
    float width = 0;
    bool is_right_to_left = false; ///< Its paragraph.
};

/// There is at least one line.
using TextLayout = std::vector<TextLine>;

/// Shapes UTF-8 text. Each paragraph takes its direction from its first letter. A width of zero does not wrap.
TextLayout lay_out_text(const Faces& faces, std::string_view text, float wrap_width_em);

} // namespace hg::content
