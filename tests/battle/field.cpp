#include "battle/field.h"

namespace hg::test {

Field::Field(const Map& map)
    : scene(renderer().create_scene(map)), scout(scene.add_model(make_box({2, 2, 2}))),
      tank(scene.add_model(make_box({4, 3, 4}, {.team = 1}))), tower(scene.add_model(make_box({12, 40, 12}))),
      shot(small_shot(Camera::top({{0, -20, 0}, {256, 60, 256}}))) {
    scene.set_daylight({.plain = PlainLight{.toward_sun = {0.8f, 0.5f, 0}}});
    scene.set_team_color(0, {0, 0, 1});
    scene.set_team_color(1, {1, 0, 0});
    scene.set_sight(scout, {.radius_m = scout_sight_m});
    shot.settings.shadow_size = 256;
    shot.settings.shore = false;
}

UnitId Field::put(ModelId model, Position position, uint8_t team) {
    const UnitId unit = scene.add_units(model, 1).front();
    scene.submit_tick(0, {.count = 1, .ids = &unit, .positions = &position, .teams = &team});
    return unit;
}

void Field::move(UnitId unit, Position position) {
    scene.submit_tick(0, {.count = 1, .ids = &unit, .positions = &position});
}

Picture Field::still(Layer layer) {
    return renderer().render_still(scene, shot, {.layer = layer, .stats = &stats});
}

std::array<int, 3> color_at(const Picture& picture, int x, int y) {
    const size_t first = 4 * (size_t(y) * size_t(picture.size.width) + size_t(x));
    return {picture.rgba.at(first), picture.rgba.at(first + 1), picture.rgba.at(first + 2)};
}

int differing_pixels(const Picture& a, const Picture& b) {
    int count = 0;
    for (int y = 0; y < a.size.height; ++y) {
        for (int x = 0; x < a.size.width; ++x) count += color_at(a, x, y) != color_at(b, x, y);
    }
    return count;
}

} // namespace hg::test
