// The game's rules, and the state that the simulation hands to the thread that renders.
#pragma once

#include "land.h"

#include <highground/symbols.hpp>
#include <highground/units.hpp>

namespace skirmish {

inline constexpr uint8_t player = 0, enemy = 1;
inline constexpr double tick_s = 0.05;
inline constexpr float territory_m = 110, road_width_m = 9, road_cost_per_m = 0.2f;

enum Kind : uint8_t { Tank, Walker, Artillery, Tower, Reactor, Factory };

struct Rules {
    const char* name;
    const char* model;
    hg::IconShape icon;
    float health;
    float radius_m; ///< Of a building: half the side of its plot.
    float sight_m;
    float speed_mps = 0;
    float range_m = 0;
    float damage = 0;
    float reload_s = 0;
    float cost = 0;

    bool is_building() const { return speed_mps == 0; }
};

inline constexpr std::array<Rules, 6> rules{{
    {"Tank", "tank", hg::IconShape::Diamond, 140, 4.5f, 130, 15, 75, 18, 1.5f},
    {"Walker", "walker", hg::IconShape::Circle, 90, 3.5f, 160, 9, 60, 7, 0.5f},
    {"Artillery", "artillery", hg::IconShape::Triangle, 70, 5, 90, 10, 130, 50, 5},
    {"Tower", "gun_tower", hg::IconShape::Hexagon, 450, 8, 140, 0, 95, 30, 1.2f, 100},
    {"Reactor", "reactor", hg::IconShape::Cross, 300, 16, 100, 0, 0, 0, 0, 150},
    {"Factory", "factory", hg::IconShape::Square, 1200, 24, 130, 0, 0, 0, 0, 300},
}};

/// The renderer reads the members up to `is_wreck` in place.
struct Unit {
    hg::UnitId id;
    uint8_t team = 0;
    hg::Position position;
    hg::Rotation rotation;
    hg::Aim aim;
    hg::ClipPlay clip;
    float tread_speed = 0;
    float progress = 1;
    float damage = 0;
    bool is_wreck = false;

    Kind kind = Tank;
    float yaw = 0;
    double ready_s = 0; ///< When it may next fire or produce; for a wreck, when it is cleared away.

    // Its orders.
    std::optional<MapPoint> goal;
    hg::UnitId target;
    std::shared_ptr<const Route> route;

    MapPoint place() const { return under(position); }
    bool is_alive_for(uint8_t side) const { return team == side && !is_wreck; }
};

struct World {
    double time_s = 0;
    std::vector<Unit> units;
    float metal = 400; ///< The player's.
    std::optional<uint8_t> winner;

    /// Null if it is gone or wrecked.
    const Unit* find(hg::UnitId id) const;

    bool sees(uint8_t team, MapPoint point) const;
    float income_per_s() const;
    bool is_territory(MapPoint point) const; ///< The player's.

    /// Whether the player may build on the cell around that point.
    bool is_free(const Land& land, MapPoint point) const;
    bool can_build(const Land& land, Kind kind, MapPoint centre) const;
};

/// The nearest corner of cells, on which every plot is centred.
MapPoint snap_to_grid(MapPoint point);

} // namespace skirmish
