#pragma once

#include <highground/types.hpp>

namespace hg {

inline constexpr int max_teams = 32;

/// The state of some units at one tick of the game, read from the game's own arrays. Whatever column is absent, and
/// whichever unit is not listed, stays as it was.
struct UnitStates {
    size_t count = 0;
    Column<UnitId> ids;

    Column<Position> positions;
    Column<Vec3> float_positions; ///< In place of `positions`.
    Column<Rotation> rotations;
    Column<float> yaws; ///< In place of `rotations`.
    Column<uint8_t> teams;
    Column<bool> teleported; ///< Shows the new place at once. A unit's first tick always does.
};

} // namespace hg
