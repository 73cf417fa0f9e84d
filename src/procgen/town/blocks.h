// What fills the ground between four streets.
#pragma once

#include "procgen/town/works.h"

namespace hg::procgen::town {

void fill_lot(Works& works, const Lot& lot);

/// A lot that has no houses: a market, a park or the grounds of a landmark.
void build_square(Works& works, const Lot& lot);

bool holds(const Quad& block, const Plot& plot);

/// Calls `visit(point, outward)` at even steps along each side.
void walk_round(const Quad& quad, float step_m, const std::function<void(vec2, vec2)>& visit);

} // namespace hg::procgen::town
