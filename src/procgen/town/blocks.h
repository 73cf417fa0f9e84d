// What fills the ground between four streets.
#pragma once

#include "procgen/town/works.h"

namespace hg::procgen::town {

/// Its corners run from the south-west, along the side that faces the sea, and round.
struct Quad {
    std::array<vec2, 4> corners;

    vec2 at(vec2 uv) const;
    vec2 outward(size_t side) const;

    /// With each side moved in by its own distance.
    Quad inset(vec4 distances_m) const;

    /// The rectangle that fits best, facing the sea.
    Plot plot() const;
};

enum class Quarter : uint8_t {
    None,
    Cottages,
    Village,
    Workers,
    Burghers,
    Centre,
    Stores,
    Factory,
    Gasworks,
    Market,
    TownHall,
    Church,
    Chapel,
    Park
};

void fill_block(Works& works, const Quad& block, Quarter quarter);

} // namespace hg::procgen::town
