// The coarsest levels: one closed shape in place of all the parts.
#pragma once

#include "content/cook/views.h"

namespace hg::content {

/// Horizontal rings, one above another.
struct HullShape {
    int sides = 4;
    int rings = 2;
    bool pointed = false; ///< Ends in a point above and below, instead of flat lids.
    float top_width = 1;  ///< A box that matches a round model from above and the side is too large from between.

    constexpr size_t triangle_count() const { return size_t(2 * sides * rings - (pointed ? 0 : 4)); }
};

/// Unpainted triangles that follow the spread of the model's visible points at each height, and move with the joint
/// that carries most of them. Something of the model must be visible.
Soup make_hull(const Portrait& full, std::span<const Joint> joints, HullShape shape);

} // namespace hg::content
