// How far a coarser level is from the full model, in shape and in colour.
#pragma once

#include "content/cook/views.h"

namespace hg::content {

/// Finds the distance from a point to the nearest of some triangles, which must outlive it.
class TriangleTree {
public:
    explicit TriangleTree(const Soup& soup);
    float distance(vec3 point) const;

private:
    struct Node {
        Box box;
        uint32_t first = 0; ///< In `order_`.
        uint32_t count = 0;
        uint32_t second_child = 0; ///< The first follows its parent. Zero in a leaf.
    };

    uint32_t build(uint32_t first, uint32_t count, std::span<const vec3> centres);
    void search(uint32_t index, vec3 point, float& least_squared) const;

    const Soup& soup_;
    std::vector<uint32_t> order_;
    std::vector<Node> nodes_;
};

class ErrorGauge {
public:
    explicit ErrorGauge(const Portrait& full) : full_(full), tree_(full.soup) {}

    /// The pixel size from which the level can stand for the full model.
    float measure(const Soup& level, const Hits& hits) const;

    /// Of the visible points of each model, 95% lie within this distance of the other, and all within three times it.
    float shape_error(const Soup& level, const Hits& hits) const;

    /// The pixel size from which pictures of the two have like colours.
    float color_error(const Soup& level, const Hits& hits) const;

private:
    const Portrait& full_;
    TriangleTree tree_;
};

} // namespace hg::content
