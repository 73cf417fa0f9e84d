// Patches of grass and flowers, lit like the ground that they stand on.
#pragma once

#include "content/model.h"

namespace hg::procgen {

enum class Herb : uint8_t { Turf, Meadow, Tussocks, Weeds, Ferns, Flowers };

/// A life-size patch of one to three metres, whose leaves have that linear colour. Flowers of each variant differ.
content::SharedModel make_herbs(Herb herb, vec3 color, uint32_t variant);

} // namespace hg::procgen
