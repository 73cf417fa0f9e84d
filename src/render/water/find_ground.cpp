#include "render/water/find_ground.h"

namespace hg::render {
namespace {

bool any_below(const world::Heights& heights, const std::function<bool(const Box&)>& accepts, int level, ivec2 at) {
    const int side = world::HeightTree::patch_quads << level;
    const ivec2 cells = heights.field().cells();
    if (at.x * side >= cells.x || at.y * side >= cells.y) return false;

    const world::HeightTree::Node node = heights.tree().node(level, at);
    const dvec2 low = dvec2(at * side) * heights.field().cell_m;
    const dvec2 high = dvec2(glm::min((at + 1) * side, cells)) * heights.field().cell_m;
    if (!accepts({{low.x, node.low_m, low.y}, {high.x, node.high_m, high.y}})) return false;
    for (int child = 0; child < 4 && level > 0; ++child) {
        if (any_below(heights, accepts, level - 1, 2 * at + ivec2(child & 1, child >> 1))) return true;
    }
    return level == 0;
}

} // namespace

bool any_ground(const world::Heights& heights, const std::function<bool(const Box&)>& accepts) {
    return any_below(heights, accepts, heights.tree().root_level(), {0, 0});
}

} // namespace hg::render
