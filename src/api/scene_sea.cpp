#include "api/convert.h"
#include "api/state.h"

namespace hg {

using api::require_finite, api::require_positive;

void Scene::set_sea_wind(const SeaWind& wind) {
    require_finite("the wind's yaw", {wind.yaw});
    api::require_within("the wind's speed", wind.speed_mps, 0, SeaWind::max_speed_mps, " m/s");
    state_->world.sea.set_wind(wind);
}

std::vector<float> Scene::water_heights(double time_s, std::span<const MapPoint> points) const {
    require_finite("the time of a water height", {time_s});
    for (const MapPoint& point : points) require_finite("the place of a water height", {point.x, point.z});
    return state_->world.sea.heights_m(time_s, points);
}

void Scene::sail(double time_s, std::span<const Ship> ships) {
    require_finite("a tick's time", {time_s});
    for (const Ship& ship : ships) {
        require_finite("a ship's place and yaw", {ship.point.x, ship.point.z, ship.yaw});
        require_positive("a ship's length", ship.length_m);
        require_positive("a ship's beam", ship.beam_m);
    }
    std::vector<Position> positions;
    std::vector<Rotation> rotations;
    for (const world::Sea::Pose& pose : state_->world.sea.float_ships(time_s, ships)) {
        positions.push_back(to_position(pose.position_m));
        rotations.push_back({pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w});
    }
    submit_tick(time_s, {.count = ships.size(),
                         .ids = {ships.data(), &Ship::unit},
                         .positions = positions.data(),
                         .rotations = rotations.data()});
    state_->world.sea.extend_wakes(time_s, ships);
}

PondId Scene::add_pond(const PondDesc& pond) {
    require_finite("a pond's place, yaw and level", {pond.centre.x, pond.centre.z, pond.yaw, pond.level_m});
    require_finite("a pond's colour", {pond.color.r, pond.color.g, pond.color.b});
    require_positive("a pond's width", pond.size_m.x);
    require_positive("a pond's length", pond.size_m.y);
    api::require_within("a fountain", pond.fountain, 0, 1);
    return state_->world.sea.add_pond(pond);
}

void Scene::remove_pond(PondId pond) {
    state_->world.sea.remove_pond(pond);
}

} // namespace hg
