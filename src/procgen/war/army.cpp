#include "procgen/war/army.h"

#include "procgen/war/designs.h"

#include <array>

namespace hg::procgen {

content::SharedModel make_unit(UnitKind kind, Faction faction) {
    constexpr std::array<std::array<content::SharedModel (*)(), size_t(UnitKind::Frigate)>, faction_count> own{{
        {slabs::tank, slabs::heavy_tank, slabs::walker, slabs::artillery, slabs::fighter, slabs::bomber,
         slabs::shield_carrier, slabs::flak_tank, slabs::rocket_tank, slabs::giant},
        {spikes::tank, spikes::heavy_tank, spikes::walker, spikes::artillery, spikes::fighter, spikes::bomber,
         spikes::shield_carrier, spikes::flak_tank, spikes::rocket_tank, spikes::giant},
    }};
    constexpr std::array common{make_frigate,       make_battleship,   make_factory,   make_reactor,
                                make_silo,          make_shield_tower, make_gun_tower, make_hall,
                                make_power_station, make_citadel,      make_wall};
    static_assert(own[0].size() + common.size() == unit_kind_count);
    const auto index = size_t(kind);
    return index < own[0].size() ? own[size_t(faction)][index]() : common[index - own[0].size()](faction);
}

} // namespace hg::procgen
