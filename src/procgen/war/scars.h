// What the war has done to the battlefield's ground.
#pragma once

#include "content/map.h"

namespace hg::procgen {

struct Crater {
    vec2 centre_m;  ///< On the map.
    float radius_m; ///< To the crest of its rim.
};

/// The heightfield is too coarse for smaller craters.
inline constexpr float least_dug_radius_m = 8;

/// Lays the decals of ruts, burns, shell holes, yards and roads, and digs the great craters. Returns all craters.
std::vector<Crater> scar_battlefield(content::Map& map, uint32_t seed);

} // namespace hg::procgen
