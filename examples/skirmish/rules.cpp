#include "rules.h"

#include <algorithm>

namespace skirmish {

const Unit* World::find(hg::UnitId id) const {
    const auto found = std::ranges::find(units, id, &Unit::id);
    return found == units.end() || found->is_wreck ? nullptr : &*found;
}

bool World::sees(uint8_t team, MapPoint point) const {
    return std::ranges::any_of(units, [&](const Unit& unit) {
        return unit.is_alive_for(team) && distance(unit.place(), point) < rules[unit.kind].sight_m;
    });
}

float World::income_per_s() const {
    const auto works = [](const Unit& unit) {
        return unit.is_alive_for(player) && unit.kind == Reactor && unit.progress == 1;
    };
    return 2 + 3 * float(std::ranges::count_if(units, works));
}

bool World::is_territory(MapPoint point) const {
    return std::ranges::any_of(units, [&](const Unit& unit) {
        return unit.is_alive_for(player) && rules[unit.kind].is_building() &&
               distance(unit.place(), point) < territory_m;
    });
}

bool World::is_free(const Land& land, MapPoint point) const {
    const auto takes_it = [&](const Unit& unit) {
        const MapPoint away = unit.place() - point;
        return rules[unit.kind].is_building() &&
               std::max(std::abs(away.x), std::abs(away.z)) < rules[unit.kind].radius_m;
    };
    // Hidden ground counts as taken, or its colour would tell where the enemy's buildings are.
    return land.is_level(point) && is_territory(point) && sees(player, point) && std::ranges::none_of(units, takes_it);
}

bool World::can_build(const Land& land, Kind kind, MapPoint centre) const {
    const int reach = int(rules[kind].radius_m / Land::cell_m);
    for (int z = -reach; z < reach; ++z) {
        for (int x = -reach; x < reach; ++x) {
            if (!is_free(land, centre + MapPoint{x + 0.5, z + 0.5} * Land::cell_m)) return false;
        }
    }
    return metal >= rules[kind].cost;
}

MapPoint snap_to_grid(MapPoint point) {
    return MapPoint{std::round(point.x / Land::cell_m), std::round(point.z / Land::cell_m)} * Land::cell_m;
}

} // namespace skirmish
