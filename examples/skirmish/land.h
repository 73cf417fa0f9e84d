// Where units can drive. A Map never changes, so both threads may read it.
#pragma once

#include <highground/map.hpp>

#include <array>
#include <cmath>

namespace skirmish {

using hg::MapPoint;

inline MapPoint operator+(MapPoint a, MapPoint b) {
    return {a.x + b.x, a.z + b.z};
}
inline MapPoint operator-(MapPoint a, MapPoint b) {
    return {a.x - b.x, a.z - b.z};
}
inline MapPoint operator*(MapPoint a, double factor) {
    return {a.x * factor, a.z * factor};
}
inline double distance(MapPoint a, MapPoint b) {
    return std::hypot(a.x - b.x, a.z - b.z);
}
inline MapPoint under(hg::Position position) {
    return {position.x, position.z};
}
inline MapPoint ahead(float yaw) {
    return {std::sin(yaw), std::cos(yaw)};
}
inline float yaw_of(MapPoint way) {
    return float(std::atan2(way.x, way.z));
}

/// For each cell, the cost of getting from there to one goal.
using Route = std::vector<float>;

class Land {
public:
    static constexpr float cell_m = 8;

    explicit Land(hg::Map source);

    bool is_dry(MapPoint point) const { return slopes_[cell_of(point)] < sea; }
    bool is_level(MapPoint point) const { return slopes_[cell_of(point)] < 0.22f; }
    hg::Position on_ground(MapPoint point) const { return {point.x, map.ground_height(point), point.z}; }

    /// Faces that way, and leans with the slope.
    hg::Rotation stance(MapPoint point, float yaw) const;

    Route route_to(MapPoint goal) const;

    /// The goal itself if the way is clear, or else the next cell of the route.
    MapPoint next_step(MapPoint from, MapPoint goal, const Route& route) const;

    size_t cell_of(MapPoint point) const;
    MapPoint centre_of(size_t cell) const;

    hg::Map map;
    hg::Size cells;

private:
    static constexpr float steep = 0.5f, sea = 1e4f;

    hg::Vec2 slope_at(MapPoint point) const;
    std::array<size_t, 8> neighbours(size_t cell) const;

    std::vector<float> slopes_;
};

} // namespace skirmish
