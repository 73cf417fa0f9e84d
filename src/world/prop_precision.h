#pragma once

#include <algorithm>
#include <cmath>

namespace hg::world {

/// Props drop this many of a fixed position's lowest bits.
inline int prop_position_shift(float detail_scale) {
    return std::clamp(2 + int(std::lround(std::log2(detail_scale))), 2, 10);
}

} // namespace hg::world
