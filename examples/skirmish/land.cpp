#include "land.h"

#include <algorithm>
#include <queue>

namespace skirmish {

Land::Land(hg::Map source)
    : map(std::move(source)), cells{int(map.bounds().high.x / cell_m), int(map.bounds().high.z / cell_m)} {
    slopes_.resize(size_t(cells.width) * size_t(cells.height));
    for (size_t cell = 0; cell < slopes_.size(); ++cell) {
        const hg::Vec2 slope = slope_at(centre_of(cell));
        const bool is_wet = map.ground_height(centre_of(cell)) < map.water_level_m().value_or(-sea) + 0.5f;
        slopes_[cell] = is_wet ? sea : std::hypot(slope.x, slope.y);
    }
}

size_t Land::cell_of(MapPoint point) const {
    const auto column = size_t(std::clamp(point.x / cell_m, 0.0, cells.width - 1.0));
    return size_t(std::clamp(point.z / cell_m, 0.0, cells.height - 1.0)) * size_t(cells.width) + column;
}

MapPoint Land::centre_of(size_t cell) const {
    const size_t row = cell / size_t(cells.width), column = cell % size_t(cells.width);
    return MapPoint{double(column) + 0.5, double(row) + 0.5} * cell_m;
}

hg::Vec2 Land::slope_at(MapPoint point) const {
    const auto rise = [&](MapPoint step) {
        return (map.ground_height(point + step) - map.ground_height(point - step)) / cell_m;
    };
    return {rise({cell_m / 2, 0}), rise({0, cell_m / 2})};
}

hg::Rotation Land::stance(MapPoint point, float yaw) const {
    const hg::Vec2 slope = slope_at(point);
    const hg::Rotation turn = hg::Rotation::from_yaw(yaw);
    const float x = -slope.y / 2, z = slope.x / 2, w = 1 / std::hypot(x, 1.0f, z); // A small lean, after the turn.
    return {w * (x * turn.w - z * turn.y), w * turn.y, w * (x * turn.y + z * turn.w), w * turn.w};
}

std::array<size_t, 8> Land::neighbours(size_t cell) const {
    std::array<size_t, 8> around{};
    for (size_t i = 0; i < around.size(); ++i) around[i] = cell_of(centre_of(cell) + ahead(0.785f * float(i)) * cell_m);
    return around;
}

/// Dijkstra's algorithm, outwards from the goal. The sea is only very dear, so a goal in it leads to the shore.
Route Land::route_to(MapPoint goal) const {
    Route costs(slopes_.size(), INFINITY);
    using Step = std::pair<float, size_t>;
    std::priority_queue<Step, std::vector<Step>, std::greater<>> open;
    open.emplace(costs[cell_of(goal)] = 0, cell_of(goal));
    while (!open.empty()) {
        const auto [cost, cell] = open.top();
        open.pop();
        if (cost > costs[cell]) continue;
        const float effort = 1 + std::min(40 * std::max(slopes_[cell] - steep / 2, 0.0f), 400.0f);
        for (const size_t next : neighbours(cell)) {
            const float total = cost + effort * float(distance(centre_of(cell), centre_of(next)));
            if (total < costs[next]) open.emplace(costs[next] = total, next);
        }
    }
    return costs;
}

MapPoint Land::next_step(MapPoint from, MapPoint goal, const Route& route) const {
    const int steps = int(distance(from, goal) / cell_m);
    int step = 1;
    while (step < steps && slopes_[cell_of(from + (goal - from) * (double(step) / steps))] < steep) ++step;
    if (step >= steps) return goal;
    return centre_of(std::ranges::min(neighbours(cell_of(from)), {}, [&](size_t cell) { return route[cell]; }));
}

} // namespace skirmish
