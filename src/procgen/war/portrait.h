#pragma once

#include "content/model.h"

namespace hg::procgen {

/// A picture of a machine for a button, as `paint_icon` draws it.
content::Image paint_portrait(const content::Model& machine, int side_px, vec3 team_color);

} // namespace hg::procgen
