#include "world/sea/sea.h"

#include "world/sea/sea.layout.h"

namespace hg::world {
namespace {

// A hull bridges waves shorter than itself, rounded down to a multiple of this at life size.
constexpr float shortest_rocking_wave_m = 12;

dvec2 to_right(dvec2 heading) {
    return {heading.y, -heading.x};
}

bool contains(const PondDesc& pond, dvec2 point_m) {
    const dvec2 offset = point_m - dvec2(pond.centre.x, pond.centre.z), along = heading_of(pond.yaw);
    const dvec2 local = 2.0 * glm::abs(dvec2(glm::dot(offset, to_right(along)), glm::dot(offset, along))) /
                        dvec2(pond.size_m.x, pond.size_m.y);
    return (pond.is_round ? glm::length(local) : std::max(local.x, local.y)) <= 1;
}

} // namespace

dvec2 swell_axis(int layer) {
    return {std::cos(glsl::swell_turn), std::sin(layer == 0 ? glsl::swell_turn : -glsl::swell_turn)};
}

Sea::Sea(Textures& textures, const content::Map& map, const content::Heightfield& ground)
    : map_(map), ground_(ground), swell_(make_swell(wind_.speed_mps, wind_.yaw)) {
    if (!map.water) return;
    for (const content::Ripples& ripples : map.water->ripples)
        ripple_textures_.push_back(textures.add_data(ripples.normal));
}

void Sea::set_wind(const SeaWind& wind) {
    wind_ = wind;
    swell_ = make_swell(wind.speed_mps, wind.yaw);
    ++wind_revision_;
}

float Sea::wave_height_m() const {
    return significant_height_m(wind_.speed_mps) * map_.detail_scale;
}

float Sea::height_m(const FrozenWaves& waves, dvec2 point_m) const {
    float pond_m = -infinity;
    for (const auto& [slot, pond] : ponds_) {
        if (contains(pond, point_m)) pond_m = std::max(pond_m, pond.level_m);
    }
    if (pond_m > (map_.water ? map_.water->level_m : -infinity)) return pond_m;
    if (!map_.water) return std::numeric_limits<float>::quiet_NaN();
    if (map_.water->opaque || wave_height_m() == 0) return map_.water->level_m;

    float swell_m = 0;
    for (int layer = 0; layer < 2; ++layer) {
        const dvec2 axis = swell_axis(layer), life_m = point_m / double(map_.detail_scale);
        swell_m += waves.height_m({glm::dot(life_m, axis), -glm::dot(life_m, to_right(axis))});
    }
    const auto offshore_m = float(glm::distance(point_m, glm::clamp(point_m, dvec2(0), ground_.size_m())));
    const float depth_m = map_.water->level_m - ground_.height_at(point_m) + glsl::offshore_fall * offshore_m;
    const float share = glm::smoothstep(0.0f, glsl::swell_depth_in_heights * wave_height_m(), depth_m);
    return map_.water->level_m + swell_m * glsl::swell_layer_share * map_.detail_scale * share;
}

std::vector<float> Sea::heights_m(double time_s, std::span<const MapPoint> points) const {
    const FrozenWaves waves(swell_, time_s, 1);
    std::vector<float> heights;
    for (const MapPoint& point : points) heights.push_back(height_m(waves, {point.x, point.z}));
    return heights;
}

std::vector<Sea::Pose> Sea::float_ships(double time_s, std::span<const Ship> ships) const {
    std::map<float, FrozenWaves> waves_by_length;
    std::vector<Pose> poses;
    for (const Ship& ship : ships) {
        const float steps = std::max(std::floor(ship.length_m / map_.detail_scale / shortest_rocking_wave_m), 1.0f);
        const FrozenWaves& waves =
            waves_by_length.try_emplace(steps, swell_, time_s, steps * shortest_rocking_wave_m).first->second;
        const dvec2 centre(ship.point.x, ship.point.z), ahead = heading_of(ship.yaw);
        const float keel_m = 0.6f * ship.length_m;
        const auto at = [&](dvec2 direction, float span_m) {
            const dvec2 point = centre + direction * (span_m / 2.0);
            const float water_m = height_m(waves, point);
            return std::isnan(water_m) ? ground_.height_at(point) : water_m;
        };
        const float bow = at(ahead, keel_m), stern = at(-ahead, keel_m);
        const float left = at(to_right(ahead), ship.beam_m), right = at(-to_right(ahead), ship.beam_m);
        const quat pitch = glm::angleAxis(std::atan2(stern - bow, keel_m), vec3(1, 0, 0));
        const quat roll = glm::angleAxis(std::atan2(left - right, ship.beam_m), vec3(0, 0, 1));
        poses.push_back(
            {{centre.x, (bow + stern + left + right) / 4, centre.y}, yaw_rotation(ship.yaw) * pitch * roll});
    }
    return poses;
}

void Sea::extend_wakes(double time_s, std::span<const Ship> ships) {
    constexpr double mark_interval_s = 1, fastest_lengths_per_s = 10;
    for (const Ship& ship : ships) {
        Wake& wake = wakes_[uint64_t(ship.unit.generation) << 32 | ship.unit.index];
        wake.length_m = ship.length_m;
        wake.beam_m = ship.beam_m;
        wake.ship_m = {ship.point.x, ship.point.z};
        std::deque<Wake::Mark>& marks = wake.marks;
        Wake::Mark mark{dvec2(ship.point.x, ship.point.z) + heading_of(ship.yaw) * (ship.length_m / 2.0), time_s, 0};
        while (!marks.empty() && marks.back().time_s >= time_s) marks.pop_back();
        if (marks.size() > 1 && marks.back().time_s - marks[marks.size() - 2].time_s < mark_interval_s)
            marks.pop_back();
        if (!marks.empty()) {
            const double step_m = glm::distance(mark.bow_m, marks.back().bow_m);
            mark.sailed_m = marks.back().sailed_m + step_m;
            if (step_m > fastest_lengths_per_s * ship.length_m * (time_s - marks.back().time_s)) marks.clear();
        }
        marks.push_back(mark);
        while (marks.size() > 1 && marks[1].time_s < time_s - Wake::lifetime_s) marks.pop_front();
    }
    std::erase_if(wakes_,
                  [&](const auto& entry) { return entry.second.marks.back().time_s < time_s - Wake::lifetime_s; });
}

PondId Sea::add_pond(const PondDesc& pond) {
    if (ponds_.size() == max_ponds) fail("too many ponds: the limit is {}", max_ponds);
    const PondId id = pond_slots_.add();
    ponds_[id.index] = pond;
    return id;
}

void Sea::remove_pond(PondId pond) {
    const uint32_t index = pond_slots_.index(pond);
    ponds_.erase(index);
    pond_slots_.remove(index);
}

} // namespace hg::world
