// The shape of the battlefield: an island with mountains in the north, mesas between the armies' ways, and folds in
// the open ground.
#pragma once

#include "procgen/sculpt.h"

namespace hg::procgen::theatre {

/// A point of the square from −1 to 1, and what the plan says of it.
struct Place {
    vec2 point;
    vec2 plan;
    float wild_m;
    float front_m;
    float holding_m;
    float basin_m;

    /// 1 where the front passes, and 0 well behind it.
    float embattled() const { return ramp(340, 80, front_m) * ramp(130, 40, wild_m); }

    /// 1 in the bed of a dry river. They wind from the mountains to the sea, across the armies' ways.
    float wadi() const;
};

/// The plan's distances, worked out once.
class Chart {
public:
    Chart();
    Place at(vec2 point) const;

private:
    content::Grid<vec4> distances_;
};

/// The swells and low banks of the open ground, from 0 in a dip to 1 on a crest.
float fold_at(const Noise& noise, vec2 point);

/// A place, and what has become of its ground. These are from 0 to 1.
struct Soil : Place {
    float fold;
    float lush;  ///< The island is green at both ends and along its wadis, and parched between them.
    float burnt; ///< Grass fires have run along the front.
    float bare;  ///< The turf has worn through in patches.
};

Soil soil_at(const Noise& noise, const Place& place);

content::Heightfield make_relief(const Noise& noise, const Chart& chart);

} // namespace hg::procgen::theatre
