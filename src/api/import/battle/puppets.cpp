#include "api/import/battle/puppets.h"

#include <algorithm>
#include <utility>

namespace hg::stages::battle {
namespace {

constexpr double ticks_per_s = 10;
constexpr int wake_s = 24;
constexpr Color floodlight_color{7, 4.6f, 2.2f};
constexpr std::array<Color, 2> headlight_colors{{{5, 7.5f, 13}, {11, 3, 1.2f}}};

struct Role {
    IconShape icon;
    int priority;
    float sight_m;
};

constexpr std::array<Role, procgen::unit_kind_count> roles{{
    {IconShape::Square, 0, 200},     // Tank
    {IconShape::Hexagon, 90, 200},   // Heavy tank
    {IconShape::Circle, 46, 200},    // Walker
    {IconShape::Diamond, 76, 200},   // Artillery
    {IconShape::Triangle, 120, 300}, // Aircraft
    {IconShape::Triangle, 170, 260}, // Bomber
    {IconShape::Cross, 130, 200},    // Shield carrier
    {IconShape::Square, 0, 200},     // Flak tank
    {IconShape::Diamond, 60, 200},   // Rocket tank
    {IconShape::Hexagon, 254, 320},  // Giant
    {IconShape::Wedge, 110, 400},    // Frigate
    {IconShape::Wedge, 190, 520},    // Battleship
    {IconShape::Square, 60, 260},    // Factory
    {IconShape::None, 20, 200},      // Reactor
    {IconShape::None, 0, 200},       // Silo
    {IconShape::None, 30, 260},      // Shield tower
    {IconShape::None, 0, 320},       // Gun tower
    {IconShape::Square, 60, 200},    // Hall
    {IconShape::Circle, 60, 200},    // Power station
    {IconShape::Diamond, 190, 320},  // Citadel
    {IconShape::None, 0, 100},       // Wall
}};

/// One team's.
struct AddedModels {
    std::array<ModelId, procgen::unit_kind_count> kinds;
    std::array<ModelId, procgen::unit_kind_count> led; ///< With no icon, and added only for the kinds that park.
    std::span<const Model> sources;

    AddedModels(Scene& scene, std::span<const Model> models, bool sees) : sources(models) {
        for (size_t index = 0; index < kinds.size(); ++index) {
            const auto kind = UnitKind(index);
            const bool is_building = kind >= UnitKind::Factory;
            kinds[index] = scene.add_model(models[index], {is_ship(kind) ? SurfaceClass::Boat
                                                           : is_building ? SurfaceClass::Building
                                                                         : SurfaceClass::Default});
            const auto& [icon, priority, sight_m] = roles[index];
            scene.set_symbols(kinds[index], {icon, priority, has_bars(kind) ? Bars::WhenNeeded : Bars::None});
            scene.set_sight(kinds[index], {sees ? sight_m : 0, is_building});
        }
    }

