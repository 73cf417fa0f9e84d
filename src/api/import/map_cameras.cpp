#include "api/import/map_cameras.h"

#include "content/map.h"

namespace hg::stages {
namespace {

constexpr float steepest_pitch = 1.55f;

/// A view of life-size units.
struct Framing {
    double distance_m;
    float pitch;
};

constexpr Framing street{75, 0.2f}, battle{400, 0.62f}, strategic{2800, 0.95f};

MapPoint focus_of(const Map& map, const Bounds& bounds) {
    const std::vector<Marker> markers = map.markers();
    if (markers.empty() || markers[0].kind != Marker::Kind::Start) return {bounds.high.x / 2, bounds.high.z / 2};
    return {glm::clamp(markers[0].point.x, 0.0, bounds.high.x), glm::clamp(markers[0].point.z, 0.0, bounds.high.z)};
}

/// Whether the line of sight passes over the ground, with a margin that widens towards the eye.
bool sees_target(const Map& map, const Camera& camera, double margin_m) {
    constexpr int steps = 64;
    for (int step = 1; step <= steps; ++step) {
        const double share = double(step) / steps;
        const MapPoint point{glm::mix(camera.target.x, camera.eye.x, share),
                             glm::mix(camera.target.z, camera.eye.z, share)};
        const double sight_m = glm::mix(camera.target.y, camera.eye.y, share);
        if (sight_m < surface_point(map, point).y + margin_m * share) return false;
    }
    return true;
}

/// The framing's pitch, or the least above it that clears the ground.
float clear_pitch(const Map& map, Position target, const Framing& framing, float heading) {
    for (int step = 0;; ++step) {
        const float pitch = framing.pitch + 0.03f * float(step);
        if (pitch >= steepest_pitch) return steepest_pitch;
        const Camera camera = Camera::orbit(target, framing.distance_m, heading, pitch);
        if (sees_target(map, camera, 0.12 * framing.distance_m)) return pitch;
    }
}

/// How much there is to see: about one for hills, one for a coast, and less for what lies beyond the map.
float scenery(const Map& map, const Bounds& bounds, const Camera& camera, double distance_m) {
    constexpr Size grid{8, 5};
    constexpr float share = 1.0f / (grid.width * grid.height);
    float relief = 0, wet = 0, beyond = 0;
    for (int row = 0; row < grid.height; ++row)
        for (int column = 0; column < grid.width; ++column) {
            const Ray ray = camera.ray({float(column) + 0.5f, float(row) + 0.5f}, grid);
            const double along_m = (camera.eye.y - camera.target.y) / std::max(-ray.direction.y, 1e-3f);
            const double reach_m = std::min(along_m, (4 + 3 * (column % 3)) * distance_m);
            const MapPoint point{ray.origin.x + reach_m * ray.direction.x, ray.origin.z + reach_m * ray.direction.z};
            if (point.x < 0 || point.z < 0 || point.x > bounds.high.x || point.z > bounds.high.z) {
                beyond += share;
                continue;
            }
            const double height_m = surface_point(map, point).y;
            if (height_m > map.ground_height(point)) wet += share;
            relief += share * float(std::min(std::abs(height_m - camera.target.y) / (0.06 * reach_m), 1.0));
        }
    return std::min(3 * relief, 1.0f) + std::min(6 * wet, 1.0f) * (1 - wet) - 3 * beyond;
}

/// Zero if the map's own sun is to the side of that heading. Into the sun a camera sees only shaded slopes, and away
/// from it no shadows.
float poor_light(const Map& map, float heading) {
    const std::optional<content::MapLight>& light = map.content()->light;
    if (!light) return 0;
    const float behind = std::cos(heading - std::atan2(light->toward_sun.x, light->toward_sun.z));
    return behind < 0 ? -0.7f * behind : 0.7f * behind * behind;
}

/// Faces the middle of the map, unless a hill is in the way or there is more to see to one side.
Camera close_view(const Map& map, const Bounds& bounds, Position target, const Framing& framing) {
    const dvec2 inward(bounds.high.x / 2 - target.x, bounds.high.z / 2 - target.z);
    const float best_heading =
        glm::length(inward) > framing.distance_m ? float(std::atan2(-inward.x, -inward.y)) : 0.4f;

    Camera best;
    float least_cost = infinity;
    for (int turn = -5; turn <= 6; ++turn) {
        const float detour = float(turn) * pi / 6;
        const float pitch = clear_pitch(map, target, framing, best_heading + detour);
        const Camera camera = Camera::orbit(target, framing.distance_m, best_heading + detour, pitch);
        const float cost = 4 * pitch + 0.15f * std::abs(detour) + poor_light(map, best_heading + detour) -
                           scenery(map, bounds, camera, framing.distance_m);
        if (cost >= least_cost) continue;
        least_cost = cost;
        best = camera;
    }
    return best;
}

} // namespace

Position surface_point(const Map& map, MapPoint point) {
    return {point.x, std::max(map.ground_height(point), map.water_level_m().value_or(-infinity)), point.z};
}

NamedCamera fixed_camera(std::string name, const Camera& camera) {
    return {std::move(name), [camera](Size, double) { return camera; }};
}

std::vector<NamedCamera> whole_map_cameras(const Bounds& bounds) {
    return {{"overview", [bounds](Size picture, double) { return Camera::overview(bounds, picture); }},
            fixed_camera("top", Camera::top(bounds))};
}

std::vector<NamedCamera> map_cameras(const Map& map, const Bounds& bounds) {
    const double side_m = std::max(bounds.high.x, bounds.high.z);
    const auto scaled = [&](const Framing& framing, double most_of_side) {
        return Framing{std::min(framing.distance_m * map.detail_scale(), most_of_side * side_m), framing.pitch};
    };
    const Framing near = scaled(street, 0.1), middle = scaled(battle, 0.3), far = scaled(strategic, 0.9);

    const Position ground = surface_point(map, focus_of(map, bounds));
    const Position turret_height{ground.x, ground.y + 0.05 * near.distance_m, ground.z};
    const dvec2 size_m(bounds.high.x, bounds.high.z), margin_m = glm::min(size_m / 2.0, 0.6 * middle.distance_m);
    const dvec2 inland = glm::clamp(dvec2(ground.x, ground.z), margin_m, size_m - margin_m);
    std::vector<NamedCamera> cameras = whole_map_cameras(bounds);
    cameras.push_back(fixed_camera("street", close_view(map, bounds, turret_height, near)));
    cameras.push_back(
        fixed_camera("battle", close_view(map, bounds, surface_point(map, {inland.x, inland.y}), middle)));
    cameras.push_back(
        fixed_camera("strategic", Camera::orbit(ground, far.distance_m, 0, clear_pitch(map, ground, far, 0))));
    return cameras;
}

} // namespace hg::stages
