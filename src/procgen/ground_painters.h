// How each kind of ground is drawn. Only the ratios of their colours matter, since the mean is set afterwards.
#pragma once

#include "procgen/canvas.h"

namespace hg::procgen {

inline constexpr int ground_side = 512;

Canvas paint_grass();
Canvas paint_dry_grass();
Canvas paint_forest_floor();
Canvas paint_dirt();
Canvas paint_cracked_mud();
Canvas paint_sand();
Canvas paint_gravel();
Canvas paint_rock();
Canvas paint_cliff();
Canvas paint_snow();
Canvas paint_ice();
Canvas paint_lava();
Canvas paint_paving();

} // namespace hg::procgen
