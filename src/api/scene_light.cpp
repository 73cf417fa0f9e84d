#include "api/convert.h"
#include "api/state.h"
#include "core/error.h"

namespace hg {
namespace {

constexpr int max_lut_size = 256;

void check_weather(const Weather& weather) {
    if (!(weather.cloud_cover >= 0 && weather.cloud_cover <= 1))
        fail("the cloud cover must be from 0 to 1, not {}", weather.cloud_cover);
    if (!(weather.haze >= 0 && weather.haze <= 100)) fail("the haze must be from 0 to 100, not {}", weather.haze);
    api::require_finite("the wind", {weather.wind_mps.x, weather.wind_mps.y});
}

void check_grade(const ColorLut& lut) {
    if (lut.size < 2 || lut.size > max_lut_size)
        fail("a grade's size must be from 2 to {}, not {}", max_lut_size, lut.size);
    const int count = lut.size * lut.size * lut.size;
    if (lut.values.size() != size_t(count))
        fail("a grade of size {} needs {} values, not {}", lut.size, count, lut.values.size());
    for (const Vec3& value : lut.values) api::require_finite("a grade's values", {value.x, value.y, value.z});
}

} // namespace

void Scene::set_daylight(const Daylight& daylight) {
    api::require_finite("the hour", {daylight.hour.value_or(0)});
    if (const std::optional<PlainLight>& plain = daylight.plain)
        api::require_positive("the length of the sun's direction", glm::length(api::to_glm(plain->toward_sun)));
    check_weather(daylight.weather);
    if (daylight.grade && daylight.grade != state_->world.daylight.grade) check_grade(*daylight.grade);
    state_->world.daylight = daylight;
}

} // namespace hg
