#pragma once

#include "api/import/battle/forces.h"

#include <highground/stage.hpp>

namespace hg::stages::battle {

inline constexpr double tour_s = 20;

/// Street, battle, strategic, overview and tour. The forces are kept.
std::vector<NamedCamera> make_cameras(const Forces& forces);

} // namespace hg::stages::battle
