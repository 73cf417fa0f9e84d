#pragma once

#include <highground/types.hpp>

#include <memory>
#include <string_view>
#include <vector>

namespace hg {

/// Which part of each line lies at the given point. Start is like Left, but paragraphs that run from right to left are
/// flush with the right end of the wrap width or, without one, of the longest line.
enum class Align : uint8_t { Start, Left, Centre, Right };

/// Which part of the whole text lies at the given point. The baseline is the first line's.
enum class VerticalAlign : uint8_t { Top, Middle, Baseline, Bottom };

/// Lengths are in a canvas's units. Outline and blur together reach at most 3/16 of the size.
struct TextStyle {
    float size = 14; ///< The height of an em.
    Color color;
    Align align = Align::Start;
    VerticalAlign vertical_align = VerticalAlign::Top;
    float wrap_width = 0;   ///< Zero breaks lines only where the text does.
    float line_spacing = 1; ///< Times the font's own.

    float outline_width = 0;
    Color outline_color{0, 0, 0, 1};

    Color shadow_color{0, 0, 0, 0};
    Vec2 shadow_offset{0, 1};
    float shadow_blur = 1;
};

struct TextMetrics {
    Vec2 size;
    float baseline = 0; ///< Of the first line, from the top.
    int lines = 0;
};

/// A typeface and its fallbacks, at every size. Copies share their caches, and any thread may use them.
/// `load_font` and `default_font` are in skin.hpp.
class HG_API Font {
public:
    /// From the bytes of a TrueType or OpenType file; `index` picks a face of a collection. Throws Error.
    explicit Font(std::vector<uint8_t> file, int index = 0);

    /// This font, with the other one supplying the characters that it lacks.
    Font with_fallback(const Font& other) const;

    bool has(char32_t character) const;

    /// Text is UTF-8; a malformed byte shows as U+FFFD. The result is the same at every display scale.
    TextMetrics measure(std::string_view text, const TextStyle& style = {}) const;

    /// For the library's own use.
    struct HG_INTERNAL State;
    explicit Font(std::shared_ptr<State> state) : state_(std::move(state)) {}
    const std::shared_ptr<State>& state() const { return state_; }

private:
    std::shared_ptr<State> state_;
};

} // namespace hg
