#pragma once

#include "content/map.h"

namespace hg::procgen {

/// An island of ochre steppe, mesas and mountains, laid out as theatre.h says and scarred by its war.
content::Map make_battlefield(uint32_t seed);

} // namespace hg::procgen