    ModelId of(Scene& scene, const Combatant& unit) {
        const auto index = size_t(unit.kind);
        const Post* post = std::get_if<Post>(&unit.orders);
        if (!post || !post->is_led) return kinds[index];
        if (!led[index]) led[index] = scene.add_model(sources[index]);
        return led[index];
    }
};

} // namespace

Puppets::Puppets(Scene& scene, const Forces& forces, Gunnery& gunnery, const Models& models)
    : forces_(forces), gunnery_(gunnery) {
    std::array added{AddedModels(scene, models, true),
                     AddedModels(scene, std::span(models).subspan(procgen::unit_kind_count), false)};
    const ModelId ruin = scene.add_model(Model(procgen::make_ruin()), {SurfaceClass::Building});
    const std::vector<Combatant>& units = forces.units();
    std::vector<float> tread_speeds;
    for (const Combatant& unit : units) {
        const Post* post = std::get_if<Post>(&unit.orders);
        const ModelId model = post && post->state == Post::Wrecked ? ruin : added[unit.team].of(scene, unit);
        ids_.push_back(scene.add_units(model, 1, post ? post->scale : 1).front());
        tread_speeds.push_back(
            std::holds_alternative<March>(unit.orders) ? march_speed_mps * procgen::tread_repeats_per_m : 0);
        if (!unit.is_idle()) lively_count_ = ids_.size();
    }
    poses_.resize(units.size());
    rows_.resize(units.size());
    aims_.resize(units.size());
    shown_as_wreck_.resize(units.size());
    for (const Combatant& unit : units) ++standing_[unit.team];
    add_lamps(scene);
    scene.submit_tick(0, {.count = ids_.size(),
                          .ids = ids_.data(),
                          .teams = {units.data(), &Combatant::team},
                          .tread_speeds = tread_speeds.data()});
    submit(scene, 0, units.size());
    latest_tick_.reset();
}

void Puppets::add_lamps(Scene& scene) {
    headlights_.resize(ids_.size());
    for (size_t unit = 0; unit < ids_.size(); ++unit) {
        const auto& [kind, team, orders] = forces_.units()[unit];
        LampDesc lamp{.color = headlight_colors[team], .only_at_night = true, .unit = ids_[unit]};
        if (kind == UnitKind::Giant) {
            lamp.position = {20, team == 0 ? 30.0 : 33.0, team == 0 ? -14.0 : 12.0};
            lamp.position.x *= home_side(team);
            lamp.range_m = 36;
        } else if (kind >= UnitKind::Hall && kind != UnitKind::Wall) {
            lamp.position = {0, kind == UnitKind::Hall ? 42.0 : 58.0, 34};
            lamp.color = floodlight_color;
            lamp.range_m = 125;
        } else if (kind > UnitKind::Giant && kind != UnitKind::Silo && kind != UnitKind::Wall) {
            lamp.position = {0, 24, 8};
            lamp.range_m = 42;
        } else if (std::holds_alternative<March>(orders) && !walks(kind) && unit % 2 == 0) {
            lamp.position = {0, 2.2, kind == UnitKind::HeavyTank ? 5 : 3.2};
            lamp.range_m = 38;
            lamp.cone = LampCone{{0, -0.25f, 1}, 0.1f, 0.6f};
        } else {
            continue;
        }
        headlights_[unit] = scene.add_lamps({&lamp, 1}).front();
    }
}

void Puppets::sail(Scene& scene, double time_s) const {
    std::vector<Ship> ships;
    for (size_t unit = 0; unit < lively_count_; ++unit) {
        const UnitKind kind = forces_.units()[unit].kind;
        if (!is_ship(kind)) continue;
        const Pose pose = forces_.pose(unit, time_s);
        const vec2 size_m = kind == UnitKind::Frigate ? procgen::frigate_size_m : procgen::battleship_size_m;
        ships.push_back({ids_[unit], {pose.position_m.x, pose.position_m.z}, pose.yaw, size_m.y, size_m.x});
    }
    scene.sail(time_s, ships);
}

/// Whoever has fallen, or been built again, changes its gait and switches its lamp.
void Puppets::submit_falls(Scene& scene, double time_s) {
    std::vector<UnitId> posed;
    std::vector<ClipPlay> clips;
    std::vector<LampId> lamps;
    std::vector<Color> colors;
    for (size_t unit = 0; unit < ids_.size(); ++unit) {
        const bool is_wreck = rows_[unit].is_wreck;
        if (shown_as_wreck_[unit] == is_wreck) continue;
        const auto& [kind, team, orders] = forces_.units()[unit];
        standing_[team] += int(std::exchange(shown_as_wreck_[unit], is_wreck).value_or(false)) - int(is_wreck);
        if (headlights_[unit] && (is_wreck || kind < UnitKind::Hall)) {
            lamps.push_back(headlights_[unit]);
            colors.push_back(is_wreck ? Color{0, 0, 0} : headlight_colors[team]);
        }
        constexpr double long_ago_s = -1e7;
        if (kind < UnitKind::Giant && !walks(kind) && !flies(kind) && kind != UnitKind::ShieldCarrier) {
            posed.push_back(ids_[unit]);
            clips.push_back({is_wreck ? 0 : -1, long_ago_s});
        }
        if (!walks(kind)) continue;
        const bool marches = std::holds_alternative<March>(orders);
        const auto gait = is_wreck ? procgen::Gait::Fallen : marches ? procgen::Gait::Walk : procgen::Gait::Idle;
        posed.push_back(ids_[unit]);
        clips.push_back({int(gait), long_ago_s, march_speed_mps / procgen::walker_speed_mps,
                         kind == UnitKind::Giant ? 0 : 0.618f * float(unit % 1024)});
    }
    scene.submit_tick(time_s, {.count = posed.size(), .ids = posed.data(), .clips = clips.data()});
    scene.change_lamps({.count = lamps.size(), .ids = lamps.data(), .colors = colors.data()});
}

/// Of the first `count` units.
void Puppets::submit(Scene& scene, int64_t tick, size_t count) {
    const double time_s = double(tick) / ticks_per_s;
    for_each_unit(count, [&](size_t unit) {
        const Pose pose = forces_.pose(unit, time_s);
        const quat turn = pose.rotation;
        rows_[unit] = {{pose.position_m.x, pose.position_m.y, pose.position_m.z},
                       {turn.x, turn.y, turn.z, turn.w},
                       pose.built,
                       pose.damage,
                       pose.is_wreck,
                       pose.life != poses_[unit].life};
        poses_[unit] = pose;
    });
    gunnery_.aim(time_s, poses_, std::span(aims_).first(lively_count_));
    scene.submit_tick(time_s, {.count = count,
                               .ids = ids_.data(),
                               .float_positions = {rows_.data(), &Row::position},
                               .rotations = {rows_.data(), &Row::rotation},
                               .teleported = {rows_.data(), &Row::is_reborn},
                               .aims = aims_.data(),
                               .build_progress = {rows_.data(), &Row::built},
                               .damage = {rows_.data(), &Row::damage},
                               .wrecked = {rows_.data(), &Row::is_wreck}});
    submit_falls(scene, time_s);
    sail(scene, time_s);
    latest_tick_ = tick;
}

void Puppets::advance(Scene& scene, double time_s) {
    const auto tick = int64_t(std::floor(time_s * ticks_per_s));
    if (latest_tick_ == tick + 1) return;
    if (latest_tick_ != tick) {
        // A wake is drawn through where its ship was at each whole second, so it needs those that were skipped.
        const bool is_ahead = latest_tick_ && *latest_tick_ < tick;
        const double sailed_s =
            is_ahead ? double(*latest_tick_) / ticks_per_s : -std::numeric_limits<double>::infinity();
        const double second = std::floor(double(tick) / ticks_per_s);
        for (int ago_s = wake_s; ago_s >= 0; --ago_s)
            if (second - ago_s > sailed_s) sail(scene, second - ago_s);
        submit(scene, tick, lively_count_);
    }
    submit(scene, tick + 1, lively_count_);
}

} // namespace hg::stages::battle
