// Puts the small things on the battlefield: stones, scrub, and the litter of its war.
#pragma once

#include "procgen/war/relief.h"
#include "procgen/war/scars.h"

#include <span>

namespace hg::procgen {

/// The map has its heights and layers already.
void strew_battlefield(content::Map& map, const Noise& noise, const theatre::Chart& chart,
                       std::span<const Crater> craters, uint32_t seed);

} // namespace hg::procgen
