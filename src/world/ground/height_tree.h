#pragma once

#include "content/heightfield.h"

#include <optional>

namespace hg::world {

/// A quadtree over the heightfield. A node of level n is a square of `patch_quads << n` cells.
class HeightTree {
public:
    /// A node is drawn as this many quads a side.
    static constexpr int patch_quads = 8;

    struct Node {
        float low_m = infinity;
        float high_m = -infinity;
        float error_m = 0; ///< How far the node's quads may lie from the true surface.
        float slope = 0;   ///< The steepest within it, as a rise over a run.
    };

    explicit HeightTree(const content::Heightfield& field);

    /// After a change to the samples from `low` to `high`, both included.
    void update(const content::Heightfield& field, ivec2 low, ivec2 high);

    int root_level() const { return int(levels_.size()) - 1; }
    const Node& root() const { return levels_.back().values.front(); }

    /// Levels below zero divide cells further. `at` counts nodes of that level, and must start within the map.
    Node node(int level, ivec2 at) const {
        if (level >= 0) return levels_[size_t(level)].at(at.x, at.y);
        Node part = levels_.front().at(at.x >> -level, at.y >> -level);
        part.error_m /= float(int64_t(1) << (-2 * level));
        return part;
    }

    /// The first multiple of `direction` at which the ray is on or under the ground, within the map.
    std::optional<double> cast_ray(const content::Heightfield& field, dvec3 origin, dvec3 direction) const;

private:
    std::optional<double> cast_ray(const content::Heightfield& field, dvec3 origin, dvec3 direction, int level,
                                   ivec2 at) const;
    Node merge_children(const content::Heightfield& field, int level, ivec2 at) const;

    std::vector<content::Grid<Node>> levels_;
};

} // namespace hg::world
