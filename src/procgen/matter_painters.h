// The pictures of each Matter. Their colours are relative: only the contrasts count.
#pragma once

#include "procgen/canvas.h"

namespace hg::procgen {

Canvas paint_bark();
Canvas paint_birch_bark();
Canvas paint_stone();

/// The sprays below are painted at least this high, on an empty canvas of height zero.
inline constexpr float spray_floor = 40;

Canvas paint_leaves();
Canvas paint_needles();
Canvas paint_frond();
Canvas paint_twigs();
Canvas paint_blades();
Canvas paint_straw();
Canvas paint_blossoms();

} // namespace hg::procgen
