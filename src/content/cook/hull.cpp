#include "content/cook/hull.h"

#include <algorithm>

namespace hg::content {
namespace {

/// The last joint that has most of what is visible on itself and its descendants.
uint8_t carrying_joint(const Portrait& full, std::span<const Joint> joints) {
    if (joints.empty()) return 0;
    std::vector<size_t> loads(joints.size());
    for (const uint32_t pixel : full.covered) ++loads[full.soup[full.hits[pixel].triangle].corners[0].joints[0]];
    for (size_t i = joints.size(); i-- > 0;) {
        if (4 * loads[i] >= 3 * full.covered.size()) return uint8_t(i);
        if (joints[i].parent >= 0) loads[size_t(joints[i].parent)] += loads[i];
    }
    return uint8_t(std::ranges::max_element(loads) - loads.begin());
}

/// Some of the visible points, from the lowest to the highest.
std::vector<vec3> points_by_height(const Portrait& full) {
    std::vector<vec3> points;
    const size_t step = divide_up(full.covered.size(), size_t(2000));
    for (size_t i = 0; i < full.covered.size(); i += step) points.push_back(full.points[full.covered[i]].position);
    std::ranges::sort(points, {}, [](vec3 point) { return point.y; });
    return points;
}

struct Slice {
    vec3 centre;
    vec3 spread; ///< The standard deviation.
};

Slice slice_at(std::span<const vec3> points, float height, float thickness) {
    dvec3 sum(0), squares(0);
    double total = 0;
    for (const vec3 point : points) {
        const double away = (point.y - height) / thickness, weight = 1 / (1 + away * away * away * away);
        sum += dvec3(point) * weight;
        squares += dvec3(point) * dvec3(point) * weight;
        total += weight;
    }
    const dvec3 mean = sum / total;
    return {vec3(mean.x, height, mean.z), glm::sqrt(glm::max(squares / total - mean * mean, 0.0))};
}

} // namespace

Soup make_hull(const Portrait& full, std::span<const Joint> joints, HullShape shape) {
    const std::vector<vec3> points = points_by_height(full);
    const auto height_at = [&](float share) { return points[size_t(share * float(points.size() - 1))].y; };
    const float bottom = height_at(0.01f), top = height_at(0.98f);
    const float thickness =
        std::max(0.4f * (top - bottom) / float(shape.rings), 1e-3f * glm::length(full.bounds.size()));

    Grid<vec3> rings({shape.sides, shape.rings});
    for (int ring = 0; ring < shape.rings; ++ring) {
        const float height = shape.pointed ? height_at((float(ring) + 0.4f) / float(shape.rings))
                                           : glm::mix(bottom, top, float(ring) / float(shape.rings - 1));
        Slice slice = slice_at(points, height, thickness);
        if (ring == shape.rings - 1) slice.spread *= shape.top_width;
        const float twist = shape.pointed ? 0.5f * float(ring) : 0;
        for (int side = 0; side < shape.sides; ++side) {
            const float angle = 2 * pi * (float(side) + 0.5f + twist) / float(shape.sides);
            rings.at(side, ring) = slice.centre + 2.0f * slice.spread * vec3(std::sin(angle), 0, std::cos(angle));
        }
    }

    Soup soup;
    const u8vec4 joint(carrying_joint(full, joints), 0, 0, 0);
    const auto add = [&](vec3 a, vec3 b, vec3 c) {
        const vec3 normal = unit_or(glm::cross(b - a, c - a), vec3(0, 1, 0));
        const auto corner = [&](vec3 at) { return Vertex{.position = at, .normal = normal, .joints = joint}; };
        soup.push_back(
            {{corner(a), corner(b), corner(c)}, full.soup[full.hits[full.covered[0]].triangle].material, Paint::None});
    };
    const int last = shape.rings - 1;
    const vec3 low_tip = shape.pointed ? slice_at(points, bottom, thickness).centre : rings.at(0, 0);
    const vec3 high_tip = shape.pointed ? slice_at(points, top, thickness).centre : rings.at(0, last);
    for (int side = 0; side < shape.sides; ++side) {
        const int next = (side + 1) % shape.sides;
        for (int ring = 0; ring < last; ++ring) {
            add(rings.at(side, ring), rings.at(next, ring), rings.at(side, ring + 1));
            add(rings.at(next, ring), rings.at(next, ring + 1), rings.at(side, ring + 1));
        }
        if (!shape.pointed && (side == 0 || next == 0)) continue;
        add(low_tip, rings.at(next, 0), rings.at(side, 0));
        add(high_tip, rings.at(side, last), rings.at(next, last));
    }
    return soup;
}

} // namespace hg::content
