// The parts of a .scmap that follow from its other parts.
#pragma once

#include "formats/supcom/scmap.h"

namespace hg::formats {

/// Level and dry, with the game's own sky and water, and with masks but no other picture.
Scmap blank_scmap(ivec2 cells);

/// Each is a whole DDS file.
Bytes make_normal_map(const Scmap& map);
Bytes make_water_map(const Scmap& map);

} // namespace hg::formats
