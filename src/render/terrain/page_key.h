#pragma once

#include "world/ground/height_tree.h"

namespace hg::render {

/// A node of the ground's quadtree, as in world::HeightTree. Its page of texture covers it exactly.
struct PageKey {
    int level = 0;
    ivec2 at{0};

    PageKey parent() const { return {level + 1, at >> 1}; }
    double side_cells() const { return std::ldexp(double(world::HeightTree::patch_quads), level); }
    uint64_t code() const { return uint64_t(uint8_t(level)) << 56 | uint64_t(at.y) << 28 | uint64_t(at.x); }
    bool operator==(const PageKey&) const = default;
};

} // namespace hg::render
