#include "api/import/document/tour.h"

#include <algorithm>

namespace hg::document {

Camera tour_camera(std::span<const TourStop> stops, double time_s) {
    const auto next = size_t(std::ranges::upper_bound(stops, time_s, {}, &TourStop::time_s) - stops.begin());
    if (next == 0 || next == stops.size()) return stops[next == 0 ? 0 : next - 1].camera;
    const double span_s = stops[next].time_s - stops[next - 1].time_s, t = (time_s - stops[next - 1].time_s) / span_s;

    const auto blend = [&](const auto& value) {
        const auto at = [&](size_t stop) { return double(value(stops[stop].camera)); };
        const auto slope = [&](size_t stop) {
            if (stop == 0 || stop + 1 == stops.size()) return 0.0;

            // Fritsch and Carlson's limit keeps the camera between its stops, and so out of the ground below them.
            const double before = (at(stop) - at(stop - 1)) / (stops[stop].time_s - stops[stop - 1].time_s);
            const double after = (at(stop + 1) - at(stop)) / (stops[stop + 1].time_s - stops[stop].time_s);
            return before * after <= 0 ? 0 : 2 * before * after / (before + after) * span_s;
        };
        const double from = at(next - 1), rise = at(next) - from;
        return from + t * t * (3 - 2 * t) * rise + t * (1 - t) * ((1 - t) * slope(next - 1) - t * slope(next));
    };
    const auto position = [&](Position Camera::* member) {
        return Position{blend([=](const Camera& camera) { return (camera.*member).x; }),
                        blend([=](const Camera& camera) { return (camera.*member).y; }),
                        blend([=](const Camera& camera) { return (camera.*member).z; })};
    };
    return {.eye = position(&Camera::eye),
            .target = position(&Camera::target),
            .fov_y = float(blend([](const Camera& camera) { return camera.fov_y; }))};
}

} // namespace hg::document
