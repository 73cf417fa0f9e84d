// Life-size plants. Every level of one seed shows the same plant.
#pragma once

#include "procgen/matter.h"

namespace hg::procgen {

/// Level 0 has about 1,500 triangles; the last has about a dozen.
inline constexpr int prop_levels = 6;

/// The levels before this one have cut-out sprays and bark. From here on, plants are opaque and vertex-coloured.
inline constexpr int first_solid_level = 2;

// The pen's colour is that of the leaves, or of the wood if there are none.
void draw_pine(const Pen& pen, int level, uint32_t seed);
void draw_palm(const Pen& pen, int level, uint32_t seed);
void draw_fern(const Pen& pen, int level, uint32_t seed);

void draw_broadleaf(const Pen& pen, int level, uint32_t seed);
void draw_birch(const Pen& pen, int level, uint32_t seed);
void draw_bush(const Pen& pen, int level, uint32_t seed);
void draw_scrub(const Pen& pen, int level, uint32_t seed);

} // namespace hg::procgen
