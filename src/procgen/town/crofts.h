// Cottages with their gardens, fences and tracks.
#pragma once

#include "procgen/town/works.h"

namespace hg::procgen::town {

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

} // namespace hg::procgen::town
