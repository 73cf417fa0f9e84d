// Life-size plants of opaque, vertex-coloured triangles. Every level of one seed shows the same plant.
#pragma once

#include "procgen/pen.h"

namespace hg::procgen {

/// Level 0 has up to 2,000 triangles; the last has about a dozen.
inline constexpr int plant_levels = 5;

/// Pines, broadleaves, birches and bushes also have this level, whose leaves are small enough to stand beside.
inline constexpr int close_level = -1;

// The pen's colour is that of the leaves, or of the wood if there are none.
void draw_pine(const Pen& pen, int level, uint32_t seed);
void draw_broadleaf(const Pen& pen, int level, uint32_t seed);
void draw_birch(const Pen& pen, int level, uint32_t seed);
void draw_palm(const Pen& pen, int level, uint32_t seed);
void draw_dead_tree(const Pen& pen, int level, uint32_t seed);
void draw_bush(const Pen& pen, int level, uint32_t seed);
void draw_fern(const Pen& pen, int level, uint32_t seed);
void draw_cactus(const Pen& pen, int level, uint32_t seed);

} // namespace hg::procgen
