#include "content/text/face.h"

#include "core/error.h"

#include <harfbuzz/hb.h>

namespace hg::content {
namespace {

constexpr size_t max_file_bytes = size_t(1) << 30;

uint64_t field_key(uint32_t glyph, int texels_per_em) {
    return uint64_t(texels_per_em) << 32 | glyph;
}

bool has_table(hb_face_t* face, const char* name) {
    const std::shared_ptr<hb_blob_t> table(hb_face_reference_table(face, hb_tag_from_string(name, -1)),
                                           hb_blob_destroy);
    return hb_blob_get_length(table.get()) > 0;
}

} // namespace

Face::Face(Bytes file, int index) : file_(std::move(file)) {
    if (file_.size() > max_file_bytes) fail("a font can have at most 1 GiB");
    const std::shared_ptr<hb_blob_t> blob(hb_blob_create(reinterpret_cast<const char*>(file_.data()),
                                                         unsigned(file_.size()), HB_MEMORY_MODE_READONLY, nullptr,
                                                         nullptr),
                                          hb_blob_destroy);
    const unsigned count = hb_face_count(blob.get());
    if (count == 0) fail("not a TrueType or OpenType font");
    if (unsigned(index) >= count) fail("the font has faces 0 to {}, not {}", count - 1, index);

    const std::shared_ptr<hb_face_t> face(hb_face_create(blob.get(), unsigned(index)), hb_face_destroy);
    const bool has_outlines =
        has_table(face.get(), "glyf") || has_table(face.get(), "CFF ") || has_table(face.get(), "CFF2");
    if (!has_outlines || hb_face_get_glyph_count(face.get()) == 0)
        fail("the font has no outlines: it is cut short, or holds only bitmaps");
    font_.reset(hb_font_create(face.get()), hb_font_destroy);
    hb_font_make_immutable(font_.get());

    hb_font_extents_t extents{};
    hb_font_get_extents_for_direction(font_.get(), HB_DIRECTION_LTR, &extents);
    ems_per_unit_ = 1 / float(hb_face_get_upem(face.get()));
    ascent_ = float(extents.ascender) * ems_per_unit_;
    descent_ = float(-extents.descender) * ems_per_unit_;
    line_gap_ = float(extents.line_gap) * ems_per_unit_;
}

bool Face::has(char32_t character) const {
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(font_.get(), character, &glyph) != 0;
}

const GlyphField* Face::find_field(uint32_t glyph, int texels_per_em) const {
    const std::scoped_lock lock(mutex_);
    const auto found = fields_.find(field_key(glyph, texels_per_em));
    return found == fields_.end() ? nullptr : &found->second;
}

const GlyphField& Face::field(uint32_t glyph, int texels_per_em) const {
    if (const GlyphField* known = find_field(glyph, texels_per_em)) return *known;
    GlyphField made = make_glyph_field(font_.get(), glyph, ems_per_unit_, texels_per_em);
    const std::scoped_lock lock(mutex_);
    return fields_.try_emplace(field_key(glyph, texels_per_em), std::move(made)).first->second;
}

} // namespace hg::content
