#include "api/import/battle/gunnery.h"

#include "procgen/field.h"
#include "procgen/random.h"

#include <algorithm>

namespace hg::stages::battle {
namespace {

using procgen::Random;

constexpr int bout_s = 6;
constexpr float traverse_s = 1, cell_m = 20;

struct Armament {
    Round round = Round::None;
    float range_m = 0;
    float reload_s = 1;
    float speed_mps = 1;
};

Armament armament_of(const Combatant& unit) {
    const bool is_slab = unit.team == 0;
    switch (unit.kind) {
    case UnitKind::Tank: return {Round::Bolt, 250, 3.4f, 190};
    case UnitKind::HeavyTank: return is_slab ? Armament{Round::Bolt, 300, 2.6f, 170} : Armament{Round::Beam, 190, 14};
    case UnitKind::Walker: return {Round::Bolt, 220, 2.4f, 220};
    case UnitKind::Artillery: return {is_slab ? Round::Shell : Round::Missile, 480, is_slab ? 14.0f : 40.0f, 120};
    case UnitKind::FlakTank: return {Round::Bolt, 240, 1.5f, 260};
    case UnitKind::RocketTank: return {Round::Missile, 270, 22, 110};
    case UnitKind::Bomber: return {Round::Missile, 330, 16, 150};
    case UnitKind::Giant: return {Round::Beam, 330, 0.5f};
    case UnitKind::Frigate: return {Round::Bolt, 520, 1.4f, 210};
    case UnitKind::Battleship: return {Round::Shell, 800, 3.1f, 170};
    case UnitKind::GunTower: return {Round::Bolt, 420, 1.1f, 230};
    default: return {};
    }
}

/// Where a shot at it is aimed.
vec3 centre_of(const Combatant& unit, const Pose& pose) {
    const float height_m = unit.kind == UnitKind::Giant             ? (unit.team == 0 ? 31.0f : 17.0f)
                           : walks(unit.kind) || is_ship(unit.kind) ? 3.8f
                                                                    : 1.6f;
    return pose.position_m + vec3(0, height_m, 0);
}

/// A giant leaves all else for another that comes within range.
void pair_giants(const std::vector<Combatant>& units, const std::vector<Pose>& poses, std::vector<int>& targets) {
    std::vector<size_t> giants;
    for (size_t unit = 0; unit < units.size(); ++unit)
        if (units[unit].kind == UnitKind::Giant && !poses[unit].is_wreck) giants.push_back(unit);
    for (const size_t own : giants)
        for (const size_t other : giants)
            if (units[own].team != units[other].team &&
                glm::distance(poses[own].position_m, poses[other].position_m) < armament_of(units[own]).range_m)
                targets[own] = int(other);
}

int64_t bout_at(double time_s) {
    return int64_t(std::floor(time_s / bout_s));
}

} // namespace

Gunnery::Gunnery(const Forces& forces, const Models& models) : forces_(forces) {
    for (size_t team = 0; team < mounts_.size(); ++team)
        for (size_t kind = 0; kind < procgen::unit_kind_count; ++kind) {
            const content::Model& model = *models[team * procgen::unit_kind_count + kind].content();
            if (model.turrets.empty()) continue;
            const auto pivot = [&](ptrdiff_t joint) { return -vec3(model.joints[size_t(joint)].joint_from_mesh[3]); };
            const ptrdiff_t muzzle =
                std::ranges::find(model.joints, procgen::muzzle_joint, &content::Joint::name) - model.joints.begin();
            mounts_[team][kind] = {pivot(model.turrets[0].yaw_joint), pivot(model.turrets[0].pitch_joint),
                                   pivot(muzzle), int(muzzle)};
        }
}

/// One unit that is whole at mid-bout stands for each cell of a grid. Gunners search outwards, ahead of themselves.
std::vector<int> Gunnery::choose_targets(int64_t bout) const {
    const std::vector<Combatant>& units = forces_.units();
    const double start_s = double(bout * bout_s);
    std::vector<Pose> poses(units.size());
    for_each_unit(units.size(), [&](size_t unit) { poses[unit] = forces_.pose(unit, start_s + bout_s / 2.0); });

    const ivec2 cells(forces_.ground().size_m() / double(cell_m));
    std::vector grids(procgen::faction_count, content::Grid<int>(cells, -1));
    for (size_t unit = 0; unit < units.size(); ++unit) {
        const vec3 at = poses[unit].position_m / cell_m;
        const ivec2 cell = glm::clamp(ivec2(at.x, at.z), ivec2(0), cells - 1);
        if (!poses[unit].is_wreck && !flies(units[unit].kind)) grids[units[unit].team].at(cell.x, cell.y) = int(unit);
    }

    std::vector<int> chosen(units.size(), -1);
    for (size_t unit = 0; unit < units.size(); ++unit) {
        const vec2 at(poses[unit].position_m.x, poses[unit].position_m.z);
        const float range_m = armament_of(units[unit]).range_m;
        if (range_m == 0 || poses[unit].back_m > range_m + 100 || units[unit].is_idle()) continue;
        const bool is_afloat = is_ship(units[unit].kind);
        const vec2 to_enemy_fleet = -home_side(units[unit].team) * procgen::theatre::coast().axis;
        const float yaw = is_afloat ? procgen::theatre::yaw_of(to_enemy_fleet) : poses[unit].yaw;
        const int probes = is_afloat || units[unit].kind == UnitKind::Giant ? 90 : 12;
        Random random(procgen::hash(uint32_t(unit), uint32_t(bout)));
        for (int probe = 0; probe < probes && chosen[unit] < 0; ++probe) {
            const float bearing = random.around(pi / 2 - yaw, is_afloat ? 0.9f : 0.42f);
            const float reach_m = range_m * glm::mix(0.3f, 1.0f, float(probe) / float(probes - 1));
            const ivec2 cell((at + procgen::direction(bearing) * reach_m) / cell_m);
            chosen[unit] = grids[1 - units[unit].team].clamped(cell.x, cell.y);
        }
    }
    pair_giants(units, poses, chosen);
    return chosen;
}

const std::vector<int>& Gunnery::targets(int64_t bout) {
    std::erase_if(bouts_, [&](const auto& entry) { return std::abs(entry.first - bout) > 3; });
    const auto [entry, is_new] = bouts_.try_emplace(bout);
    if (is_new) entry->second = choose_targets(bout);
    return entry->second;
}

Aim Gunnery::aim_at(size_t unit, const Pose& own, size_t target, const Pose& other) const {
    const Combatant& shooter = forces_.units()[unit];
    const vec3 way = glm::inverse(own.rotation) * (centre_of(forces_.units()[target], other) - own.position_m) -
                     mounts_[shooter.team][size_t(shooter.kind)].trunnion_m;
    const float lob = shooter.kind == UnitKind::Battleship ? 0.3f : 0;
    return {std::atan2(way.x, way.z), lob + std::atan2(way.y, std::hypot(way.x, way.z))};
}

void Gunnery::aim(double time_s, std::span<const Pose> poses, std::span<Aim> aims) {
    const int64_t bout = bout_at(time_s);
    const std::vector<int>&before = targets(bout - 1), &now = targets(bout);
    const float turned = procgen::ramp(0, traverse_s, float(time_s - double(bout * bout_s)));
    for_each_unit(aims.size(), [&](size_t unit) {
        const auto towards = [&](int target) {
            return target < 0 ? Aim() : aim_at(unit, poses[unit], size_t(target), poses[size_t(target)]);
        };
        aims[unit] = poses[unit].is_wreck ? Aim{0.35f * std::sin(float(unit)), -0.25f} : towards(now[unit]);
        if (turned == 1 || poses[unit].is_wreck) return;
        const Aim last = towards(before[unit]), next = aims[unit];
        aims[unit] = {last.yaw + turned * std::remainder(next.yaw - last.yaw, 2 * pi),
                      glm::mix(last.pitch, next.pitch, turned)};
    });
}

Shooting Gunnery::shoot(size_t unit, size_t target, double time_s) const {
    const Combatant& shooter = forces_.units()[unit];
    const Pose own = forces_.pose(unit, time_s), other = forces_.pose(target, time_s);
    if (own.is_wreck) return {};
    const Armament armament = armament_of(shooter);
    const Mount& mount = mounts_[shooter.team][size_t(shooter.kind)];
    const Aim aim = aim_at(unit, own, target, other);
    const vec3 raised = glm::angleAxis(-aim.pitch, vec3(1, 0, 0)) * (mount.muzzle_m - mount.trunnion_m);
    const vec3 muzzle_m = mount.ring_m + yaw_rotation(aim.yaw) * (mount.trunnion_m - mount.ring_m + raised);

    Random random(procgen::hash(uint32_t(unit), uint32_t(int64_t(time_s * 64))));
    Shooting shot{unit,
                  armament.round,
                  time_s,
                  0,
                  own.position_m + own.rotation * muzzle_m,
                  centre_of(forces_.units()[target], other),
                  armament.round == Round::Beam || random.chance(0.35f),
                  mount.muzzle_joint};
    if (shooter.kind == UnitKind::Giant && forces_.units()[target].kind == UnitKind::Giant) {
        // On the near face, at its southern shoulder.
        const vec3 way = glm::normalize(shot.impact_m - shot.muzzle_m), aside(way.z, 0, -way.x);
        shot.impact_m += random.in_cube() - (shooter.team == 0 ? 19.0f : 8.0f) * way +
                         home_side(shooter.team) * (shooter.team == 0 ? 5.0f : 11.0f) * aside;
    }
    if (!shot.hits) {
        shot.impact_m += random.in_cube() * (armament.round == Round::Bolt && other.position_m.y > 0 ? 13.0f : 28.0f);
        shot.impact_m.y = std::max(forces_.ground().height_at({shot.impact_m.x, shot.impact_m.z}), 0.0f);
    }
    if (armament.round != Round::Beam)
        shot.flight_s = std::max(glm::distance(shot.muzzle_m, shot.impact_m) / armament.speed_mps, 0.1f);
    return shot;
}

std::vector<Shooting> Gunnery::shootings(int64_t second) {
    const int64_t bout = bout_at(double(second));
    const std::vector<int>& chosen = targets(bout);
    std::vector<Shooting> shots;
    for (size_t unit = 0; unit < chosen.size(); ++unit) {
        if (chosen[unit] < 0) continue;
        const double reload_s = armament_of(forces_.units()[unit]).reload_s, phase = Random(uint32_t(unit)).unit();
        const auto first = int64_t(std::ceil(double(second) / reload_s - phase));
        for (int64_t round = first; (double(round) + phase) * reload_s < double(second + 1); ++round) {
            const Shooting shot = shoot(unit, size_t(chosen[unit]), (double(round) + phase) * reload_s);
            if (shot.round != Round::None) shots.push_back(shot);
        }
    }
    return shots;
}

} // namespace hg::stages::battle
