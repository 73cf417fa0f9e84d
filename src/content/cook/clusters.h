#pragma once

#include "content/cook/levels.h"
#include "content/cooked_model.h"

namespace hg::content {

/// Cuts the level into the fewest compact clusters that it can, and appends it to `cooked`.
void append_level(CookedModel& cooked, const SoupLevel& level, std::span<const Material> materials,
                  std::span<const mat4> rest_from_mesh);

} // namespace hg::content
