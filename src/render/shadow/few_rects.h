#pragma once

#include "render/common/viewpoint.h"

#include <vector>

namespace hg::render {

/// Covers any number of rectangles with a few, since redrawing each costs passes of its own.
class FewRects {
public:
    explicit FewRects(size_t most) : most_(most) {}

    void add(Rect rect);
    const std::vector<Rect>& rects() const { return rects_; }

private:
    size_t most_;
    std::vector<Rect> rects_;
};

/// The texels of `bounds` between two points, with a margin for filtering.
Rect covering_rect(dvec2 low, dvec2 high, Rect bounds);

} // namespace hg::render
