#include "game.h"

#include <algorithm>
#include <numbers>

namespace skirmish {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr float hull_turn_per_s = 2.2f, turret_turn_per_s = 3, road_speed_factor = 1.6f;
constexpr float build_s = 8, produce_s = 12, wreck_s = 20, shell_speed_mps = 220;
constexpr int raid_ticks = int(75 / tick_s), most_units_of_a_team = 80;

float turn_towards(float yaw, float wanted, float per_s) {
    const auto most = float(per_s * tick_s);
    return yaw + std::clamp(std::remainder(wanted - yaw, 2 * pi), -most, most);
}

} // namespace

Game::Game(hg::Scene& scene, const Art& art, const Land& land)
    : scene_(scene), art_(art), land_(land), is_road_(size_t(land.cells.width) * size_t(land.cells.height)) {
    const std::vector<hg::Marker> starts = land.map.markers();
    const MapPoint home = starts.at(player).point, away = starts.at(enemy).point;
    const float yaw = yaw_of(away - home);
    add_base(player, home, yaw);
    add_base(enemy, away, yaw + pi);
    spawn(Reactor, enemy, snap_to_grid(home + ahead(yaw) * 125), 0);
    for (const float aside : {-0.2f, -0.1f, 0.1f, 0.2f})
        spawn(Walker, enemy, home + ahead(yaw + aside) * 160, yaw + pi);
    submit();
}

void Game::add_base(uint8_t team, MapPoint start, float yaw) {
    const auto at = [&](double forward_m, double left_m) {
        return start + ahead(yaw) * forward_m + ahead(yaw + pi / 2) * left_m;
    };
    spawn(Factory, team, snap_to_grid(at(25, 90)), 0);
    spawn(Reactor, team, snap_to_grid(at(5, -80)), 0);
    spawn(Tower, team, snap_to_grid(at(50, -65)), yaw);
    for (int file = -3; file <= 3; ++file) {
        spawn(Tank, team, at(20, 12 * file), yaw);
        spawn(file % 2 == 0 ? Tank : Walker, team, at(5, 12 * file), yaw);
        if (file % 2 == 0) spawn(Artillery, team, at(-14, 10 * file), yaw);
    }
}

Unit& Game::spawn(Kind kind, uint8_t team, MapPoint place, float yaw) {
    Unit& unit = world.units.emplace_back();
    unit.id = scene_.add_units(art_.designs[team][kind].model, 1).front();
    unit.team = team;
    unit.kind = kind;
    unit.yaw = yaw;
    unit.position = land_.on_ground(place);
    unit.rotation = hg::Rotation::from_yaw(yaw);
    if (!rules[kind].is_building()) return unit;

    unit.ready_s = world.time_s + (kind == Factory ? produce_s : 0);
    scene_work.emplace_back([place, radius_m = rules[kind].radius_m](hg::Scene& scene) {
        scene.remove_props(scene.find_props(place, 1.5f * radius_m));
        scene.add_pad({.centre = place, .size_m = {2 * radius_m, 2 * radius_m}});
    });
    return unit;
}

void Game::play(const hg::SystemDesc& system) {
    scene_work.emplace_back([system](hg::Scene& scene) { scene.start_system(system); });
}

void Game::order(std::span<const hg::UnitId> units, MapPoint goal, hg::UnitId target) {
    latest_route_ = send(units, goal, target);
}

/// They gather in a sunflower's spiral, each in the free place nearest to where it stands within the group.
std::shared_ptr<const Route> Game::send(std::span<const hg::UnitId> units, MapPoint goal, hg::UnitId target) {
    std::vector<Unit*> group;
    MapPoint middle;
    for (Unit& unit : world.units) {
        if (unit.is_wreck || rules[unit.kind].is_building() || std::ranges::count(units, unit.id) == 0) continue;
        group.push_back(&unit);
        middle = middle + (unit.place() - middle) * (1.0 / double(group.size()));
    }
    auto route = std::make_shared<const Route>(group.empty() ? Route() : land_.route_to(goal));
    for (int place = 0; !group.empty(); ++place) {
        const MapPoint offset = ahead(2.4f * float(place)) * (7 * std::sqrt(place));
        const auto nearest =
            std::ranges::min_element(group, {}, [&](Unit* unit) { return distance(unit->place(), middle + offset); });
        (*nearest)->goal = goal + offset;
        (*nearest)->target = target;
        (*nearest)->route = route;
        group.erase(nearest);
    }
    return route;
}

