// The plan of the battlefield, which both its ground and its armies follow. Two armies march from bases in the east
// and the west, along corridors between mesas, to a front that runs from the mountains down to a bay.
// Points of the plan are in metres from the middle of the map, before `on_map` bends them.
#pragma once

#include "core/math.h"

#include <array>
#include <string_view>
#include <vector>

namespace hg::procgen::theatre {

inline constexpr float half_side_m = 2880;
inline constexpr float gate_m = 1400;  ///< From the middle to where units start,
inline constexpr float depot_m = 1660; ///< to where the buildings end and the reserves begin,
inline constexpr float rear_m = 1980;  ///< and to where those end.
inline constexpr float base_half_width_m = 165;
inline constexpr int files_in_lane = 7;
inline constexpr float file_spacing_m = 13;
inline constexpr float outpost_radius_m = 46;

/// A way from base to base.
struct Corridor {
    float z_m;              ///< At the front.
    float flare_m;          ///< How much further south it lies at the bases.
    std::string_view lanes; ///< From the south: 'L' for a lane of companies, 'a' for an avenue of giants.

    float width_m() const;

    /// `aside_m` counts south from its middle, as at the front. Further back, the files close up.
    vec2 point(float x_m, float aside_m) const;
};

inline constexpr std::array<Corridor, 5> corridors{
    {{540, 200, "LaL"}, {180, 100, "LLL"}, {-225, 0, "LaLL"}, {-630, -70, "LLL"}, {-990, -140, "LaL"}}};

struct Lane {
    const Corridor* corridor;
    float aside_m;
    bool is_avenue;
};

std::vector<Lane> lanes();

/// The middles of the eastern army's strongpoints, between the corridors. The western ones mirror them.
std::vector<vec2> outposts();

/// Where the armies meet, at that z.
float front_x_m(float z_m, double time_s);
inline constexpr float front_swing_m = 95;

/// How far a point lies from all corridors, bases and outposts; negative within one.
float from_open_ground_m(vec2 point);

/// How far a point lies from the bay; negative on its water.
float from_bay_m(vec2 point);

vec2 on_map(vec2 point);
vec2 on_plan(vec2 xz_m);

} // namespace hg::procgen::theatre
