#pragma once

#include "content/text/glyph_field.h"
#include "core/files.h"

#include <mutex>
#include <unordered_map>

namespace hg::content {

/// One face of a font file. Lengths are in ems. Any thread may use it.
class Face {
public:
    /// Throws unless the file holds that face, with outlines.
    Face(Bytes file, int index);

    bool has(char32_t character) const;
    float ascent() const { return ascent_; }
    float descent() const { return descent_; } ///< Positive below the baseline.
    float line_gap() const { return line_gap_; }

    hb_font_t* shaper() const { return font_.get(); }
    float ems_per_unit() const { return ems_per_unit_; }

    /// A field lasts as long as the face. `find_field` gives null until it has been made.
    const GlyphField* find_field(uint32_t glyph, int texels_per_em) const;
    const GlyphField& field(uint32_t glyph, int texels_per_em) const;

private:
    Bytes file_;
    std::shared_ptr<hb_font_t> font_;
    float ems_per_unit_ = 0, ascent_ = 0, descent_ = 0, line_gap_ = 0;

    mutable std::mutex mutex_;
    mutable std::unordered_map<uint64_t, GlyphField> fields_;
};

/// The first that has a character draws it.
using Faces = std::vector<std::shared_ptr<const Face>>;

} // namespace hg::content
