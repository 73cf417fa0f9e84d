#pragma once

#include <cstdint>

namespace hg::procgen {

/// Mixes all bits of a number; the same on every platform.
uint32_t hash(uint32_t value);

} // namespace hg::procgen
