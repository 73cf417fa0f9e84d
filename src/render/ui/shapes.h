// Turns what a canvas is asked to draw into primitives. All lengths are in pixels, and all input has been checked.
#pragma once

#include "content/text/typesetter.h"
#include "render/ui/draw_list.h"

namespace hg::render {

/// Halves go up, so that a shape keeps its size when it is moved by whole pixels. Finite units can overflow on their
/// way to pixels, and give NaN; that lands far off the picture.
inline ivec2 snap(vec2 position) {
    const vec2 reach(ui_reach_px);
    return glm::floor(glm::clamp(glm::mix(position, reach, glm::isnan(position)), -reach, reach) + 0.5f);
}

/// As UiPrimitive::colors.
uint32_t pack_color(Color color);

/// A rectangle of a source, as offset and size, and the colour that multiplies it.
struct SpritePatch {
    UiSource source;
    ivec4 texels{0};
    uint32_t tint = 0;
};

void add_fill(DrawList& list, ivec4 bounds, uint32_t color);
void add_frame_of(DrawList& list, ivec4 bounds, int width, uint32_t color);
void add_line(DrawList& list, vec2 from, vec2 to, float width, uint32_t color);

/// Along an axis whose period is zero, the patch is stretched over the bounds.
void add_patch(DrawList& list, const SpritePatch& patch, ivec4 bounds, vec2 period = vec2(0));
void add_rotated_patch(DrawList& list, const SpritePatch& patch, vec2 centre, vec2 size, float rotation);

/// `borders` are the left, top, right and bottom ones, in texels.
void add_nine_slice(DrawList& list, const SpritePatch& patch, ivec4 bounds, ivec4 borders, float px_per_texel,
                    bool repeats);

/// The vertices are in units. The patch's tint is not used.
void add_triangle(DrawList& list, const SpritePatch& patch, std::array<UiVertex, 3> corners, float scale);

/// `at` and the style are in units.
TextMetrics add_text(DrawList& list, content::Typesetter& font, std::string_view text, vec2 at, const TextStyle& style,
                     float scale);

} // namespace hg::render
