#include "api/import/battle/fireworks.h"

#include "core/convert.h"
#include "procgen/random.h"

#include <algorithm>
#include <utility>

namespace hg::stages::battle {
namespace {

constexpr int shooting_s = 12, track_s = 20, scorch_s = 40;
constexpr float shielded_s = 80;

constexpr std::array<Color, 2> bolt_colors{{{0.07f, 0.33f, 1}, {1, 0.16f, 0.03f}}};
constexpr std::array<Color, 2> shield_colors{{{0.16f, 0.5f, 1}, {1, 0.24f, 0.12f}}};

/// A great shell that falls near the cameras on the coast, once in each `salvo_s`.
struct Landfall {
    vec2 place_m; ///< In the sector at time zero. It moves with the front.
    double time_s;
    float scale;
    uint32_t seed; ///< One that leaves its core open towards the street.
};

constexpr int64_t salvo_s = 8;
constexpr std::array<Landfall, 5> landfalls{{{{47, 25}, 7.48, 1.9f, 0},
                                             {{-40, 66}, 7.22, 2.3f, 9},
                                             {{10, -60}, 1.4, 2.7f, 11},
                                             {{-5, 120}, 2.6, 1.5f, 6},
                                             {{-70, -70}, 5, 2.4f, 15}}};

/// There stray shells would hide the giants, and wrecks burn long and with open flames.
bool is_before_street_camera(vec3 position_m) {
    return glm::distance(vec2(position_m.x, position_m.z), procgen::theatre::on_coast({100, 62})) < 62;
}

Rotation facing(vec3 way) {
    const quat turn(vec3(0, 0, 1), glm::normalize(way));
    return {turn.x, turn.y, turn.z, turn.w};
}

float calibre_of(UnitKind kind) {
    switch (kind) {
    case UnitKind::Giant: return 3;
    case UnitKind::Battleship: return 2.6f;
    case UnitKind::Frigate:
    case UnitKind::GunTower:
    case UnitKind::HeavyTank: return 1.4f;
    case UnitKind::FlakTank:
    case UnitKind::Walker: return 0.75f;
    default: return 1;
    }
}

} // namespace

Fireworks::Fireworks(Scene& scene, const Forces& forces, Gunnery& gunnery, std::span<const UnitId> ids)
    : forces_(forces), gunnery_(gunnery), ids_(ids), palette_(scene) {
    std::vector<SystemDesc> lasting;
    for (size_t unit = 0; unit < ids.size(); ++unit) {
        const auto& [kind, team, orders] = forces.units()[unit];
        const Post* post = std::get_if<Post>(&orders);
        if (const Pose pose = forces.pose(unit, 0); post && pose.is_wreck)
            lasting.push_back({.effect = palette_.plume,
                               .position = to_position(pose.position_m + vec3(0, 7, 0)),
                               .scale = 3 * post->scale * post->scale});
        if (kind == UnitKind::ShieldTower)
            lasting.push_back({.effect = palette_.shield, .scale = 58, .tint = shield_colors[team], .unit = ids[unit]});
        if (kind == UnitKind::PowerStation)
            for (const double x_m : {-21.0, 21.0})
                lasting.push_back(
                    {.effect = palette_.steam, .position = {x_m, 41, -10}, .scale = 7, .unit = ids[unit]});
        if (kind == UnitKind::Giant)
            lasting.push_back({.effect = palette_.trampling, .scale = 3.2f, .unit = ids[unit]});
        if (flies(kind)) lasting.push_back({.effect = palette_.contrail, .team = team, .unit = ids[unit]});
    }
    scene.start_systems(lasting);
    kindle(scene);
}

/// Fires that never go out mark the front, and flares hang over the armies on the coast.
void Fireworks::kindle(Scene& scene) const {
    namespace theatre = procgen::theatre;
    constexpr float flare_height_m = 95;
    const theatre::Sector& coast = theatre::coast();
    std::vector<SystemDesc> systems;
    procgen::Random random(3);
    for (const theatre::Sector& sector : std::span(theatre::sectors()).subspan(1))
        for (const float flank : {-1.0f, 1.0f}) {
            const vec2 place_m{random.around(0, 60), flank * (sector.width_m / 2 + 30)};
            systems.push_back({.effect = palette_.plume,
                               .position = on_ground(sector.point(place_m)),
                               .scale = random.between(4, 7)});
        }
    for (const vec2 place_m : procgen::theatre::blazes)
        systems.push_back({.effect = palette_.fire,
                           .position = on_ground(coast.point(place_m)),
                           .scale = random.between(0.9f, 1.5f)});
    std::vector<LampDesc> lamps;
    for (const vec2 place_m : {vec2(190, 95), vec2(20, 110)}) {
        Position position = on_ground(coast.point(place_m));
        position.y += flare_height_m;
        systems.push_back({.effect = palette_.star_shell, .position = position});
        lamps.push_back(
            {.position = position, .color = {2.9f, 2.9f, 3}, .range_m = 2.1f * flare_height_m, .only_at_night = true});
    }
    scene.start_systems(systems);
    scene.add_lamps(lamps);
}

Position Fireworks::on_ground(vec2 point) const {
    const vec2 at = procgen::theatre::on_map(point);
    return {at.x, std::max(forces_.ground().height_at(at), 0.0f), at.y};
}

void Fireworks::cue_shooting(const Shooting& shot, Cues& cues) const {
    const Combatant& shooter = forces_.units()[shot.shooter];
    const float calibre = calibre_of(shooter.kind);
    const bool is_lobbed = shot.round == Round::Shell || shot.round == Round::Missile;
    const vec3 way = shot.impact_m - shot.muzzle_m;
    const float arc_m = is_lobbed ? (shooter.kind == UnitKind::Bomber ? 0.1f : 0.2f) * glm::length(way) : 0;

    SystemDesc round{
        .position = to_position(shot.muzzle_m), .time_s = shot.time_s, .scale = calibre, .team = shooter.team};
    if (shot.round == Round::Beam) {
        round.effect = palette_.beam;
        round.position = {};
        round.unit = ids_[shot.shooter];
        round.joint = shot.muzzle_joint;
        if (shooter.kind == UnitKind::Giant)
            cues.push_back({{.effect = palette_.spill,
                             .position = to_position(shot.muzzle_m + 0.3f * way),
                             .time_s = shot.time_s,
                             .tint = bolt_colors[shooter.team]},
                            1.4f});
    } else {
        SystemDesc flash = round;
        flash.effect = palette_.muzzle_flash;
        flash.rotation = facing(way + vec3(0, 4 * arc_m, 0));
        cues.push_back({flash, 1.7f});
        round.effect = shot.round == Round::Bolt    ? palette_.bolt
                       : shot.round == Round::Shell ? palette_.shell
                                                    : palette_.missile;
        round.speed = 1 / shot.flight_s;
        if (shot.round == Round::Bolt) round.tint = bolt_colors[shooter.team];
    }
    round.end = to_position(shot.impact_m);
    round.arc_m = arc_m;
    cues.push_back({round, shot.round == Round::Missile ? 1.6f * shot.flight_s : std::max(1.4f * shot.flight_s, 0.6f)});

    SystemDesc strike{.effect = shot.hits ? palette_.impact : palette_.spout,
                      .position = *round.end,
                      .time_s = shot.time_s + shot.flight_s,
                      .scale = calibre};
    if (shot.round == Round::Beam) {
        strike.effect = palette_.flare;
        strike.scale *= 1.4f;
    } else if (shot.impact_m.y == 0) {
        strike.effect = palette_.splash;
        strike.scale = 0.9f * calibre;
    } else if (is_lobbed && !is_before_street_camera(shot.impact_m)) {
        strike.effect = calibre > 1 ? palette_.explosion : shot.hits ? palette_.burst : palette_.eruption;
        strike.scale = calibre > 1 ? 1.25f : 0.8f;
    }
    cues.push_back({strike, is_lobbed ? 8.0f : shot.impact_m.y == 0 ? 3.7f : 2.0f});
}

/// Siege guns far away drop great shells on each sector, and straddle the fleets inshore.
void Fireworks::cue_siege(int64_t second, Cues& cues) const {
    namespace theatre = procgen::theatre;
    constexpr int64_t reload_s = 2;
    const theatre::Sector& coast = theatre::coast();
    const auto drop = [&](EffectId effect, vec2 point, double time_s, float scale) {
        cues.push_back({{.effect = effect, .position = on_ground(point), .time_s = time_s, .scale = scale}, 8.2f});
    };
    procgen::Random random(uint32_t(second) + 77);
    for (const auto& [place_m, first_s, scale, seed] : landfalls) {
        if ((second - int64_t(first_s)) % salvo_s != 0) continue;
        const double time_s = double(second) + glm::fract(first_s);
        const float moved_m = coast.front_m(place_m.y, time_s) - coast.front_m(place_m.y, 0);
        drop(palette_.explosion, coast.point(place_m + vec2(moved_m, 0)), time_s, scale);
        cues.back().system.seed = seed;
    }
    for (const theatre::Sector& sector : std::span(theatre::sectors()).subspan(1)) {
        if ((second + 1) % reload_s != 0) continue;
        const double time_s = double(second) + random.between(0.1f, 0.6f);
        const float aside_m = random.around(0, 0.45f * sector.width_m);
        drop(palette_.explosion, sector.point({sector.front_m(aside_m, time_s), aside_m}), time_s,
             random.between(3.5f, 6));
    }
    for (int shell = 0; shell < 2; ++shell) {
        const vec2 place_m{random.around(0, 210), random.between(215, 330)};
        const double time_s = double(second) + random.unit();
        drop(palette_.splash, coast.point(place_m), time_s, random.between(1.3f, 2.1f));
    }
}

/// Great shells cross the front in salvoes, and show from far above where it lies. The coast is spared.
void Fireworks::cue_barrage(int64_t second, Cues& cues) const {
    namespace theatre = procgen::theatre;
    constexpr float flight_s = 3;
    constexpr int salvo = 4;
    procgen::Random random(procgen::hash(uint32_t(second), 5));
    for (const theatre::Sector& sector : std::span(theatre::sectors()).subspan(1)) {
        const uint32_t team = random.below(2);
        const float aside_m = random.around(0, 0.4f * sector.width_m), side = home_side(int(team));
        const float gun_m = random.between(330, 480), slant_m = random.around(0, 110),
                    delay_s = random.between(0, 0.5f);
        for (int shell = 0; shell < salvo; ++shell) {
            const float own_m = aside_m + 16 * (float(shell) - 1.5f);
            const double time_s = double(second) + delay_s + 0.12 * shell;
            const Position end =
                on_ground(sector.point({sector.front_m(own_m, time_s) - side * random.between(0, 90), own_m}));
            cues.push_back({{.effect = palette_.great_bolt,
                             .position = on_ground(sector.point({side * gun_m, own_m + slant_m})),
                             .time_s = time_s,
                             .scale = 4,
                             .speed = 1 / flight_s,
                             .tint = bolt_colors[team],
                             .end = end,
                             .arc_m = 60},
                            1.2f * flight_s});
            cues.push_back(
                {{.effect = palette_.burst, .position = end, .time_s = time_s + flight_s, .scale = 2.6f}, 8});
        }
    }
}

/// Flash, fireball, debris and smoke; then a scorch, and some wrecks burn on.
void Fireworks::cue_fall(size_t unit, double falls_s, Cues& cues) const {
    const UnitKind kind = forces_.units()[unit].kind;
    procgen::Random random(procgen::hash(uint32_t(unit), uint32_t(int64_t(falls_s))));
    const bool is_great = kind == UnitKind::Giant || random.chance(kind == UnitKind::HeavyTank ? 0.6f : 0.15f);
    SystemDesc system{.effect = is_great ? palette_.explosion : palette_.burst,
                      .position = to_position(forces_.pose(unit, falls_s).position_m),
                      .time_s = falls_s,
                      .scale = kind == UnitKind::Giant ? 6 : random.around(is_great ? 1.4f : 1, 0.25f)};
    cues.push_back({system, 8.2f});
    SystemDesc scorch = system;
    scorch.effect = palette_.scorch;
    scorch.scale *= 1.35f;
    cues.push_back({scorch, scorch_s});
    const bool is_near = is_before_street_camera(vec3(to_glm(system.position)));
    if (!is_great && !is_near && random.chance(0.65f)) return;
    system.effect = is_great || is_near ? palette_.fire : palette_.smoulder;
    system.position.y += is_near ? 1.9 : 0.8;
    system.scale *= is_near ? 0.8f : 0.7f;
    const float burns_s = is_near ? 28 : random.between(12, 26);
    cues.push_back({system, burns_s + 7, burns_s});
}

/// Of the marchers who have fallen lately, or whose shield is up.
Fireworks::Cues Fireworks::cue_fates(int64_t second) const {
    Cues cues;
    const auto now_s = double(second);
    for (size_t unit = 0; std::holds_alternative<March>(forces_.units()[unit].orders); ++unit) {
        const Fate fate = forces_.fate(unit, now_s - scorch_s);
        if (fate.falls_s > now_s - scorch_s && fate.falls_s < now_s + 1) cue_fall(unit, fate.falls_s, cues);
        if (forces_.units()[unit].kind != UnitKind::ShieldCarrier || fate.falls_s - shielded_s > now_s + 1) continue;
        cues.push_back({{.effect = palette_.shield_span,
                         .time_s = fate.falls_s - shielded_s,
                         .scale = 30,
                         .speed = Palette::shield_span_s / shielded_s,
                         .tint = shield_colors[forces_.units()[unit].team],
                         .unit = ids_[unit]},
                        shielded_s + 1});
    }
    return cues;
}

/// Some of the tanks near the front print their tracks and raise dust, a hull's length at a time.
Fireworks::Cues Fireworks::cue_tracks(int64_t second) const {
    constexpr size_t one_in = 5, stretch_s = 2;
    constexpr float near_front_s = 60;
    static_assert(stretch_s == Palette::dust_s);
    Cues cues;
    const auto now_s = double(second);
    for (size_t unit = size_t(second) % stretch_s * one_in; std::holds_alternative<March>(forces_.units()[unit].orders);
         unit += stretch_s * one_in) {
        const double left_s = forces_.fate(unit, now_s).falls_s - now_s;
        const UnitKind kind = forces_.units()[unit].kind;
        if (walks(kind) || left_s > near_front_s || left_s < 2) continue;
        const auto at = [&](double offset_s) { return to_position(forces_.pose(unit, now_s + offset_s).position_m); };
        const float scale = kind == UnitKind::HeavyTank ? 1.8f : 1.25f;
        cues.push_back(
            {{.effect = palette_.track, .position = at(-1), .time_s = now_s, .scale = scale, .end = at(1)}, track_s});
        cues.push_back(
            {{.effect = palette_.dust, .position = at(-1.5), .time_s = now_s, .scale = scale, .end = at(0.5)}, 5});
    }
    return cues;
}

void Fireworks::show(Scene& scene, int64_t second) {
    if (std::exchange(shown_, second) == second) return;
    std::vector<SystemDesc> systems;
    std::vector<std::pair<size_t, double>> stops;
    const auto take = [&](const Cues& cues) {
        for (const auto& [system, lasts_s, burns_s] : cues) {
            if (*system.time_s >= double(second + 1) || *system.time_s + lasts_s < double(second)) continue;
            if (burns_s > 0) stops.emplace_back(systems.size(), *system.time_s + burns_s);
            systems.push_back(system);
        }
    };
    const auto recall = [&](std::map<int64_t, Cues>& seconds, int history_s, const auto& cue) {
        std::erase_if(seconds,
                      [&](const auto& entry) { return entry.first < second - history_s || entry.first > second; });
        for (int64_t past = second - history_s; past <= second; ++past) {
            if (!seconds.contains(past)) seconds[past] = cue(past);
            take(seconds[past]);
        }
    };
    recall(tracks_, track_s, [&](int64_t past) { return cue_tracks(past); });
    recall(shootings_, shooting_s, [&](int64_t past) {
        Cues cues;
        for (const Shooting& shot : gunnery_.shootings(past)) cue_shooting(shot, cues);
        cue_siege(past, cues);
        cue_barrage(past, cues);
        return cues;
    });
    take(cue_fates(second));

    // The last slot freed is the first reused, so the systems always lie in the same order, which settles ties.
    std::ranges::reverse(playing_);
    scene.remove_systems(playing_);
    playing_ = scene.start_systems(systems);
    for (const auto& [index, stops_s] : stops) scene.stop_systems({&playing_[index], 1}, stops_s);
}

} // namespace hg::stages::battle
