// The mountain behind the town: ridges first, then gullies, bands of cliff, and the scree that falls from them.
#pragma once

#include "procgen/sculpt.h"

namespace hg::procgen::town {

/// The height of its bare ridges and the corries between them. It is negative far from them.
float ridges_m(const Noise& noise, vec2 point_m);

/// Cuts gullies of that spacing into all slopes. Those of the next, finer pass run down their flanks.
void carve_gullies(content::Heightfield& land, float spacing_m, float depth_m);

/// The level of a point among the beds of rock, which are folded, and dip to the west.
float bed_level_m(vec2 point_m, float height_m);

/// Steepens the hard beds into cliffs, and flattens the soft ones between them into ledges.
float terraced_m(const Noise& noise, vec2 point_m, float height_m);

/// Heaps fans of stones below the gullies of cliffs. Returns the share of the ground that they cover, at each sample.
Field shed_scree(content::Heightfield& land, Random random);

} // namespace hg::procgen::town
