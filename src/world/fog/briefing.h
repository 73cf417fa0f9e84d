#pragma once

#include <cstdint>

namespace hg::world {

/// As the `unit_count` of a team's knowledge: what it knows is the real tables.
inline constexpr uint32_t briefed_unit_count = ~0u;

} // namespace hg::world
