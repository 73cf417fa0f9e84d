#include "api/canvas_state.h"
#include "api/convert.h"
#include "core/error.h"

#include <algorithm>

namespace hg {
namespace {

constexpr size_t max_text_bytes = size_t(1) << 16;
constexpr float min_text_size = 0.01f, max_text_size = 4096;

} // namespace

void api::check_text(std::string_view text, const TextStyle& style) {
    if (text.size() > max_text_bytes) fail("a text can have at most {} bytes, not {}", max_text_bytes, text.size());
    api::require_within("a text's size", style.size, min_text_size, max_text_size);
    require_finite("a text's style", {style.wrap_width, style.line_spacing, style.outline_width, style.shadow_blur,
                                      style.shadow_offset.x, style.shadow_offset.y});
    if (std::min({style.wrap_width, style.line_spacing, style.outline_width, style.shadow_blur}) < 0)
        fail("a text's wrap width, line spacing, outline and blur cannot be negative");
    if (style.align > Align::Right || style.vertical_align > VerticalAlign::Bottom) fail("no such alignment");
    for (const Color color : {style.color, style.outline_color, style.shadow_color}) check_color(color);
}

Font::Font(std::vector<uint8_t> file, int index)
    : state_(std::make_shared<State>(content::Faces{std::make_shared<content::Face>(std::move(file), index)})) {}

Font Font::with_fallback(const Font& other) const {
    content::Faces faces = state_->faces();
    faces.insert(faces.end(), other.state_->faces().begin(), other.state_->faces().end());
    return Font(std::make_shared<State>(std::move(faces)));
}

bool Font::has(char32_t character) const {
    return std::ranges::any_of(state_->faces(), [&](const auto& face) { return face->has(character); });
}

TextMetrics Font::measure(std::string_view text, const TextStyle& style) const {
    api::check_text(text, style);
    return state_->metrics(state_->set(text, style, 0)->lines, style);
}

} // namespace hg
