#pragma once

#include "content/text/layout.h"

#include <highground/text.hpp>

namespace hg::content {

/// A layout, and the field of each of its glyphs in turn.
struct SetText {
    TextLayout lines;
    std::vector<const GlyphField*> fields;
};

/// Sets text in a list of faces, and remembers what it has set lately. Any thread may use it.
class Typesetter {
public:
    explicit Typesetter(Faces faces) : faces_(std::move(faces)) {}

    /// With zero `texels_per_em`, no fields are made.
    std::shared_ptr<const SetText> set(std::string_view text, const TextStyle& style, int texels_per_em);

    TextMetrics metrics(const TextLayout& lines, const TextStyle& style) const;

    /// From one baseline to the next, in the style's units.
    float line_pitch(const TextStyle& style) const;

    const Faces& faces() const { return faces_; }

private:
    using Generation = std::unordered_map<std::string, std::shared_ptr<const SetText>>;

    Faces faces_;

    // When the young generation is full it replaces the old one, so only text that is still in use survives.
    std::mutex mutex_;
    Generation young_, old_;
    size_t young_bytes_ = 0;
};

} // namespace hg::content
