#pragma once

#include "render/common/graph_names.h"

namespace hg::render {

/// How far a pixel's bloom spreads, and the grid on which parts of a picture must start for their bloom to agree.
inline constexpr int bloom_reach_px = 192;
inline constexpr int bloom_grid_px = 32;

/// The light that bright and glowing pixels spread, at a quarter of the width. `color` has the glow in alpha.
ImageId add_bloom(Graph& graph, ImageId color);

} // namespace hg::render
