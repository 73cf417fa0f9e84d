// The rules by which the CPU's wave heights and the drawn waves agree.
#ifndef HG_WORLD_SEA_SEA_LAYOUT_H
#define HG_WORLD_SEA_SEA_LAYOUT_H

#include "gpu/shared.h"

BEGIN_SHARED

/// The swell is laid down twice, turned by this angle to either side, so that the sum never repeats.
const float swell_turn = 0.21f;
const float swell_layer_share = 0.7071f;

/// Swell dies away in water that is shallower than this many times its significant height.
const float swell_depth_in_heights = 2.5f;

/// Beyond the map's edge the seabed falls by this much for each metre.
const float offshore_fall = 0.5f;

END_SHARED

#endif
