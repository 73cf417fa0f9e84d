#include "api/convert.h"
#include "render/common/viewpoint.h"

#include <highground/camera.hpp>

namespace hg {

Camera Camera::orbit(Position target, double distance_m, float heading, float pitch) {
    const dvec3 back(std::sin(heading) * std::cos(pitch), std::sin(pitch), std::cos(heading) * std::cos(pitch));
    return {.eye = to_position(to_glm(target) + back * distance_m), .target = target};
}

Camera Camera::overview(const Bounds& bounds, Size picture) {
    constexpr float pitch = 0.85f, margin = 1.04f;
    const dvec3 low = to_glm(bounds.low), high = to_glm(bounds.high), centre = (low + high) / 2.0;
    const dvec3 back(0, std::sin(pitch), std::cos(pitch)), up(0, back.z, -back.y);
    const double reach_up = std::tan(Camera().fov_y / 2) / margin,
                 reach_across = reach_up * picture.width / picture.height;

    // The top and bottom planes are each moved until they touch the bounds, which leaves no more room above than below.
    double top = -infinity, bottom = -infinity, distance_m = 1e-3;
    for (int i = 0; i < 8; ++i) {
        const dvec3 corner = glm::mix(low, high, dvec3(i & 1, i >> 1 & 1, i >> 2)) - centre;
        const double nearer = glm::dot(corner, back), above = glm::dot(corner, up);
        top = std::max(top, nearer * reach_up + above);
        bottom = std::max(bottom, nearer * reach_up - above);
        distance_m = std::max(distance_m, nearer + std::abs(corner.x) / reach_across);
    }
    distance_m = std::max(distance_m, (top + bottom) / (2 * reach_up));
    return orbit(to_position(centre + up * (top - bottom) / 2.0), distance_m, 0, pitch);
}

Camera Camera::top(const Bounds& bounds) {
    const dvec3 low = to_glm(bounds.low), size = to_glm(bounds.high) - low;
    const dvec3 foot = low + dvec3(size.x, 0, size.z) / 2.0;
    return {.eye = to_position(foot + dvec3(0, size.y + std::max(size.x, size.z) / 4, 0)),
            .target = to_position(foot),
            .orthographic_size_m = Vec2{float(size.x), float(size.z)}};
}

Ray Camera::ray(Vec2 pixel, Size picture) const {
    const render::Viewpoint viewpoint(*this, to_glm(picture));
    const dvec3 point = viewpoint.point_at(to_glm(pixel), viewpoint.focus_m);
    const dvec3 origin = orthographic_size_m ? point - viewpoint.forward * viewpoint.focus_m : viewpoint.eye;
    const vec3 direction = glm::normalize(point - origin);
    return {to_position(origin), {direction.x, direction.y, direction.z}};
}

std::optional<Vec2> Camera::project(Position position, Size picture) const {
    const render::Viewpoint viewpoint(*this, to_glm(picture));
    const dvec3 offset = to_glm(position) - viewpoint.eye;
    if (!(glm::dot(offset, viewpoint.forward) > 0)) return {};
    const glm::dvec4 screen = viewpoint.screen_from_eye * glm::dvec4(offset, 1);
    return Vec2{float(screen.x / screen.w), float(screen.y / screen.w)};
}

} // namespace hg
