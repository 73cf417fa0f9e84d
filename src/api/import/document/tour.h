#pragma once

#include <highground/scene_parts.hpp>

#include <span>

namespace hg::document {

/// On a cubic spline through the stops, which sets off and arrives at rest. There must be a stop.
Camera tour_camera(std::span<const TourStop> stops, double time_s);

} // namespace hg::document
