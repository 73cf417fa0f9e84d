#include "content/text/typesetter.h"

#include "core/jobs.h"

#include <algorithm>
#include <bit>
#include <set>
#include <utility>

namespace hg::content {
namespace {

// Of keys; each byte of text costs about forty more.
constexpr size_t generation_bytes = size_t(128) << 10;

std::string cache_key(std::string_view text, float wrap_width_em, int texels_per_em) {
    const auto head = std::bit_cast<std::array<char, 8>>(std::array{wrap_width_em, float(texels_per_em)});
    return std::string(head.data(), head.size()).append(text);
}

std::vector<const GlyphField*> fields_of(const TextLayout& lines, int texels_per_em) {
    std::set<std::pair<const Face*, uint32_t>> unmade;
    for (const TextLine& line : lines) {
        for (const PlacedGlyph& placed : line.glyphs) {
            if (!placed.face->find_field(placed.glyph, texels_per_em)) unmade.emplace(placed.face, placed.glyph);
        }
    }
    const std::vector jobs(unmade.begin(), unmade.end());
    parallel_for(jobs.size(), [&](size_t i) { jobs[i].first->field(jobs[i].second, texels_per_em); });

    std::vector<const GlyphField*> fields;
    for (const TextLine& line : lines) {
        for (const PlacedGlyph& placed : line.glyphs)
            fields.push_back(&placed.face->field(placed.glyph, texels_per_em));
    }
    return fields;
}

} // namespace

std::shared_ptr<const SetText> Typesetter::set(std::string_view text, const TextStyle& style, int texels_per_em) {
    const float wrap_width_em = style.wrap_width / style.size;
    std::string key = cache_key(text, wrap_width_em, texels_per_em);
    std::shared_ptr<const SetText> result;
    {
        const std::scoped_lock lock(mutex_);
        if (const auto found = young_.find(key); found != young_.end()) return found->second;
        if (const auto found = old_.find(key); found != old_.end()) result = found->second;
    }
    if (!result) {
        SetText made{lay_out_text(faces_, text, wrap_width_em)};
        if (texels_per_em > 0) made.fields = fields_of(made.lines, texels_per_em);
        result = std::make_shared<const SetText>(std::move(made));
    }
    const std::scoped_lock lock(mutex_);
    if (young_bytes_ > generation_bytes) {
        old_ = std::exchange(young_, {});
        young_bytes_ = 0;
    }
    young_bytes_ += key.size();
    young_.emplace(std::move(key), result);
    return result;
}

float Typesetter::line_pitch(const TextStyle& style) const {
    const Face& face = *faces_.front();
    return (face.ascent() + face.descent() + face.line_gap()) * style.line_spacing * style.size;
}

TextMetrics Typesetter::metrics(const TextLayout& lines, const TextStyle& style) const {
    const Face& face = *faces_.front();
    const float width = std::ranges::max_element(lines, {}, &TextLine::width)->width * style.size;
    const float height = (face.ascent() + face.descent()) * style.size + float(lines.size() - 1) * line_pitch(style);
    return {{width, height}, face.ascent() * style.size, int(lines.size())};
}

} // namespace hg::content
