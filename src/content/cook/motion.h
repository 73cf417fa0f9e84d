#pragma once

#include "content/cooked_model.h"

namespace hg::content {

/// Fills `skin_matrices` and `bounds`, given the vertices and `rest_bounds`.
void bake_motion(CookedModel& cooked, const Model& model);

} // namespace hg::content
