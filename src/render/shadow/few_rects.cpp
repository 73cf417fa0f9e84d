#include "render/shadow/few_rects.h"

namespace hg::render {
namespace {

// Redrawing this many texels for nothing is cheaper than another rectangle.
constexpr int64_t tolerated_waste = 4096;

int64_t area(Rect rect) {
    return int64_t(rect.size.x) * rect.size.y;
}

Rect joined(Rect a, Rect b) {
    const ivec2 first = glm::min(a.offset, b.offset);
    return {first, glm::max(a.end(), b.end()) - first};
}

} // namespace

void FewRects::add(Rect rect) {
    if (rect.empty()) return;
    rects_.push_back(rect);
    while (rects_.size() > 1) {
        size_t kept = 0, merged = 0;
        int64_t least_waste = INT64_MAX;
        for (size_t a = 0; a < rects_.size(); ++a) {
            for (size_t b = a + 1; b < rects_.size(); ++b) {
                const int64_t waste = area(joined(rects_[a], rects_[b])) - area(rects_[a]) - area(rects_[b]);
                if (waste < least_waste) std::tie(least_waste, kept, merged) = std::tuple(waste, a, b);
            }
        }
        if (rects_.size() <= most_ && least_waste > tolerated_waste) return;
        rects_[kept] = joined(rects_[kept], rects_[merged]);
        rects_.erase(rects_.begin() + std::ptrdiff_t(merged));
    }
}

Rect covering_rect(dvec2 low, dvec2 high, Rect bounds) {
    const auto within = [&](dvec2 at) { return ivec2(glm::clamp(at, dvec2(bounds.offset), dvec2(bounds.end()))); };
    const ivec2 first = within(glm::floor(low) - 2.0);
    return {first, within(glm::ceil(high) + 2.0) - first};
}

} // namespace hg::render
