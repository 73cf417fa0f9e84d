// What fills the ground between four streets.
#pragma once

#include "procgen/town/works.h"

namespace hg::procgen::town {

void fill_lot(Works& works, const Lot& lot);

/// A lot that has no houses: a market, a park or the grounds of a landmark.
void build_square(Works& works, const Lot& lot);

} // namespace hg::procgen::town
