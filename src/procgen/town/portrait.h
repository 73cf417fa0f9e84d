#pragma once

#include "content/model.h"

namespace hg::procgen::town {

/// A square icon of a design, seen from its front right and above, on a clear background.
content::Image paint_portrait(const content::Model& model, int side);

} // namespace hg::procgen::town
