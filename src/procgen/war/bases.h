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

    float radius_m() const;
};

struct Road {
    vec2 from, to;
    float width_m;
};

struct Works {
    std::vector<Plot> plots; ///< None overlaps another.
    std::vector<Road> roads;
};

Works lay_out_works(uint32_t seed);

} // namespace hg::procgen::theatre
