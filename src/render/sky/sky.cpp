#include "render/sky/sky.h"

namespace hg::render {
namespace {

constexpr float default_hour = 15.5f;
constexpr float noon_elevation = 0.95f;

// How much of the light from the far edge of an ordinary view the air replaces.
constexpr float haze_at_far_edge = 0.1f;

vec3 to_glm(Color color) {
    return {color.r, color.g, color.b};
}

glsl::Sky plain_sky(const PlainLight& light) {
    return {.toward_sun = glm::normalize(vec3(light.toward_sun.x, light.toward_sun.y, light.toward_sun.z)),
            .sun = to_glm(light.sun) * light.exposure,
            .above = to_glm(light.sky) * light.exposure,
            .below = to_glm(light.ground) * light.exposure,
            .horizon = to_glm(light.background) * light.exposure,
            .zenith = to_glm(light.background) * light.exposure};
}

vec3 sun_at(float hour) {
    const float angle = (hour - 6) * pi / 12;
    return {std::cos(angle), std::sin(angle) * std::sin(noon_elevation), std::sin(angle) * std::cos(noon_elevation)};
}

} // namespace

glsl::Sky describe_sky(const world::World& world, const Viewpoint& viewpoint) {
    const Daylight& daylight = world.daylight;
    if (daylight.plain) return plain_sky(*daylight.plain);

    const bool has_own = world.map->light && !daylight.hour;
    const vec3 toward_sun = has_own ? world.map->light->toward_sun : sun_at(daylight.hour.value_or(default_hour));
    const float day = glm::smoothstep(-0.05f, 0.2f, toward_sun.y), dim = glm::mix(0.1f, 1.0f, day);
    const double far_edge_m = std::max(4 * viewpoint.focus_m, 1500.0 * world.map->detail_scale);
    return {.toward_sun = toward_sun,
            .night = 1 - day,
            .sun = vec3(2.6f, 2.3f, 1.85f) * day,
            .haze_per_m = float(haze_at_far_edge / far_edge_m),
            .above = vec3(0.36f, 0.47f, 0.68f) * dim,
            .below = vec3(0.24f, 0.22f, 0.15f) * dim,
            .horizon = vec3(0.75f, 0.9f, 1.15f) * dim,
            .zenith = vec3(0.2f, 0.4f, 0.95f) * dim};
}

} // namespace hg::render
