// The island of the port.
#pragma once

#include "content/map.h"
#include "procgen/props.h"
#include "procgen/sculpt.h"
#include "procgen/town/plan.h"

namespace hg::procgen::town {

/// Above this height the land belongs to the mountain.
inline constexpr float foothills_m = 55;

/// The level top of the rock on the eastern headland. Its ramp runs down along +x.
inline constexpr Plot fort_site{{1690, 1690}, {60, 40}, 2.0f};
inline constexpr float fort_level_m = 52;

/// Whether a point lies in the town or its harbour, where quays hide the steps of the ground.
inline bool is_in_port(vec2 point_m) {
    const vec2 place = to_bay(point_m);
    return std::abs(place.x) < town_reach + 0.04f && place.y < 400;
}

/// With its ground, sea and woods, and smooth where the town will stand.
content::Map make_land(const Plan& plan, uint32_t seed);

inline bool is_grass(const content::Layer& layer) {
    return layer.name.ends_with("grass");
}

/// Gives bare heights their layers and woods. Each map-wide picture gets a texel for each cell.
void cover_land(content::Map& map, const Field& scree, const Noise& noise, uint32_t seed);

/// Adds the props that give the covered land's cliffs their beds and ledges.
void face_cliffs(content::Map& map, const Noise& noise);

/// Adds a prop of a species that the woods have, and varies its scale.
void plant(content::Map& map, Species species, vec2 point_m, float scale, Random& random);

} // namespace hg::procgen::town
