// The island of the port.
#pragma once

#include "content/map.h"
#include "procgen/props.h"
#include "procgen/sculpt.h"
#include "procgen/town/plan.h"

namespace hg::procgen::town {

/// With its ground, sea and woods, and smooth where the town will stand.
content::Map make_land(const Plan& plan, uint32_t seed);

inline bool is_grass(const content::Layer& layer) {
    return layer.name.ends_with("grass");
}

/// Gives bare heights their layers and woods. Each map-wide picture gets a texel for each cell.
void cover_land(content::Map& map, const Noise& noise, uint32_t seed);

/// Adds a prop of a species that the woods have, and varies its scale.
void plant(content::Map& map, Species species, vec2 point_m, float scale, Random& random);

} // namespace hg::procgen::town
