#pragma once

#include "world/ground/height_tree.h"

namespace hg::render {

/// Four nodes this many levels above the ground's root, around the origin, hold the map and its apron.
inline constexpr int apron_levels = 2;

/// A node of the ground's quadtree, as in world::HeightTree, or one beyond the map. Its page of texture covers it
/// exactly.
struct PageKey {
    int level = 0;
    ivec2 at{0};

    PageKey parent() const { return {level + 1, at >> 1}; }
    double side_cells() const { return std::ldexp(double(world::HeightTree::patch_quads), level); }
    uint64_t code() const {
        const ivec2 low_bits = at & ((1 << 28) - 1);
        return uint64_t(uint8_t(level)) << 56 | uint64_t(low_bits.y) << 28 | uint64_t(low_bits.x);
    }
    bool operator==(const PageKey&) const = default;
};

// Rectangles are given by their corners, in cells.

inline bool overlaps_map(dvec2 low, dvec2 high, dvec2 cells) {
    return high.x > 0 && high.y > 0 && low.x < cells.x && low.y < cells.y;
}

inline bool leaves_map(dvec2 low, dvec2 high, dvec2 cells) {
    return low.x < 0 || low.y < 0 || high.x > cells.x || high.y > cells.y;
}

/// A shared edge or corner is enough.
inline bool touch(dvec2 low, dvec2 high, dvec2 other_low, dvec2 other_high) {
    return high.x >= other_low.x && high.y >= other_low.y && low.x <= other_high.x && low.y <= other_high.y;
}

} // namespace hg::render
