// Changes to props and decals that fog may hold back. Handles are checked and handed out at once; each piece shows
// when the player sees it. Without fog they take effect directly.
#pragma once

#include "world/world.h"

namespace hg::world {

void submit_edit(World& world, Edit edit);

std::vector<PropId> add_props(World& world, std::span<const Prop> props, Packing packing = Packing::Shared);
void remove_props(World& world, std::span<const PropId> props);
void topple_props(World& world, std::span<const PropId> props, dvec2 away_from_m, double start_s);

DecalId add_decals(World& world, std::span<const content::Decal> decals);
void remove_decals(World& world, std::span<const DecalId> groups);

} // namespace hg::world
