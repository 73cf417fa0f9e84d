#pragma once

#include <highground/stage.hpp>

namespace hg::stages {

/// On the ground, or on the sea where that is higher.
Position surface_point(const Map& map, MapPoint point);

NamedCamera fixed_camera(std::string name, const Camera& camera);

/// `overview` and `top`.
std::vector<NamedCamera> whole_map_cameras(const Bounds& bounds);

/// The cameras that every stage starts with: those two, and then the closer ones.
std::vector<NamedCamera> map_cameras(const Map& map, const Bounds& bounds);

} // namespace hg::stages
