// What the war has done to the battlefield's ground.
#pragma once

#include "content/map.h"

namespace hg::procgen {

struct Crater {
    vec2 centre_m;  ///< On the map.
    float radius_m; ///< To the crest of its rim.
};

/// Lays the decals of ruts, shell holes, yards and roads, and digs the great craters, which it returns.
std::vector<Crater> scar_battlefield(content::Map& map, uint32_t seed);

} // namespace hg::procgen
