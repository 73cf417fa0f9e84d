#include "api/import/harbour/cameras.h"

#include "core/math.h"

#include <array>

namespace hg::stages::harbour {
namespace {

using glm::dvec4;

constexpr double tour_s = 24;

struct Framing {
    const char* name;
    dvec3 target_m;
    dvec4 orbit; ///< Distance in metres, and heading, pitch and field of view in degrees.
};

// All look north-east, so that the sun comes from one side at noon and from the other in the evening.
constexpr std::array<Framing, 4> framings{{
    {"street", {1228, 15, 1512}, {90, -29, 0.5, 45}},
    {"battle", {1296, 24, 1492}, {420, -33, 21, 36}},
    {"strategic", {1315, 30, 1365}, {1130, -28, 22, 34}},
    {"overview", {1260, 0, 1420}, {2350, -27, 35, 34}},
}};

/// A picture narrower than 16:9 sees more above and below, and so loses nothing at its sides.
Camera camera_of(dvec3 target_m, dvec4 orbit, Size picture) {
    Camera camera = Camera::orbit({target_m.x, target_m.y, target_m.z}, orbit.x, float(glm::radians(orbit.y)),
                                  float(glm::radians(orbit.z)));
    const float narrowness = 16.0f / 9 * float(picture.height) / float(picture.width);
    camera.fov_y = 2 * std::atan(std::tan(float(glm::radians(orbit.w)) / 2) * std::max(narrowness, 1.0f));
    return camera;
}

/// A Bézier curve with the framings as its controls, on which the distance grows by even factors. It goes out in
/// `tour_s`, and back in as long.
Camera tour(Size picture, double time_s) {
    const double t = 0.5 - 0.5 * std::cos(pi * time_s / tour_s), s = 1 - t;
    const std::array weights{s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t};
    dvec3 target_m(0);
    dvec4 orbit(0);
    for (size_t i = 0; i < framings.size(); ++i) {
        const dvec4 own = framings[i].orbit;
        target_m += weights[i] * framings[i].target_m;
        orbit += weights[i] * dvec4(std::log(own.x), own.y, own.z, own.w);
    }
    return camera_of(target_m, {std::exp(orbit.x), orbit.y, orbit.z, orbit.w}, picture);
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
