#include "render/terrain/apron_nodes.h"

#include "render/common/in_view.h"
#include "render/terrain/page_key.h"

#include <algorithm>

namespace hg::render {

using world::HeightTree;

std::pair<dvec2, dvec2> sources_of(dvec2 low, dvec2 high, dvec2 cells) {
    const dvec2 centre = glsl::apron_source((low + high) / 2.0, cells);
    const double radius = glsl::apron_stretch * glm::distance(low, high) / 2;
    return {glm::max(centre - radius, 0.0), glm::min(centre + radius, cells)};
}

HeightTree::Node apron_node(const world::Heights& heights, const glsl::Apron& apron, int level, dvec2 low, dvec2 high) {
    const HeightTree& tree = heights.tree();
    const dvec2 cells = heights.field().cells();
    const auto node_at = [&](int wanted_level, dvec2 position) {
        const int found_level = std::clamp(wanted_level, 0, tree.root_level());
        HeightTree::Node node =
            tree.node(found_level, glm::min(position, cells - 1.0) / PageKey{found_level}.side_cells());
        node.error_m *= std::exp2(2 * float(wanted_level - found_level));
        return node;
    };

    // A node two levels up is wider than the sources, so four of them cover those.
    const auto [first, last] = sources_of(low, high, cells);
    HeightTree::Node result{.error_m = node_at(level, (first + last) / 2.0).error_m};
    for (int i = 0; i < 4; ++i) {
        const HeightTree::Node wide = node_at(level + 2, glm::mix(first, last, dvec2(i & 1, i >> 1)));
        result = {std::min({result.low_m, wide.low_m, apron.ceiling_m}), std::max(result.high_m, wide.high_m),
                  std::max(result.error_m, wide.error_m / 16), std::max(result.slope, wide.slope)};
    }

    const auto quad_cells = float(PageKey{level}.side_cells() / HeightTree::patch_quads);
    if (glsl::cells_beyond(glm::clamp(cells / 2.0, low, high), cells) > 0) {
        result.high_m = std::min(result.high_m, apron.ceiling_m);
        result.error_m = std::min(result.error_m / 2, result.high_m - result.low_m);
    } else if (level > 0 && overlaps_map(low, high, cells)) {
        // The crease along the edge may run between its vertices.
        result.error_m = std::max(result.error_m, result.slope * quad_cells * float(heights.field().cell_m) / 2);
    }

    const float farthest = glsl::cells_beyond(cells / 2.0 + glm::max(cells / 2.0 - low, high - cells / 2.0), cells);
    if (farthest > glsl::apron_shelf * float(apron.reach) && apron.foot_m < result.high_m) {
        const float share = std::min(2 * quad_cells / float(apron.reach), 1.0f);
        result.low_m = std::min(result.low_m, apron.foot_m);
        result.error_m += (result.high_m - apron.foot_m) * share * share;
    }
    return result;
}

bool may_see_apron(const world::Heights& heights, const glsl::Apron& apron, const glsl::View& view) {
    if (apron.reach == 0) return false;
    const Box map = heights.bounds();
    const vec3 reach_m = vec3(1, 0, 1) * float(apron.reach * heights.field().cell_m);
    Box all{map.low - reach_m, map.high + reach_m};
    all.low.y = std::min(all.low.y, apron.foot_m);
    for (int side = 0; side < 4; ++side) {
        const int axis = side & 2;
        Box strip = all;
        if (side & 1)
            strip.low[axis] = map.high[axis] + view.pixel_m.x / 2;
        else
            strip.high[axis] = map.low[axis] - view.pixel_m.x / 2;
        if (is_in_view(view, strip)) return true;
    }
    return false;
}

} // namespace hg::render
