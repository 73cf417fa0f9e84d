#include "api/import/battle/forces.h"

#include "procgen/field.h"
#include "procgen/random.h"

namespace hg::stages::battle {
namespace {

namespace theatre = procgen::theatre;
using procgen::ramp, procgen::Random;

constexpr float building_m = 16, slewing_s = 1.6f, sinking_s = 5, cooling_s = 36;
constexpr float sootiest = 0.3f;

Random dice_of(size_t unit, int64_t life) {
    return Random(procgen::hash(uint32_t(unit), uint32_t(life)));
}

vec2 circuit_point(const Circuit& circuit, double along_m) {
    const float half_m = glm::length(circuit.half_straight_m), laps = float(glm::fract(along_m / circuit.length_m()));
    const float on_side_m = glm::fract(2 * laps) * circuit.length_m() / 2;
    const vec2 ahead = circuit.half_straight_m / (laps < 0.5f ? half_m : -half_m);
    const vec2 bend = procgen::direction(std::max(on_side_m - 2 * half_m, 0.0f) / circuit.radius_m);
    return theatre::on_map(circuit.centre + ahead * std::min(on_side_m - half_m, half_m) +
                           (vec2(ahead.y, -ahead.x) * bend.x + ahead * bend.y) *
                               (circuit.radius_m + circuit.outside_m));
}

Pose circling(const Circuit& circuit, double time_s) {
    constexpr float look_s = 1.5f;
    const auto point = [&](float later_s) {
        return circuit_point(circuit, circuit.lead_m + circuit.speed_mps * (time_s + later_s));
    };
    const vec2 here = point(0), before = here - point(-look_s), after = point(look_s) - here, way = before + after;
    Pose pose{.position_m = {here.x, circuit.altitude_m, here.y}, .yaw = std::atan2(way.x, way.y)};
    const float swerve_mps2 = glm::dot(after - before, glm::normalize(vec2(-way.y, way.x))) / (look_s * look_s);
    pose.rotation = yaw_rotation(pose.yaw) * glm::angleAxis(0.75f * std::atan(swerve_mps2 / 9.8f), vec3(0, 0, 1));
    return pose;
}

} // namespace

bool is_ship(UnitKind kind) {
    return kind == UnitKind::Frigate || kind == UnitKind::Battleship;
}

bool walks(UnitKind kind) {
    return kind == UnitKind::Walker || kind == UnitKind::Giant;
}

bool has_bars(UnitKind kind) {
    return kind == UnitKind::HeavyTank || kind >= UnitKind::Giant;
}

bool flies(UnitKind kind) {
    return kind == UnitKind::Aircraft || kind == UnitKind::Bomber;
}

Fate Forces::fate(size_t unit, double time_s) const {
    const auto& march = std::get<March>(units_[unit].orders);
    const float gate_m = march.route->length_m();
    const auto life = int64_t(std::floor((march.lead_m + march_speed_mps * time_s) / march.length_m()));
    const double starts_s = (double(life) * march.length_m() - march.lead_m) / march_speed_mps;
    const double safe_s = (gate_m - 600) / march_speed_mps;
    if (time_s < starts_s + safe_s) return {life, std::numeric_limits<double>::infinity()};
    if (march.falls_at_m) return {life, starts_s + (gate_m - *march.falls_at_m) / march_speed_mps};

    const float front_m = march.sector->front_m(march.aside_m, starts_s + (gate_m - 70) / march_speed_mps);
    const float luck = dice_of(unit, life).unit();
    const float short_m = units_[unit].kind == UnitKind::Giant ? 30 + 15 * luck : 16 + 115 * std::pow(luck, 2.6f);
    return {life, starts_s + (gate_m - home_side(units_[unit].team) * front_m - short_m) / march_speed_mps};
}

void Forces::stand(Pose& pose, vec2 xz_m, bool leans) const {
    pose.position_m = {xz_m.x, ground_.height_at(xz_m), xz_m.y};
    pose.rotation = yaw_rotation(pose.yaw);
    if (!leans) return;
    const auto rise = [&](vec2 half_cell) {
        const auto height_m = [&](vec2 cells) {
            return procgen::bilinear(cells, [&](int x, int y) { return ground_.heights_m.clamped(x, y); });
        };
        return height_m(xz_m / float(ground_.cell_m) + half_cell) - height_m(xz_m / float(ground_.cell_m) - half_cell);
    };
    const vec2 slope = vec2(rise({0.5f, 0}), rise({0, 0.5f})) / float(ground_.cell_m);
    pose.rotation = glm::normalize(quat(2, -slope.y, 0, slope.x)) * pose.rotation;
}

Pose Forces::marching(size_t unit, const March& march, double time_s) const {
    const Fate end = fate(unit, time_s);
    const float gate_m = march.route->length_m();
    const auto left_s = float(end.falls_s - time_s);
    const auto travel_m = [&](double at_s) {
        return float(march.lead_m + march_speed_mps * at_s - double(end.life) * march.length_m());
    };
    const float marched_m = travel_m(std::min(time_s, end.falls_s)), side = home_side(units_[unit].team);

    // Under fire the files surge and lag. A unit that is hit slews out of its file, which keeps the way clear.
    Random dice = dice_of(unit, end.life);
    const float luck = dice.unit(), rhythm = dice.angle(), veer = dice.chance(0.5f) ? 1 : -1,
                spin = dice.between(0.15f, 0.45f);
    const bool is_giant = units_[unit].kind == UnitKind::Giant,
               is_worn_down = (dice.chance(0.1f) && !march.falls_at_m) || is_giant;
    const float slewed = ramp(slewing_s, 0, left_s), loose = is_giant ? 0 : ramp(560, 220, gate_m - marched_m);
    const float stray = march.falls_at_m ? 0 : 1;
    const auto point = [&](float back_m) {
        const float weave_m = glm::mix((0.4f + 1.3f * loose * stray) * std::sin(back_m / 9 + rhythm),
                                       0.5f * theatre::file_spacing_m * veer * stray, slewed);
        return march.route->file_point(back_m, march.aside_m + weave_m);
    };
    const float back_m = gate_m - marched_m +
                         stray * ramp(300, 150, gate_m - marched_m) *
                             (7 * std::sin(march.aside_m * march.aside_m) + 1.5f * std::sin(rhythm));
    const vec2 plan = point(back_m), here = theatre::on_map(plan);

    const float dying = is_giant       ? 0.9f * std::pow(ramp(18, 0, left_s), 3.0f)
                        : is_worn_down ? 0.9f * (1 - left_s / (8 + 14 * glm::fract(37 * luck)))
                                       : 0;
    Pose pose{.yaw = theatre::yaw_of(point(back_m - 2) - plan) + side * veer * spin * slewed,
              .built = std::min(marched_m / building_m, 1.0f),
              .damage = std::max(
                  dying, has_bars(units_[unit].kind) ? 0 : sootiest * loose * (0.15f + 0.85f * glm::fract(91 * luck))),
              .is_wreck = left_s <= 0,
              .life = end.life,
              .back_m = back_m};
    stand(pose, here, !walks(units_[unit].kind));
    if (!pose.is_wreck) return pose;

    pose.damage = 1 - 0.3f * ramp(0, -cooling_s, left_s);
    const float lies_s = std::min(wreck_s + left_s, (march.length_m() - travel_m(time_s)) / march_speed_mps);
    pose.rotation *= glm::angleAxis(0.45f * spin * ramp(0, -0.6f, left_s), vec3(0.6f, 0, 0.8f * veer));
    pose.position_m.y -= 0.2f * ramp(0, -0.6f, left_s) + (is_giant ? 45.0f : 7.0f) * ramp(sinking_s, 0, lies_s);
    return pose;
}

Pose Forces::pose(size_t unit, double time_s) const {
    const auto& orders = units_[unit].orders;
    if (const auto* march = std::get_if<March>(&orders)) return marching(unit, *march, time_s);
    if (const auto* circuit = std::get_if<Circuit>(&orders)) return circling(*circuit, time_s);
    const auto& post = std::get<Post>(orders);
    Pose pose{.yaw = post.yaw,
              .built = post.state == Post::HalfBuilt ? dice_of(unit, 0).between(0.3f, 0.7f) : 1,
              .is_wreck = post.state == Post::Wrecked};
    stand(pose, theatre::on_map(post.point), units_[unit].kind < UnitKind::Factory);
    return pose;
}

} // namespace hg::stages::battle
