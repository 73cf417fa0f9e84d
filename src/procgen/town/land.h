// The island of the port, whose town fans out from a round bay in the south.
#pragma once

#include "content/map.h"
#include "procgen/props.h"
#include "procgen/random.h"

namespace hg::procgen::town {

inline constexpr float map_side_m = 2560;
inline constexpr vec2 bay_centre_m{1280, 1930};

/// The quay reaches this far to either side of north, as seen from the bay's centre.
inline constexpr float quay_reach = 0.82f;

/// The point at a bearing from the bay's centre, which grows from north to east, and that far inland of the quay's
/// edge.
vec2 from_quay(float bearing, float inland_m);

/// The inverse: the bearing and the distance inland.
vec2 to_quay(vec2 point_m);

/// With its ground, sea and woods, and smooth where the town will stand.
content::Map make_land(uint32_t seed);

/// Adds a prop of a species that the woods have, and varies its scale.
void plant(content::Map& map, Species species, vec2 point_m, float scale, Random& random);

} // namespace hg::procgen::town
