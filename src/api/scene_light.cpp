#include "api/convert.h"
#include "api/state.h"
#include "core/error.h"

namespace hg {
namespace {

constexpr int max_lut_size = 256;

void check_weather(const Weather& weather) {
    api::require_within("the cloud cover", weather.cloud_cover, 0, 1);
    api::require_within("the haze", weather.haze, 0, 100);
    api::require_finite("the wind", {weather.wind_mps.x, weather.wind_mps.y});
}

void check_grade(const ColorLut& lut) {
    api::require_within("a grade's size", lut.size, 2, max_lut_size);
    const int count = lut.size * lut.size * lut.size;
    if (lut.values.size() != size_t(count))
        fail("a grade of size {} needs {} values, not {}", lut.size, count, lut.values.size());
    for (const Vec3& value : lut.values) api::require_finite("a grade's values", {value.x, value.y, value.z});
}

} // namespace

void Scene::set_daylight(const Daylight& daylight) {
    api::require_finite("the hour", {daylight.hour.value_or(0)});
    if (const std::optional<PlainLight>& plain = daylight.plain) {
        api::require_positive("the length of the sun's direction", glm::length(to_glm(plain->toward_sun)));
        for (const Color color : {plain->sun, plain->sky, plain->ground, plain->background})
            api::require_finite("a plain light", {color.r, color.g, color.b, plain->exposure});
    }
    check_weather(daylight.weather);
    if (daylight.grade && daylight.grade != state_->world.daylight.grade) check_grade(*daylight.grade);
    state_->world.daylight = daylight;
}

} // namespace hg
