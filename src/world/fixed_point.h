#pragma once

#include "world/tables.layout.h"

namespace hg::world {

/// Anything further from the origin is clamped, which keeps the difference of two positions within 32 bits.
inline constexpr double max_coordinate_m = 1'000'000;

/// NaN becomes the lower limit.
inline int32_t to_fixed(double metres) {
    const double limited = std::min(std::max(-max_coordinate_m, metres), max_coordinate_m);
    // The offset makes truncation round to nearest.
    constexpr int64_t offset = int64_t(1) << 31;
    return int32_t(int64_t(limited * glsl::fixed_per_metre + (offset + 0.5)) - offset);
}

inline ivec3 to_fixed(dvec3 metres) {
    return {to_fixed(metres.x), to_fixed(metres.y), to_fixed(metres.z)};
}

inline dvec3 from_fixed(ivec3 position) {
    return dvec3(position) / double(glsl::fixed_per_metre);
}

} // namespace hg::world