void Game::build(Kind kind, MapPoint centre) {
    if (!world.can_build(land_, kind, centre)) {
        news.emplace_back(world.metal < rules[kind].cost ? "Not enough metal" : "It cannot stand there");
        return;
    }
    world.metal -= rules[kind].cost;
    spawn(kind, player, centre, 0).progress = 0;
    news.push_back(std::string(rules[kind].name) + " under construction");
}

void Game::lay_road(MapPoint from, MapPoint to) {
    const int length_m = int(distance(from, to));
    std::vector<MapPoint> way;
    for (int along_m = 0; along_m < length_m; along_m += 3)
        way.push_back(from + (to - from) * (double(along_m) / length_m));
    if (way.empty()) return;
    const float cost = road_cost_per_m * float(length_m);
    if (world.metal < cost || !std::ranges::all_of(way, [&](MapPoint point) { return land_.is_dry(point); })) {
        news.emplace_back(world.metal < cost ? "Not enough metal" : "Roads cannot cross water");
        return;
    }
    world.metal -= cost;
    for (const MapPoint point : way) is_road_[land_.cell_of(point)] = true;
    scene_work.emplace_back([=](hg::Scene& scene) {
        for (const MapPoint point : way) scene.remove_props(scene.find_props(point, road_width_m / 2 + 1));
        scene.add_road({.points = {from, to}, .width_m = road_width_m});
    });
    news.emplace_back("Road laid");
}

void Game::drive(Unit& unit) {
    const Rules& rule = rules[unit.kind];
    const Unit* target = world.find(unit.target);
    if (unit.target && !target) unit.goal.reset();
    if (!target || !world.sees(unit.team, target->place())) unit.target = {};
    if (unit.target) unit.goal = target->place();
    if (unit.goal && !unit.target && distance(unit.place(), *unit.goal) < rule.radius_m) {
        unit.goal.reset();
        const auto goes_along = [&](const Unit& other) { return other.route == unit.route; };
        if (unit.route == latest_route_ && std::ranges::count_if(world.units, goes_along) == 1)
            news.emplace_back("Destination reached");
    }
    if (!unit.goal) unit.route.reset();

    float speed_mps = 0;
    if (unit.goal && !(unit.target && distance(unit.place(), *unit.goal) < 0.9f * rule.range_m)) {
        const float wanted = yaw_of(land_.next_step(unit.place(), *unit.goal, *unit.route) - unit.place());
        unit.yaw = turn_towards(unit.yaw, wanted, hull_turn_per_s);
        speed_mps = rule.speed_mps * std::max(std::cos(wanted - unit.yaw), 0.0f);
        if (is_road_[land_.cell_of(unit.place())]) speed_mps *= road_speed_factor;
    }
    const hg::Position before = unit.position;
    unit.position = land_.on_ground(unit.place() + ahead(unit.yaw) * (speed_mps * tick_s));
    make_room(unit);
    if (!land_.is_dry(unit.place())) unit.position = before;
    unit.rotation = land_.stance(unit.place(), unit.yaw);
    unit.tread_speed = speed_mps > 0 ? 0.4f * rule.speed_mps : 0;

    const Art::Design& design = art_.designs[unit.team][unit.kind];
    if (const int clip = speed_mps > 0 ? design.walk_clip : design.idle_clip; clip != unit.clip.clip)
        unit.clip = {
            .clip = clip, .start_s = world.time_s, .speed = speed_mps > 0 ? rule.speed_mps / 3.5f : 1, .fade_s = 0.2f};
    if (speed_mps == 0 || (uint32_t(ticks_) + unit.id.index) % 8 != 0) return;

    const MapPoint behind = unit.place() - ahead(unit.yaw) * (8 * speed_mps * tick_s);
    if (design.walk_clip < 0)
        play({.effect = art_.track, .position = land_.on_ground(behind), .time_s = world.time_s, .end = unit.position});
    scene_work.emplace_back([behind, front = unit.place() + ahead(unit.yaw) * 4, now = world.time_s](hg::Scene& scene) {
        scene.topple_props(scene.find_props(front, 4), behind, now);
    });
}

