// Whole maps from a seed, with their ground, sea and woods. Each has two starts on open, level ground.
#pragma once

#include "content/map.h"

namespace hg::procgen {

inline constexpr size_t continent_prop_count = 4'000'000;

/// An eroded island on 2 km of sea, with coves, cliffs and a sandy shelf.
content::Map make_island(uint32_t seed);

/// 81 km of gentle land with lakes and some ranges, and `continent_prop_count` props.
content::Map make_continent(uint32_t seed);

} // namespace hg::procgen
