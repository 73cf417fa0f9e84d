// Generated maps and models, to start a game with before it has art of its own. Link highground::importers.
// An unknown name throws Error, which lists the known ones.
#pragma once

#include <highground/map.hpp>
#include <highground/model.hpp>

namespace hg {

/// "island": 2 km across, with woods, cliffs and two starts on level ground. "battlefield": the scarred steppe of the
/// built-in battle.
HG_API Map built_in_map(std::string_view name, uint32_t seed = 1);

/// A life-size war machine, named by faction and kind, such as "slabs/tank" or "spikes/factory". Armed ones have a
/// turret and the joint "muzzle"; those with legs have the clips "walk", for 3.5 m/s, and "idle".
HG_API Model built_in_model(std::string_view name);
HG_API std::vector<std::string> built_in_models();

/// A square picture of a built-in model for a button, from 16 to 1024 texels a side. Show it at half its size.
HG_API Picture built_in_portrait(const Model& model, int side_px, Color team_color);

} // namespace hg
