#include "render/shadow/fit.h"

namespace hg::render {
namespace {

// In life-size metres: the least room that is kept above the ground, for units.
constexpr float least_headroom_m = 12;

// Of the camera's distance from the ground: further than this, objects are too small for their shadows to matter.
constexpr double default_reach = 40;

// From an even split of the distance to a logarithmic one.
constexpr double split_bias = 0.75;

/// The corners of the part of the view that lies between two distances and two heights.
std::vector<dvec3> slice(const Viewpoint& viewpoint, dvec2 distances_m, dvec2 heights_m) {
    std::array<dvec3, 8> corners;
    for (int i = 0; i < 8; ++i)
        corners[size_t(i)] = viewpoint.point_at(viewpoint.size * ivec2(i & 1, i >> 1 & 1), distances_m[i >> 2]);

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

Box box_around(const std::vector<dvec3>& points) {
    Box box;
    for (const dvec3& point : points) box.add(point);
    return box;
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

} // namespace

ShadowVolumes fit_shadow_volumes(const world::World& world, const Viewpoint& viewpoint,
                                 std::optional<float> distance_m) {
    const Box map = world.heights.bounds();
    const double headroom_m = std::max(world.props.tallest_m(), least_headroom_m * world.map->detail_scale);
    const dvec3 eye = viewpoint.eye;
    const double altitude_m = std::abs(eye.y - world.heights.field().height_at({eye.x, eye.z}));
    const double map_end_m = glm::distance(eye, dvec3(map.centre())) + glm::length(map.size()) / 2 + headroom_m;

    const double reach_m = distance_m.value_or(std::max(default_reach * altitude_m, 3 * viewpoint.focus_m));
    const auto fit = [&](dvec2 distances_m) {
        std::vector<dvec3> points = slice(viewpoint, distances_m, {map.low.y, map.high.y + headroom_m});
        for (int round = 0; round < 2 && !points.empty(); ++round) {
            points =
                slice(viewpoint, distances_m, ground_range(world.heights, box_around(points)) + dvec2(0, headroom_m));
        }
        return points;
    };
    const std::vector<dvec3> all =
        fit({viewpoint.near_m, std::max(std::min(reach_m, map_end_m), 2 * viewpoint.near_m)});
    if (all.empty()) return {};

    double first_m = infinity, last_m = 0;
    for (const dvec3& point : all) {
        first_m = std::min(first_m, glm::dot(point - eye, viewpoint.forward));
        last_m = std::max(last_m, glm::dot(point - eye, viewpoint.forward));
    }
    const double split_m = glm::mix((first_m + last_m) / 2, std::sqrt(first_m * last_m), split_bias);
    ShadowVolumes volumes{fit({first_m, split_m}), fit({split_m, last_m})};

    // A view that takes in more than the map needs shadows only over the map.
    for (std::vector<dvec3>& volume : volumes) {
        if (volume.empty()) volume = all;
        const double margin_m = 2 * headroom_m;
        const Box box = box_around(volume);
        if (box.size().x + box.size().z <= map.size().x + map.size().z) continue;
        const dvec3 low = glm::max(dvec3(box.low), dvec3(map.low) - margin_m),
                    high = glm::min(dvec3(box.high), dvec3(map.high) + margin_m);
        volume.clear();
        for (int i = 0; i < 8; ++i) volume.push_back(glm::mix(low, high, dvec3(i & 1, i >> 1 & 1, i >> 2)));
    }
    return volumes;
}

} // namespace hg::render
