#include "api/convert.h"
#include "api/state.h"

namespace hg {
namespace {

// Radiance is stored in halves.
constexpr float brightest = 1e4f;

constexpr float least_range_m = 1e-3f;
constexpr float greatest_range_m = 1e6f;

void check_position(Position position) {
    api::require_finite("a lamp's position", {position.x, position.y, position.z});
}

void check_direction(Vec3 direction) {
    api::require_positive("the length of a lamp's direction", glm::length(dvec3(to_glm(direction))));
}

void check_color(Color color) {
    for (const float channel : {color.r, color.g, color.b}) {
        api::require_within("a lamp's colour", channel, 0, brightest);
    }
}

void check_range(float range_m) {
    api::require_within("a lamp's range", range_m, least_range_m, greatest_range_m, " m");
}

void check_cone(const LampCone& cone) {
    check_direction(cone.direction);
    if (!(cone.inner_angle >= 0 && cone.inner_angle <= cone.outer_angle && cone.outer_angle <= pi / 2)) {
        fail("a lamp's inner and outer angles must rise from 0 to at most pi/2 radians, not {} and {}",
             cone.inner_angle, cone.outer_angle);
    }
}

} // namespace

std::vector<LampId> Scene::add_lamps(std::span<const LampDesc> lamps) {
    for (const LampDesc& lamp : lamps) {
        check_position(lamp.position);
        check_color(lamp.color);
        check_range(lamp.range_m);
        if (lamp.cone) check_cone(*lamp.cone);
        if (lamp.joint && !lamp.unit) fail("a lamp names a joint, but no unit");
    }
    return state_->world.lamps.add(lamps, state_->world.units);
}

void Scene::change_lamps(const LampChanges& changes) {
    if (changes.count > 0 && !changes.ids) fail("changes to lamps need the lamps' ids");
    for (size_t i = 0; i < changes.count; ++i) {
        if (changes.positions) check_position(changes.positions[i]);
        if (changes.directions) check_direction(changes.directions[i]);
        if (changes.colors) check_color(changes.colors[i]);
        if (changes.ranges_m) check_range(changes.ranges_m[i]);
    }
    state_->world.lamps.change(changes);
}

void Scene::remove_lamps(std::span<const LampId> lamps) {
    state_->world.lamps.remove(lamps);
}

} // namespace hg
