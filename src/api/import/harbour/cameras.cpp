#include "api/import/harbour/cameras.h"

#include "core/math.h"

#include <array>

namespace hg::stages::harbour {
namespace {

constexpr double tour_s = 24;

struct Framing {
    const char* name;
    dvec3 target_m;
    dvec3 orbit; ///< Distance in metres, and heading and pitch in degrees.
};

constexpr std::array<Framing, 4> framings{{
    {"street", {1240, 16, 1490}, {150, -26, 8}},
    {"battle", {1290, 6, 1520}, {350, -22, 27}},
    {"strategic", {1290, 10, 1480}, {1150, -14, 32}},
    {"overview", {1280, 0, 1370}, {2900, -6, 42}},
}};

/// A picture narrower than 16:9 sees more above and below, and so loses nothing at its sides.
Camera camera_of(dvec3 target_m, dvec3 orbit, Size picture) {
    Camera camera = Camera::orbit({target_m.x, target_m.y, target_m.z}, orbit.x, float(glm::radians(orbit.y)),
                                  float(glm::radians(orbit.z)));
    const float narrowness = 16.0f / 9 * float(picture.height) / float(picture.width);
    camera.fov_y = 2 * std::atan(std::tan(camera.fov_y / 2) * std::max(narrowness, 1.0f));
    return camera;
}

/// A Bézier curve with the framings as its controls, on which the distance grows by even factors. It goes out in
/// `tour_s`, and back in as long.
Camera tour(Size picture, double time_s) {
    const double t = 0.5 - 0.5 * std::cos(pi * time_s / tour_s), s = 1 - t;
    const std::array weights{s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t};
    dvec3 target_m(0), orbit(0);
    for (size_t i = 0; i < framings.size(); ++i) {
        target_m += weights[i] * framings[i].target_m;
        orbit += weights[i] * dvec3(std::log(framings[i].orbit.x), framings[i].orbit.y, framings[i].orbit.z);
    }
    return camera_of(target_m, {std::exp(orbit.x), orbit.y, orbit.z}, picture);
}

} // namespace

void set_cameras(Stage& stage) {
    for (const Framing& framing : framings)
        stage.set_camera({framing.name, [&framing](Size picture, double) {
                              return camera_of(framing.target_m, framing.orbit, picture);
                          }});
    stage.set_camera({"tour", tour});
    stage.tour_s = tour_s;
}

} // namespace hg::stages::harbour
