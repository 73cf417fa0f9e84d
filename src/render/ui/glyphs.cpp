#include "render/ui/shapes.h"

namespace hg::render {
namespace {

using content::glyph_edge_range_em, content::glyph_halo_range_em;

/// Small text gets small fields, which are four times as quick to make.
int field_resolution(float size_px) {
    return size_px <= 36 ? 32 : 64;
}

/// One coat over all glyphs: shadow, outline or fill. Lengths are in pixels.
struct Coat {
    uint32_t kind = glsl::ui_glyph;
    Color color;
    vec2 offset{0};
    float growth = 0;
    float softness = 1;
};

struct Block {
    const content::SetText& text;
    vec2 first_pen; ///< Where the first baseline meets the line of alignment.
    Align align = Align::Start;
    float width_px = 0;
    float pitch_px = 0;
    float size_px = 0;

    float indent_px(const content::TextLine& line) const {
        const float line_px = line.width * size_px;
        if (align == Align::Centre) return -line_px / 2;
        if (align == Align::Right) return -line_px;
        return align == Align::Start && line.is_right_to_left ? width_px - line_px : 0;
    }
};

void add_coat(DrawList& list, const Block& block, const Coat& coat) {
    if (coat.color.a <= 0) return;
    const float px_per_texel = block.size_px / float(field_resolution(block.size_px));
    const float halo_px = glyph_halo_range_em * block.size_px;

    // The coat must fade out within the field's reach, or the glyph's box would show.
    const float softness = std::min(coat.softness, 2 * halo_px), growth = std::min(coat.growth, halo_px - softness / 2);
    const float unused_px = std::max(halo_px - growth - softness / 2, 0.0f);
    glsl::UiPrimitive primitive{
        .points = {vec2(0), vec2(coat.kind == glsl::ui_halo ? halo_px : glyph_edge_range_em * block.size_px, 0),
                   vec2(growth, softness)},
        .texels = {vec2(0), vec2(1 / px_per_texel, 0), vec2(0, 1 / px_per_texel)},
        .colors = {pack_color(coat.color)},
        .kind = coat.kind};

    auto next_field = block.text.fields.begin();
    vec2 pen = block.first_pen;
    for (const content::TextLine& line : block.text.lines) {
        const vec2 start = vec2(snap(pen + vec2(block.indent_px(line), 0))) + coat.offset;
        for (const content::PlacedGlyph& glyph : line.glyphs) {
            const content::GlyphField& field = **next_field++;
            if (field.image.texels.empty()) continue;
            const vec2 corner = start + glyph.pen * block.size_px + vec2(field.corner) * px_per_texel;
            const vec2 end = corner + vec2(field.image.texels.size) * px_per_texel;
            primitive.bounds = {snap(corner + unused_px), snap(end - unused_px)};
            primitive.source = {0, 0, field.image.texels.size};
            primitive.points[0] = corner;
            list.add(primitive, {&field.image});
        }
        pen.y += block.pitch_px;
    }
}

float baseline_below_point(const TextMetrics& metrics, VerticalAlign align) {
    if (align == VerticalAlign::Baseline) return 0;
    if (align == VerticalAlign::Top) return metrics.baseline;
    return metrics.baseline - metrics.size.y * (align == VerticalAlign::Middle ? 0.5f : 1.0f);
}

} // namespace

TextMetrics add_text(DrawList& list, content::Typesetter& font, std::string_view text, vec2 at, const TextStyle& style,
                     float scale) {
    const float size_px = style.size * scale, outline_px = style.outline_width * scale;
    const std::shared_ptr<const content::SetText> set = font.set(text, style, field_resolution(size_px));
    const TextMetrics metrics = font.metrics(set->lines, style);
    const Block block{
        .text = *set,
        .first_pen = (at + vec2(0, baseline_below_point(metrics, style.vertical_align))) * scale,
        .align = style.align,
        .width_px = std::max(style.wrap_width, metrics.size.x) * scale,
        .pitch_px = font.line_pitch(style) * scale,
        .size_px = size_px,
    };

    add_coat(list, block,
             {glsl::ui_halo, style.shadow_color, vec2(style.shadow_offset.x, style.shadow_offset.y) * scale, outline_px,
              std::max(2 * style.shadow_blur * scale, 1.0f)});
    if (outline_px > 0) add_coat(list, block, {glsl::ui_halo, style.outline_color, vec2(0), outline_px});
    add_coat(list, block, {glsl::ui_glyph, style.color});
    return metrics;
}

} // namespace hg::render
