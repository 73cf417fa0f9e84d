#include "world/ground/height_tree.h"

#include "core/jobs.h"

namespace hg::world {
namespace {

using content::Heightfield;

constexpr int quads = HeightTree::patch_quads;

HeightTree::Node measure_leaf(const Heightfield& field, ivec2 at) {
    std::array<std::array<float, quads + 3>, quads + 3> h; // With a margin of one sample.
    for (int y = 0; y < quads + 3; ++y) {
        for (int x = 0; x < quads + 3; ++x)
            h[y][x] = field.heights_m.clamped(at.x * quads + x - 1, at.y * quads + y - 1);
    }
    HeightTree::Node node;
    for (int y = 1; y <= quads + 1; ++y) {
        for (int x = 1; x <= quads + 1; ++x) {
            const float here = h[y][x], east = h[y][x + 1] - here, south = h[y + 1][x] - here;
            node.low_m = std::min(node.low_m, here);
            node.high_m = std::max(node.high_m, here);
            node.slope = std::max(node.slope, east * east + south * south);

            // A cubic leaves its chord by an eighth of the second difference, and a quad its diagonal by a quarter
            // of the twist.
            const float bend = std::abs(h[y][x - 1] - here + east) + std::abs(h[y - 1][x] - here + south);
            const float twist = std::abs(h[y + 1][x + 1] - here - east - south);
            node.error_m = std::max(node.error_m, bend / 8 + twist / 4);
        }
    }
    node.slope = std::sqrt(node.slope) / float(field.cell_m);
    return node;
}

/// Where the ray enters and leaves the box; it misses if the first exceeds the second.
dvec2 span_in_box(dvec3 origin, dvec3 direction, dvec3 low, dvec3 high) {
    dvec2 span(0, infinity);
    for (int axis = 0; axis < 3; ++axis) {
        if (direction[axis] == 0) {
            if (origin[axis] < low[axis] || origin[axis] > high[axis]) return {1, 0};
            continue;
        }
        const double a = (low[axis] - origin[axis]) / direction[axis],
                     b = (high[axis] - origin[axis]) / direction[axis];
        span = {std::max(span.x, std::min(a, b)), std::min(span.y, std::max(a, b))};
    }
    return span;
}

std::optional<double> march(const Heightfield& field, dvec3 origin, dvec3 direction, dvec2 span) {
    const auto is_under = [&](double t) {
        const dvec3 point = origin + t * direction;
        return point.y <= field.height_at({point.x, point.z});
    };
    if (is_under(span.x)) return span.x;

    constexpr int steps = 8 * quads, halvings = 32;
    for (int step = 1; step <= steps; ++step) {
        double above = glm::mix(span.x, span.y, double(step - 1) / steps),
               under = glm::mix(span.x, span.y, double(step) / steps);
        if (!is_under(under)) continue;
        for (int i = 0; i < halvings; ++i) {
            const double middle = (above + under) / 2;
            (is_under(middle) ? under : above) = middle;
        }
        return under;
    }
    return {};
}

} // namespace

HeightTree::HeightTree(const Heightfield& field) {
    for (ivec2 size = divide_up(field.cells(), quads);; size = divide_up(size, 2)) {
        levels_.emplace_back(size);
        if (size == ivec2(1)) break;
    }
    update(field, ivec2(0), field.cells());
}

HeightTree::Node HeightTree::merge_children(const Heightfield& field, int level, ivec2 at) const {
    Node node;
    const content::Grid<Node>& children = levels_[size_t(level - 1)];
    const int step = 1 << (level - 1);
    const auto height = [&](ivec2 vertex) { return field.heights_m.clamped(vertex.x * step, vertex.y * step); };
    for (int i = 0; i < 4; ++i) {
        const ivec2 child_at = 2 * at + ivec2(i & 1, i >> 1);
        if (child_at.x >= children.size.x || child_at.y >= children.size.y) continue;

        // A vertex that only the child has lies halfway along one of the parent's edges or diagonals.
        float dropped_m = 0;
        for (int y = 0; y <= quads; ++y) {
            for (int x = 0; x <= quads; ++x) {
                const ivec2 vertex = child_at * quads + ivec2(x, y), odd = vertex & 1;
                dropped_m =
                    std::max(dropped_m, std::abs(height(vertex) - (height(vertex - odd) + height(vertex + odd)) / 2));
            }
        }
        const Node& child = children.at(child_at.x, child_at.y);
        node = {std::min(node.low_m, child.low_m), std::max(node.high_m, child.high_m),
                std::max(node.error_m, child.error_m + dropped_m), std::max(node.slope, child.slope)};
    }
    return node;
}

void HeightTree::update(const Heightfield& field, ivec2 low, ivec2 high) {
    for (int level = 0; level <= root_level(); ++level) {
        content::Grid<Node>& nodes = levels_[size_t(level)];
        const ivec2 first = glm::max(low - 2, 0) / (quads << level);
        const ivec2 last = glm::min((high + 1) / (quads << level), nodes.size - 1);
        parallel_for(size_t(last.y - first.y) + 1, [&](size_t row) {
            for (ivec2 at(first.x, first.y + int(row)); at.x <= last.x; ++at.x) {
                nodes.at(at.x, at.y) = level == 0 ? measure_leaf(field, at) : merge_children(field, level, at);
            }
        });
    }
}

std::optional<double> HeightTree::cast_ray(const Heightfield& field, dvec3 origin, dvec3 direction) const {
    return cast_ray(field, origin, direction, root_level(), ivec2(0));
}

std::optional<double> HeightTree::cast_ray(const Heightfield& field, dvec3 origin, dvec3 direction, int level,
                                           ivec2 at) const {
    const ivec2 count = levels_[size_t(level)].size;
    if (at.x >= count.x || at.y >= count.y) return {};
    const double side_m = field.cell_m * (quads << level), margin_m = 1e-3 * field.cell_m;
    const dvec2 low = dvec2(at) * side_m, high = glm::min(low + side_m, field.size_m());
    const dvec2 span =
        span_in_box(origin, direction, {low.x, std::min<double>(origin.y, root().low_m) - margin_m, low.y},
                    {high.x, node(level, at).high_m + margin_m, high.y});
    if (span.x > span.y) return {};
    if (level == 0) return march(field, origin, direction, span);

    const int nearest = int(direction.x < 0) + 2 * int(direction.z < 0);
    for (int i = 0; i < 4; ++i) {
        const int child = i ^ nearest;
        if (const auto hit = cast_ray(field, origin, direction, level - 1, 2 * at + ivec2(child & 1, child >> 1)))
            return hit;
    }
    return {};
}

} // namespace hg::world
