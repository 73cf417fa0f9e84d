// The plan of the battlefield, which both its ground and its armies follow. Two armies march from bases in the east
// and the west, through passes and across a basin, to a front that runs from the mountains down to a bay.
// Points of the plan are in metres from the middle of the map, before `on_map` turns them.
#pragma once

#include "procgen/war/army.h"

#include <array>
#include <vector>

namespace hg::procgen::theatre {

inline constexpr float half_side_m = 2880;
inline constexpr float file_spacing_m = 14;

/// The heading of a camera that has the plan's north at the top. It puts the sun to one side at noon and at dusk.
inline constexpr float heading = -0.6f;

/// The first faction comes from the east, and the second from the west.
inline float home_side(int team) {
    return team == 0 ? 1 : -1;
}

inline vec2 right_of(vec2 way) {
    return {-way.y, way.x};
}

/// One army's way from a gate of its base to a sector, and a little beyond.
class Route {
public:
    /// Each knot is a point, and how closely the files keep together there. The last is the gate.
    Route(vec2 centre, vec2 axis, float side, std::vector<vec3> knots);

    /// From the sector's centre to the gate.
    float length_m() const { return length_m_; }

    /// `back_m` counts from the sector's centre towards the gate, and `aside_m` south, as at the front.
    vec2 point(float back_m, float aside_m) const;

    /// As `point`, but near the front all files wind alike, so that none runs into another.
    vec2 file_point(float back_m, float aside_m) const;

private:
    struct Station {
        vec2 point;
        vec2 aside;
    };
    std::vector<Station> stations_;
    float length_m_ = 0;
};

struct Lane {
    float aside_m;
    int files; ///< None in an avenue of giants.
};

/// A stretch of the front.
struct Sector {
    vec2 centre;
    vec2 axis; ///< A unit vector towards the eastern army.
    std::vector<Lane> lanes;
    float width_m;
    std::array<Route, faction_count> routes;

    bool is_coast() const;
    vec2 point(vec2 along_and_aside_m) const;

    /// How far along the axis the armies meet.
    float front_m(float aside_m, double time_s) const;
};
inline constexpr float front_swing_m = 95;

/// From the coast to the mountains.
const std::vector<Sector>& sectors();

/// The one that the close cameras show.
inline const Sector& coast() {
    return sectors().front();
}

/// Where heaps of scrap burn in the sector on the coast, along its axis and aside.
inline constexpr std::array<vec2, 5> blazes{{{236, 122}, {112, 126}, {-75, 118}, {-150, 10}, {190, -8}}};

/// A round piece of open ground that one army holds.
struct Holding {
    enum Use : uint8_t { Outpost, Camp, Rings, Blocks, Airfield }; ///< The last three are plans of bases.

    Use use;
    uint8_t team;
    vec2 centre;
    float radius_m;
    float bearing; ///< Of the way that it faces.
};

const std::vector<Holding>& holdings();

/// Dirt roads between the holdings, and the passes that join the routes.
const std::vector<std::vector<vec2>>& trails();

/// How far a point lies from some things; negative within them.
struct Distances {
    float open_m;    ///< Any ground that armies use.
    float front_m;   ///< The line through the sectors' centres.
    float holding_m; ///< Bases.
    float basin_m;
};

/// It is slow, so sample it into a grid.
Distances distances_at(vec2 point);

/// From the wooded ridges that part the western camps; negative on them.
float from_thickets_m(vec2 point);

/// How far a point lies from the bay; negative on its water.
float from_bay_m(vec2 point);

vec2 on_map(vec2 point);
vec2 on_plan(vec2 xz_m);

/// From a place in the sector on the coast to the map.
vec2 on_coast(vec2 along_and_aside_m);

/// Of a unit that faces that way on the plan.
float yaw_of(vec2 way);

} // namespace hg::procgen::theatre
