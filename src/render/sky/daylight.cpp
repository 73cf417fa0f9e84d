// Exposure follows from the sun's height alone, never from the picture, so a frame needs no history.
#include "render/sky/daylight.h"

#include "core/color.h"
#include "world/fixed_point.h"

namespace hg::render {
namespace {

using glsl::lowest_light_height;

constexpr float default_hour = 15.2f;

// The sine of the sun's height at noon, and the angle by which it then still stands east of south. Cameras mostly look
// north, and a sun right behind them would hide every shadow.
constexpr float noon_height = 0.6f, noon_lag = 0.65f;

// The sine of the height at which the sun hands its shadows to the moon. Both are dark there.
constexpr float handover_height = -0.1f;

constexpr float haze_at_far_edge = 0.16f;
constexpr double cloud_repeat_m = 2400;
const vec3 ground_albedo(0.15f, 0.135f, 0.1f);

/// The exposed light at one height of the sun.
struct Mood {
    float height;
    vec3 direct;
    vec3 above;
    float dome_level;
    vec3 cloud;
};

const std::array<Mood, 8> moods = {{
    {-0.3f, {0.74f, 1.28f, 2.35f}, {0.15f, 0.28f, 0.64f}, 0.026f, {0.075f, 0.135f, 0.27f}},
    {-0.2f, {0.62f, 1.06f, 1.9f}, {0.18f, 0.3f, 0.64f}, 0.045f, {0.1f, 0.115f, 0.19f}},
    {handover_height, {0, 0, 0}, {0.33f, 0.36f, 0.62f}, 0.13f, {0.5f, 0.26f, 0.28f}},
    {0, {3.6f, 1.55f, 0.55f}, {0.44f, 0.52f, 0.86f}, 0.18f, {1.5f, 0.68f, 0.42f}},
    {0.12f, {5.2f, 3.3f, 1.65f}, {0.42f, 0.58f, 1.1f}, 0.26f, {1.8f, 1.05f, 0.6f}},
    {0.27f, {4.5f, 3.4f, 2.05f}, {0.36f, 0.5f, 0.9f}, 0.3f, {1.9f, 1.6f, 1.25f}},
    {0.5f, {3.3f, 2.8f, 2.05f}, {0.24f, 0.365f, 0.73f}, 0.32f, {1.9f, 1.8f, 1.65f}},
    {0.8f, {2.2f, 1.98f, 1.56f}, {0.23f, 0.355f, 0.7f}, 0.33f, {1.9f, 1.87f, 1.8f}},
}};

Mood mood_at(float height) {
    const auto next = std::ranges::lower_bound(moods.begin() + 1, moods.end() - 1, height, {}, &Mood::height);
    const Mood &low = next[-1], &high = *next;
    const float share = glm::clamp((height - low.height) / (high.height - low.height), 0.0f, 1.0f);
    return {height, glm::mix(low.direct, high.direct, share), glm::mix(low.above, high.above, share),
            glm::mix(low.dome_level, high.dome_level, share), glm::mix(low.cloud, high.cloud, share)};
}

/// The author's hues, exposed nearly like the mood: ground under a strong light is painted dark, and needs some of that
/// strength. Games add much ambient light or none, so its share is bounded.
Mood with_map_light(Mood mood, const content::MapLight& light) {
    const auto hue = [](vec3 color, vec3 usual, float trust) {
        const vec3 base = usual / luminance(usual);
        return luminance(color) > 1e-4f ? glm::mix(base, color / luminance(color), trust) : base;
    };
    const float own_total = luminance(light.ambient + light.sun * light.toward_sun.y);
    const float total = luminance(mood.above + mood.direct * mood.height) *
                        glm::clamp(std::sqrt(std::max(own_total, 0.0f)), 1.1f, 1.3f);
    const float share = glm::clamp(luminance(light.ambient) / std::max(own_total, 1e-4f), 0.24f, 0.28f);
    mood.above = hue(light.ambient, mood.above + 0.025f * mood.direct, 0.12f) * total * share;
    mood.direct = hue(light.sun, mood.direct, 0.3f) * total * (1 - share) / mood.height;
    return mood;
}

vec3 sun_at(float hour) {
    const float angle = (hour - 6) * pi / 12, rise = std::sin(angle);
    const float height = noon_height * rise * (1.15f - 0.15f * rise * rise), level = std::sqrt(1 - height * height);
    const float bearing = angle - noon_lag * std::pow(std::max(rise, 0.0f), 4.0f);
    return {level * std::cos(bearing), height, level * std::sin(bearing)};
}

/// The same bearing, at a height within those sines.
vec3 raised(vec3 direction, float least_height, float most_height = 1) {
    const float height = glm::clamp(direction.y, least_height, most_height);
    if (height == direction.y) return direction;
    const vec2 level = glm::normalize(vec2(direction.x + 1e-6f, direction.z)) * std::sqrt(1 - height * height);
    return {level.x, height, level.y};
}

glsl::Sky plain_sky(const PlainLight& light) {
    const auto exposed = [&](Color color) { return vec3(color.r, color.g, color.b) * light.exposure; };
    return {.toward_sun = glm::normalize(vec3(light.toward_sun.x, light.toward_sun.y, light.toward_sun.z)),
            .sun = exposed(light.sun),
            .above = exposed(light.sky),
            .below = exposed(light.ground),
            .horizon = exposed(light.background)};
}

/// Shadows fade at map zoom, where they would hide the map and show their repeat, and under a low sun, which they dull.
glsl::Clouds describe_clouds(const world::World& world, const Viewpoint& viewpoint, double time_s, const Mood& mood) {
    const Weather& weather = world.daylight.weather;
    const double scale = world.map->detail_scale, repeat_m = cloud_repeat_m * scale;
    const dvec3 origin = world::from_fixed(world::to_fixed(viewpoint.eye));
    const dvec2 drift_m = dvec2(weather.wind_mps.x, weather.wind_mps.y) * scale * time_s;
    const float strength = 0.44f * glm::smoothstep(-0.15f, 0.4f, std::abs(mood.height));
    const bool casts = weather.cloud_cover > 0 && viewpoint.pixel_m.y > 0;
    return {.cover = weather.cloud_cover,
            .offset = glm::fract((dvec2(origin.x, origin.z) - drift_m) / repeat_m),
            .scale = float(1 / repeat_m),
            .shadow = casts ? strength * float(1 - glm::smoothstep(0.4, 3.6, viewpoint.focus_m / repeat_m)) : 0,
            .lit = mood.cloud,
            .shaded = mood.dome_level * glm::mix(vec3(0.6f, 1.1f, 2.5f), vec3(1.15f, 1.35f, 1.85f),
                                                 glm::smoothstep(-0.2f, 0.0f, mood.height)) +
                      0.1f * mood.cloud};
}

} // namespace

SkyDescription describe_sky(const world::World& world, const Viewpoint& viewpoint, double time_s) {
    const Daylight& daylight = world.daylight;
    if (daylight.plain) return {.sky = plain_sky(*daylight.plain)};

    const bool has_own = world.map->light && !daylight.hour;
    const vec3 sun = has_own ? raised(world.map->light->toward_sun, lowest_light_height, noon_height)
                             : sun_at(daylight.hour.value_or(default_hour));
    // A moon beside the usual view lights roofs and water, and leaves the walls that face the camera to their lamps.
    const vec3 moon = glm::normalize(vec3(0.3f - sun.x, 0.26f - 0.3f * sun.y, 0.05f));
    const vec3 disc = sun.y < handover_height ? moon : sun, light = raised(disc, lowest_light_height);

    Mood mood = has_own ? with_map_light(mood_at(sun.y), *world.map->light) : mood_at(sun.y);
    const float overcast = glm::smoothstep(0.5f, 1.0f, daylight.weather.cloud_cover);
    mood.above = glm::mix(mood.above, vec3(luminance(mood.above + 0.4f * mood.direct * light.y)), 0.8f * overcast);
    mood.direct *= 1 - 0.6f * overcast;
    const vec3 below = ground_albedo * (mood.above + mood.direct * light.y);

    // The sky reddens while the sun still lights the land.
    const vec3 sinking_sun = glm::normalize(sun - vec3(0, 0.08f * (1 - glm::smoothstep(0.1f, 0.3f, sun.y)), 0));

    // The air is as thick as the view is deep, and begins part of the way to the target, so it thins at map zoom.
    const double far_edge_m = std::max(2.5 * viewpoint.focus_m, 1400.0 * world.map->detail_scale);
    const bool is_hazy = viewpoint.pixel_m.y > 0;
    return {
        .sky = {.toward_sun = light,
                .night = 1 - glm::smoothstep(-0.12f, 0.08f, sun.y),
                .sun = mood.direct,
                .above = mood.above,
                .below = below,
                .horizon = mood.dome_level * vec3(1.9f, 2.4f, 3.1f),
                .haze_per_m = is_hazy ? float(haze_at_far_edge * daylight.weather.haze / far_edge_m) : 0,
                .haze_start_m = float(0.85 * viewpoint.focus_m),
                .toward_disc = disc,
                .stars = 1 - glm::smoothstep(-0.25f, handover_height, sun.y),
                .clouds = describe_clouds(world, viewpoint, time_s, mood)},
        .dome = {.toward_sun = raised(sinking_sun, -0.03f),
                 .toward_moon = moon,
                 .toward_disc = disc,
                 .toward_light = light,
                 .moon_share = 1 - glm::smoothstep(-0.25f, -0.03f, sun.y),
                 .overcast = overcast,
                 .level = mood.dome_level,
                 .above = mood.above,
                 .below = below},
    };
}

vec2 wind_sway(const Weather& weather) {
    constexpr float full_sway_mps = 10;
    const vec2 wind_mps(weather.wind_mps.x, weather.wind_mps.y);
    return wind_mps / std::max(glm::length(wind_mps), full_sway_mps);
}

} // namespace hg::render
