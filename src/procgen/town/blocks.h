// What fills the ground between four streets.
#pragma once

#include "procgen/town/works.h"

namespace hg::procgen::town {

void fill_lot(Works& works, const Lot& lot);

/// A lot that has no houses: a market, a park or the grounds of a landmark.
void build_square(Works& works, const Lot& lot);

/// A cottage by the first side, with its yard and garden, in a fence or a hedge.
void build_croft(Works& works, const Quad& ground);

/// Builds them on about that share of what is wild on both sides of a way.
void line_with_crofts(Works& works, const Plot& way, float share);

/// Beds of vegetables.
void lay_garden(Works& works, const Plot& plot);

/// Runs a fence, a wall or a hedge round the ground, wherever that is not taken.
void enclose(Works& works, const Quad& ground);

/// Two ruts, with grass between them.
void lay_track(Works& works, vec2 from_m, vec2 to_m);

bool holds(const Quad& block, const Plot& plot);

/// Calls `visit(point, outward)` at even steps along each side.
void walk_round(const Quad& quad, float step_m, const std::function<void(vec2, vec2)>& visit);

} // namespace hg::procgen::town