void Game::make_room(Unit& unit) const {
    for (const Unit& other : world.units) {
        const double apart_m = distance(unit.place(), other.place());
        const double overlap_m = rules[unit.kind].radius_m + rules[other.kind].radius_m - apart_m;
        if (other.id == unit.id || other.is_wreck || overlap_m <= 0) continue;

        // The push is a little askew, so that units slide around what is straight ahead of them.
        const double share = rules[other.kind].is_building() ? 0.8 : unit.goal ? 0.1 : 0.3;
        unit.position =
            land_.on_ground(unit.place() + ahead(yaw_of(unit.place() - other.place()) + 0.3f) * (share * overlap_m));
    }
}

/// At its own target if that is in range, or else at the nearest enemy that is.
void Game::fight(Unit& unit) {
    const Unit* best = nullptr;
    double best_m = rules[unit.kind].range_m;
    for (const Unit& other : world.units) {
        const double apart_m = distance(unit.place(), other.place());
        const bool is_ordered = other.id == unit.target && apart_m < rules[unit.kind].range_m;
        if (other.team == unit.team || other.is_wreck || (apart_m >= best_m && !is_ordered)) continue;
        if (!world.sees(unit.team, other.place())) continue;
        best = &other;
        best_m = is_ordered ? 0 : apart_m;
    }
    const float wanted = best ? yaw_of(best->place() - unit.place()) - unit.yaw : 0;
    unit.aim.yaw = turn_towards(unit.aim.yaw, wanted, turret_turn_per_s);
    if (best && world.time_s >= unit.ready_s && std::cos(wanted - unit.aim.yaw) > 0.99f) fire(unit, *best);
}

void Game::fire(Unit& unit, const Unit& target) {
    const bool lobs = unit.kind == Artillery;
    const hg::Position muzzle = scene_.joint_position(unit.id, art_.designs[unit.team][unit.kind].muzzle_joint);
    const hg::Position end{target.position.x, target.position.y + 2, target.position.z};
    const auto apart_m = float(distance(unit.place(), target.place()));
    const float flight_s = lobs ? 1.6f : std::max(apart_m / shell_speed_mps, 0.05f);
    play({.effect = art_.muzzle_flash,
          .position = muzzle,
          .time_s = world.time_s,
          .rotation = hg::Rotation::from_yaw(unit.yaw + unit.aim.yaw),
          .scale = unit.kind == Walker ? 0.5f : 1});
    play({.effect = lobs ? art_.missile : art_.tracer,
          .position = muzzle,
          .time_s = world.time_s,
          .speed = 1 / flight_s,
          .team = unit.team,
          .end = end,
          .arc_m = lobs ? 0.25f * apart_m : 0});
    play({.effect = lobs ? art_.explosion : art_.impact,
          .position = end,
          .time_s = world.time_s + flight_s,
          .scale = lobs ? 0.6f : 1});
    shells_.push_back({world.time_s + flight_s, target.id, rules[unit.kind].damage});
    unit.ready_s = world.time_s + rules[unit.kind].reload_s * (0.9 + 0.03 * (unit.id.index % 7));
}

