#include "apps/viewer/sketch.h"

#include <glm/glm.hpp>

#include <algorithm>

namespace hg::viewer {
namespace {

using glm::vec3;

// In sRGB.
const vec3 sky(150, 178, 204), deep(36, 84, 112), shallow(62, 150, 156), grass(124, 138, 72), rock(140, 134, 124);

vec3 color_along(const Scene& scene, const Ray& ray) {
    const std::optional<float> sea_m = scene.map().water_level_m();
    const std::optional<Position> hit = scene.cast_ray(ray);
    if (!hit) return sea_m && ray.direction.y < 0 ? deep : sky;

    const float step_m = 4 * scene.map().detail_scale();
    const auto height_m = float(hit->y);
    if (sea_m && height_m < *sea_m) return glm::mix(shallow, deep, std::min((*sea_m - height_m) / (3 * step_m), 1.0f));
    const vec3 normal = glm::normalize(vec3(height_m - scene.ground_height({hit->x + step_m, hit->z}), step_m,
                                            height_m - scene.ground_height({hit->x, hit->z + step_m})));
    const float sun = std::max(glm::dot(normal, vec3(0.5f, 0.7f, 0.5f)), 0.0f);
    return glm::mix(rock, grass, glm::smoothstep(0.7f, 0.9f, normal.y)) * (0.5f + 0.7f * sun);
}

} // namespace

Picture sketch_ground(const Scene& scene, const Camera& camera, Size size) {
    Picture picture{.size = size};
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const vec3 color = color_along(scene, camera.ray({float(x) + 0.5f, float(y) + 0.5f}, size));
            picture.rgba.insert(picture.rgba.end(), {uint8_t(color.r), uint8_t(color.g), uint8_t(color.b), 255});
        }
    }
    return picture;
}

} // namespace hg::viewer
