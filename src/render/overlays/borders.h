#pragma once

#include "core/math.h"

#include <span>
#include <vector>

namespace hg::render {

/// For each cell, its owner in the lower byte and, in the upper, how far its centre is from other land or from the
/// grid's rim, in `border_steps_per_cell`.
std::vector<uint16_t> with_border_distances(std::span<const uint8_t> owners, ivec2 size);

} // namespace hg::render
