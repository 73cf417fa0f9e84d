#pragma once

#include "world/ground/heights.h"

namespace hg::render {

/// Whether the bounds of any of the smallest nodes of the ground are accepted, and those of all nodes above it.
bool any_ground(const world::Heights& heights, const std::function<bool(const Box&)>& accepts);

} // namespace hg::render
