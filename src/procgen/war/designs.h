// One function for each design of unit. army.h says what they have in common.
#pragma once

#include "procgen/war/army.h"

namespace hg::procgen {

namespace slabs {
content::SharedModel tank(), heavy_tank(), walker(), artillery(), fighter(), bomber(), shield_carrier();
content::SharedModel flak_tank(), rocket_tank(), giant();
} // namespace slabs

namespace spikes {
content::SharedModel tank(), heavy_tank(), walker(), artillery(), fighter(), bomber(), shield_carrier();
content::SharedModel flak_tank(), rocket_tank(), giant();
} // namespace spikes

content::SharedModel make_frigate(Faction faction), make_battleship(Faction faction);

content::SharedModel make_factory(Faction faction), make_reactor(Faction faction), make_silo(Faction faction);
content::SharedModel make_shield_tower(Faction faction), make_gun_tower(Faction faction), make_wall(Faction faction);
content::SharedModel make_hall(Faction faction), make_power_station(Faction faction), make_citadel(Faction faction);

} // namespace hg::procgen
