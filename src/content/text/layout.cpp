#include "content/text/layout.h"

#include "content/text/line_breaks.h"

#include <fribidi/fribidi.h>
#include <harfbuzz/hb.h>

#include <algorithm>
#include <optional>
#include <utility>

namespace hg::content {
namespace {

// So that text fits the width that it was measured to have, in spite of rounding.
constexpr float wrap_slack_em = 1e-3f;

using Buffer = std::unique_ptr<hb_buffer_t, decltype(&hb_buffer_destroy)>;

Buffer make_buffer() {
    return {hb_buffer_create(), hb_buffer_destroy};
}

std::span<const hb_glyph_info_t> contents(const Buffer& buffer) {
    return {hb_buffer_get_glyph_infos(buffer.get(), nullptr), hb_buffer_get_length(buffer.get())};
}

/// What must be equal for characters to be shaped together.
struct Manner {
    const Face* face = nullptr;
    hb_script_t script = HB_SCRIPT_COMMON;
    FriBidiLevel level = 0; ///< Odd ones run from right to left.

    bool operator==(const Manner&) const = default;
};

struct Run {
    size_t begin = 0, end = 0;
    Manner manner;
};

/// Also finds the paragraph's direction.
std::vector<FriBidiLevel> embedding_levels(std::span<const uint32_t> text, FriBidiParType& direction) {
    const auto length = FriBidiStrIndex(text.size());
    std::vector<FriBidiCharType> types(text.size());
    std::vector<FriBidiBracketType> brackets(text.size());
    std::vector<FriBidiLevel> levels(text.size());
    fribidi_get_bidi_types(text.data(), length, types.data());
    fribidi_get_bracket_types(text.data(), length, types.data(), brackets.data());
    if (fribidi_get_par_embedding_levels_ex(types.data(), brackets.data(), length, &direction, levels.data()) == 0)
        throw std::bad_alloc();
    return levels;
}

/// Rule L2 of UAX 9.
void put_in_visual_order(std::vector<Run>& runs) {
    int highest = 0;
    for (const Run& run : runs) highest = std::max<int>(highest, run.manner.level);
    for (int level = highest; level > 0; --level) {
        const auto is_raised = [&](const Run& run) { return run.manner.level >= level; };
        for (auto end = runs.begin(); end != runs.end();) {
            const auto begin = std::find_if(end, runs.end(), is_raised);
            end = std::find_if_not(begin, runs.end(), is_raised);
            std::reverse(begin, end);
        }
    }
}

class Paragraph {
public:
    Paragraph(const Faces& faces, std::span<const uint32_t> text) : text_(text) {
        if (text.empty()) return;
        const std::vector<FriBidiLevel> levels = embedding_levels(text, direction_);
        Manner manner;
        for (size_t i = 0; i < text.size(); ++i) {
            // Marks stay with their letter's face and script; spaces and signs only with its script.
            const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), text[i]);
            if (script != HB_SCRIPT_COMMON && script != HB_SCRIPT_INHERITED) manner.script = script;
            if (script != HB_SCRIPT_INHERITED || !manner.face || !manner.face->has(text[i])) {
                const auto found = std::ranges::find_if(faces, [&](const auto& face) { return face->has(text[i]); });
                manner.face = (found == faces.end() ? faces.front() : *found).get();
            }
            manner.level = levels[i];
            manners_.push_back(manner);
        }
    }

    void add_lines(TextLayout& layout, float wrap_width_em) const {
        if (wrap_width_em == 0 || text_.empty()) return layout.push_back(set_line(0, text_.size()));
        const std::vector<std::optional<float>> widths = cluster_widths();
        for (size_t begin = 0; begin < text_.size();) {
            const size_t next = next_line_start(begin, widths, wrap_width_em + wrap_slack_em);
            size_t end = next;
            while (next < text_.size() && end > begin && is_breaking_space(text_[end - 1])) --end;
            layout.push_back(set_line(begin, end));
            begin = next;
        }
    }

private:
    std::vector<Run> runs(size_t begin, size_t end) const {
        std::vector<Run> result;
        for (size_t i = begin; i < end; ++i) {
            if (i == begin || manners_[i] != manners_[i - 1]) result.push_back({i, i, manners_[i]});
            ++result.back().end;
        }
        return result;
    }

