#include "render/common/seen_ground.h"

namespace hg::render {
namespace {

// In life-size metres.
constexpr float least_headroom_m = 12;
constexpr double least_reach_m = 400;

constexpr double reach_in_altitudes = 40;

/// The corners of the part of the view that lies between two distances and two heights.
std::vector<dvec3> slice(const Viewpoint& viewpoint, Rect part, dvec2 distances_m, dvec2 heights_m) {
    std::array<dvec3, 8> corners;
    for (int i = 0; i < 8; ++i)
        corners[size_t(i)] =
            viewpoint.point_at(part.offset + part.size * ivec2(i & 1, i >> 1 & 1), distances_m[i >> 2]);

    std::vector<dvec3> points;
    for (size_t i = 0; i < 8; ++i) {
        const dvec3 from = corners[i];
        if (from.y >= heights_m.x && from.y <= heights_m.y) points.push_back(from);
        for (const size_t axis : {1u, 2u, 4u}) {
            const dvec3 to = corners[i | axis];
            for (const double height_m : {heights_m.x, heights_m.y}) {
                if ((from.y < height_m) != (to.y < height_m))
                    points.push_back(glm::mix(from, to, (height_m - from.y) / (to.y - from.y)));
            }
        }
    }
    return points;
}

/// The lowest and highest ground under a box, roughly.
dvec2 ground_range(const world::Heights& heights, const Box& box) {
    const content::Heightfield& field = heights.field();
    const auto leaf_of = [&](vec3 point) {
        const dvec2 cell = glm::clamp(dvec2(point.x, point.z) / field.cell_m, dvec2(0), dvec2(field.cells() - 1));
        return ivec2(cell) / world::HeightTree::patch_quads;
    };
    ivec2 first = leaf_of(box.low), last = leaf_of(box.high);
    int level = 0;
    for (; std::max(last.x - first.x, last.y - first.y) > 8; ++level, first >>= 1, last >>= 1) {
    }

    dvec2 range(infinity, -infinity);
    for (ivec2 at = first; at.y <= last.y; ++at.y) {
        for (at.x = first.x; at.x <= last.x; ++at.x) {
            const world::HeightTree::Node node = heights.tree().node(level, at);
            range = {std::min<double>(range.x, node.low_m), std::max<double>(range.y, node.high_m)};
        }
    }
    return range;
}

/// Ships stand on the sea, however deep it is.
double above_sea(const world::World& world, double height_m) {
    return world.map->water ? std::max<double>(height_m, world.map->water->level_m) : height_m;
}

} // namespace

SeenGround::SeenGround(const world::World& world, const Viewpoint& viewpoint, double reach_m)
    : world_(world), viewpoint_(viewpoint),
      headroom_m_(std::max(world.props.tallest_m(), least_headroom_m * world.map->detail_scale)) {
    const Box map = world.heights.bounds();
    const double map_end_m =
        glm::distance(viewpoint.eye, dvec3(map.centre())) + glm::length(map.size()) / 2 + headroom_m_;
    const double last_m = std::max(std::min(reach_m, map_end_m), 2 * viewpoint.near_m);
    for (const dvec3& point : hull({ivec2(0), viewpoint.size}, {viewpoint.near_m, last_m})) {
        const double distance_m = glm::dot(point - viewpoint.eye, viewpoint.forward);
        distances_m_ = {std::min(distances_m_.x, distance_m), std::max(distances_m_.y, distance_m)};
    }
}

std::vector<dvec3> SeenGround::hull(Rect part, dvec2 distances_m) const {
    const auto slice_over = [&](dvec2 ground_m) {
        return slice(viewpoint_, part, distances_m, {ground_m.x, above_sea(world_, ground_m.y) + headroom_m_});
    };
    const Box map = world_.heights.bounds();
    std::vector<dvec3> points = slice_over({map.low.y, map.high.y});
    for (int round = 0; round < 2 && !points.empty(); ++round)
        points = slice_over(ground_range(world_.heights, box_around(points)));
    return points;
}

double altitude_m(const world::World& world, const Viewpoint& viewpoint) {
    const dvec3 eye = viewpoint.eye;
    return std::abs(eye.y - above_sea(world, world.heights.field().height_at({eye.x, eye.z})));
}

double reach_of_detail_m(const world::World& world, const Viewpoint& viewpoint) {
    return std::max({reach_in_altitudes * altitude_m(world, viewpoint), 4 * viewpoint.focus_m,
                     least_reach_m * world.map->detail_scale});
}

std::vector<dvec3> corners_of(const Box& box) {
    std::vector<dvec3> corners(8);
    for (size_t i = 0; i < 8; ++i) corners[i] = glm::mix(box.low, box.high, glm::bvec3(i & 1, i & 2, i & 4));
    return corners;
}

Box box_around(const std::vector<dvec3>& points) {
    Box box;
    for (const dvec3& point : points) box.add(point);
    return box;
}

} // namespace hg::render
