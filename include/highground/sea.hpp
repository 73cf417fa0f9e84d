// Wind over the sea, ships on it, and water inland.
#pragma once

#include <highground/types.hpp>

namespace hg {

/// Waves follow it at once. They are as many times larger than life as the map's units are.
struct SeaWind {
    static constexpr float max_speed_mps = 35;

    float speed_mps = 7; ///< 0 is a mirror, 7 a breeze with the first whitecaps, 25 a storm.
    float yaw = 2.2f;    ///< Where it blows to; as Rotation::from_yaw.
};

/// Where a unit that floats is at one tick. Its model's origin is the middle of its waterline.
struct Ship {
    UnitId unit;
    MapPoint point;
    float yaw = 0;
    float length_m = 20;
    float beam_m = 5;
};

using PondId = Id<struct PondTag>;

/// Level water within an outline, wherever the ground or a basin lies below it.
struct PondDesc {
    MapPoint centre;
    Vec2 size_m{10, 10};
    float yaw = 0;
    float level_m = 0;
    bool is_round = true;               ///< An ellipse; otherwise a rectangle.
    float fountain = 0;                 ///< From 0 to 1: how strongly rings and foam spread from the centre.
    Color color{0.012f, 0.045f, 0.04f}; ///< Where it is deep.
};

} // namespace hg
