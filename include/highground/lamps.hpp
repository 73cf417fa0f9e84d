// Point and spot lights.
#pragma once

#include <highground/types.hpp>

#include <optional>

namespace hg {

inline constexpr size_t max_lamps = 65536;

using LampId = Id<struct LampTag>;

/// Full light within the inner angle of its axis, and none beyond the outer, which is at most a right angle.
struct LampCone {
    Vec3 direction{0, -1, 0};
    float inner_angle = 0.4f;
    float outer_angle = 0.6f;
};

/// Lamps cast no shadows. At a share x of its range, one has (1 − x²)² / (1 + 8x²) of its strength.
struct LampDesc {
    Position position;
    Color color{2, 1.2f, 0.5f}; ///< The radiance of a white surface next to it, with exposure applied.
    float range_m = 12;
    std::optional<LampCone> cone; ///< Makes it a spot light.
    bool only_at_night = false;

    /// If set, the position and direction are relative to this unit, or to one of its joints, and grow with its scale,
    /// as does the range. The lamp is dark while the unit is not shown, and after it has been removed.
    UnitId unit;
    std::optional<int> joint;
};

/// New values for some lamps, read from the game's own arrays. Whatever column is absent stays as it was.
struct LampChanges {
    size_t count = 0;
    Column<LampId> ids;

    Column<Position> positions;
    Column<Vec3> directions;
    Column<Color> colors; ///< Black switches a lamp off.
    Column<float> ranges_m;
};

} // namespace hg
