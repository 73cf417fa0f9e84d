#pragma once

#include "content/map.h"

namespace hg::procgen {

/// An island of ochre steppe, mesas and mountains, laid out as theatre.h says and scarred by its war.
content::Map make_battlefield(uint32_t seed);

/// Adds the decals of that war: ruts, craters and the bases' aprons and roads.
void scar_battlefield(content::Map& map, uint32_t seed);

} // namespace hg::procgen
