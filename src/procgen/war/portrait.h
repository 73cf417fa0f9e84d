#pragma once

#include "content/model.h"

namespace hg::procgen {

/// A picture of a machine for a button, from its front left and above, on a clear background. Its edges are hard, so
/// paint it at twice the size at which it shows.
content::Image paint_portrait(const content::Model& machine, int side_px, vec3 team_color);

} // namespace hg::procgen
