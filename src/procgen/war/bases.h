// Where the buildings of both armies stand, and the roads between them. Points are those of the theatre's plan.
#pragma once

#include "procgen/war/theatre.h"

namespace hg::procgen::theatre {

struct Plot {
    UnitKind kind;
    uint8_t team;
    vec2 centre;
    vec2 facing;
    float scale = 1;
    bool is_at_front = false;
    bool is_gate = false; ///< A lane starts before it.

    float radius_m() const;
};

struct Road {
    vec2 from, to;
    float width_m;
};

/// Paved ground, in a fringe of bare earth.
struct Yard {
    vec2 centre;
    vec2 facing;
    vec2 size_m; ///< Along its facing, and across.
    bool is_round = false;
};

struct Works {
    std::vector<Plot> plots; ///< Gates and walls may touch the others.
    std::vector<Road> roads;
    std::vector<Yard> yards;
};

Works lay_out_works();

} // namespace hg::procgen::theatre