void Game::land_shell(const Shell& shell) {
    const auto unit = std::ranges::find(world.units, shell.target, &Unit::id);
    if (unit == world.units.end() || unit->is_wreck) return;
    const Rules& rule = rules[unit->kind];
    unit->damage = std::min(unit->damage + shell.damage / rule.health, 1.0f);
    if (unit->damage < 1) return;

    unit->is_wreck = true;
    unit->tread_speed = 0;
    unit->clip = {};
    unit->route.reset();
    unit->ready_s = world.time_s + wreck_s;
    hg::SystemDesc system{.position = unit->position, .time_s = world.time_s, .scale = std::sqrt(rule.radius_m / 4)};
    for (const hg::EffectId effect : {art_.explosion, art_.scorch}) {
        system.effect = effect;
        play(system);
    }
    system.effect = art_.fire;
    scene_work.emplace_back([system, out_s = world.time_s + wreck_s / 2](hg::Scene& scene) {
        scene.stop_systems(std::array{scene.start_system(system)}, out_s);
    });
    if (rule.is_building()) news.push_back(std::string(rule.name) + (unit->team == player ? " lost" : " destroyed"));
}

void Game::run_buildings() {
    world.metal += world.income_per_s() * float(tick_s);
    std::array<int, 2> buildings{}, units{};
    std::vector<Unit> producers;
    for (Unit& unit : world.units) {
        if (unit.is_wreck) continue;
        ++(rules[unit.kind].is_building() ? buildings : units)[unit.team];
        unit.progress = std::min(unit.progress + float(tick_s) / build_s, 1.0f);
        if (unit.kind != Factory || unit.progress < 1 || world.time_s < unit.ready_s) continue;
        unit.ready_s = world.time_s + produce_s;
        producers.push_back(unit);
    }
    for (const Unit& factory : producers) {
        if (units[factory.team] >= most_units_of_a_team) continue;
        constexpr std::array output{Tank, Walker, Tank, Artillery};
        const Kind kind = output[size_t(world.time_s / produce_s) % output.size()];
        const hg::UnitId made = spawn(kind, factory.team, factory.place() + MapPoint{0, 28}, 0).id;
        send({&made, 1}, factory.place() + MapPoint{0, 55} + ahead(float(ticks_)) * 12);
    }
    for (const uint8_t team : {player, enemy}) {
        if (!world.winner && buildings[1 - team] == 0) world.winner = team;
    }
}

/// The enemy sends every other unit at the player's oldest building.
void Game::raid() {
    std::vector<hg::UnitId> raiders;
    for (const Unit& unit : world.units) {
        if (unit.is_alive_for(enemy) && (unit.id.index + uint32_t(ticks_ / raid_ticks)) % 2 == 0)
            raiders.push_back(unit.id);
    }
    const auto prize = std::ranges::find_if(
        world.units, [](const Unit& unit) { return unit.is_alive_for(player) && rules[unit.kind].is_building(); });
    if (prize != world.units.end()) send(raiders, prize->place(), prize->id);
}

void Game::tick() {
    world.time_s = ++ticks_ * tick_s;
    for (Unit& unit : world.units) {
        if (unit.is_wreck || unit.progress < 1) continue;
        if (!rules[unit.kind].is_building()) drive(unit);
        if (rules[unit.kind].range_m > 0) fight(unit);
    }
    std::erase_if(shells_, [&](const Shell& shell) {
        if (shell.lands_s <= world.time_s) land_shell(shell);
        return shell.lands_s <= world.time_s;
    });
    std::erase_if(world.units, [&](const Unit& unit) {
        const bool is_cleared = unit.is_wreck && world.time_s >= unit.ready_s;
        if (is_cleared) scene_.remove_units({&unit.id, 1});
        return is_cleared;
    });
    run_buildings();
    if (ticks_ % raid_ticks == 0) raid();
    submit();
}

void Game::submit() {
    const Unit* units = world.units.data();
    scene_.submit_tick(world.time_s, {.count = world.units.size(),
                                      .ids = {units, &Unit::id},
                                      .positions = {units, &Unit::position},
                                      .rotations = {units, &Unit::rotation},
                                      .teams = {units, &Unit::team},
                                      .aims = {units, &Unit::aim},
                                      .clips = {units, &Unit::clip},
                                      .tread_speeds = {units, &Unit::tread_speed},
                                      .build_progress = {units, &Unit::progress},
                                      .damage = {units, &Unit::damage},
                                      .wrecked = {units, &Unit::is_wreck}});
}

} // namespace skirmish