    /// Calls `visit(glyph, index of its first character, offset, advance)` from left to right.
    void shape(const Run& run, const auto& visit) const {
        const Buffer buffer = make_buffer();
        hb_buffer_add_utf32(buffer.get(), text_.data(), int(text_.size()), unsigned(run.begin),
                            int(run.end - run.begin));
        hb_buffer_set_direction(buffer.get(), run.manner.level % 2 == 1 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
        hb_buffer_set_script(buffer.get(), run.manner.script);
        hb_shape(run.manner.face->shaper(), buffer.get(), nullptr, 0);

        const float scale = run.manner.face->ems_per_unit();
        const hb_glyph_position_t* position = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
        for (const hb_glyph_info_t& info : contents(buffer)) {
            visit(info.codepoint, size_t(info.cluster), vec2(position->x_offset, -position->y_offset) * scale,
                  float(position->x_advance) * scale);
            ++position;
        }
    }

    /// Empty for a character that continues a cluster, before which no line may end.
    std::vector<std::optional<float>> cluster_widths() const {
        std::vector<std::optional<float>> widths(text_.size());
        for (const Run& run : runs(0, text_.size())) {
            shape(run, [&](uint32_t, size_t index, vec2, float advance) {
                widths[index] = widths[index].value_or(0) + advance;
            });
        }
        return widths;
    }

    /// A word that is wider than the line is broken between clusters.
    size_t next_line_start(size_t begin, std::span<const std::optional<float>> widths, float limit) const {
        float width = widths[begin].value_or(0);
        size_t last_chance = begin;
        for (size_t i = begin + 1; i < text_.size(); ++i) {
            if (!widths[i]) continue;
            if (may_break_between(text_[i - 1], text_[i])) last_chance = i;
            width += widths[i].value_or(0);
            if (width > limit && !is_breaking_space(text_[i])) return last_chance > begin ? last_chance : i;
        }
        return text_.size();
    }

    TextLine set_line(size_t begin, size_t end) const {
        std::vector<Run> ordered = runs(begin, end);
        put_in_visual_order(ordered);
        TextLine line{.is_right_to_left = direction_ == FRIBIDI_PAR_RTL};
        for (const Run& run : ordered) {
            shape(run, [&](uint32_t glyph, size_t index, vec2 offset, float advance) {
                line.glyphs.push_back({run.manner.face, glyph, text_[index], vec2(line.width, 0) + offset});
                line.width += advance;
            });
        }
        return line;
    }

    std::span<const uint32_t> text_;
    FriBidiParType direction_ = FRIBIDI_PAR_ON;
    std::vector<Manner> manners_;
};

/// With every kind of line end as one line feed, tabs as spaces, and no byte-order mark.
std::vector<uint32_t> decode(std::string_view text) {
    const Buffer buffer = make_buffer();
    hb_buffer_add_utf8(buffer.get(), text.data(), int(text.size()), 0, int(text.size()));
    std::vector<uint32_t> characters;
    uint32_t previous = 0;
    for (const hb_glyph_info_t& info : contents(buffer)) {
        const uint32_t c = info.codepoint;
        if ((std::exchange(previous, c) == '\r' && c == '\n') || c == 0xFEFF) continue;
        const bool ends_line = c == '\r' || c == 0x85 || c == 0x2028 || c == 0x2029;
        characters.push_back(ends_line ? '\n' : c);
        if (c == '\t') characters.back() = ' ';
    }
    return characters;
}

} // namespace

TextLayout lay_out_text(const Faces& faces, std::string_view text, float wrap_width_em) {
    const std::vector<uint32_t> characters = decode(text);
    TextLayout layout;
    for (auto begin = characters.begin();;) {
        const auto end = std::find(begin, characters.end(), '\n');
        Paragraph(faces, {begin, end}).add_lines(layout, wrap_width_em);
        if (end == characters.end()) return layout;
        begin = end + 1;
    }
}

} // namespace hg::content
