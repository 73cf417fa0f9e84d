// Stones and outcrops, about a third buried. Levels are those of plants.h; the seed's remainder by `rock_shapes`
// chooses the arrangement.
#pragma once

#include "procgen/matter.h"

#include <array>

namespace hg::procgen {

inline constexpr uint32_t rock_shapes = 4;

void draw_rocks(const Pen& pen, int level, uint32_t seed);
void draw_boulder(const Pen& pen, int level, uint32_t seed);
void draw_ice(const Pen& pen, int level, uint32_t seed);
void draw_vent(const Pen& pen, int level, uint32_t seed);

/// A flat piece of bedrock, with counter-clockwise corners and a shade for each. Its picture's beds run level.
void draw_facet(const Pen& pen, const std::array<vec3, 4>& corners, const std::array<vec3, 4>& shades, float repeat);

/// Half the height of a crag. It is wider than tall.
inline constexpr float crag_radius_m = 8;

/// Beds and ledges around the origin, to be sunk into a cliff that faces +z.
void draw_crag(const Pen& pen, int level, uint32_t seed);

} // namespace hg::procgen
