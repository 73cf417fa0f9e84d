// Models of what lies about a battlefield.
#pragma once

#include "content/model.h"

namespace hg::procgen {

enum class Litter : uint8_t {
    Clods,   ///< A spray of them, eight metres wide.
    Rim,     ///< Of a shell hole.
    Spoil,   ///< A piece of a great crater's rim, or of a berm. It runs along x, and its steep side faces −z.
    Stump,   ///< Splintered and charred.
    Bramble, ///< What fire leaves of a shrub.
    Scrap,
    TankTrap,
};
inline constexpr size_t litter_count = size_t(Litter::TankTrap) + 1;

inline constexpr float rim_radius_m = 3, spoil_length_m = 8;

content::SharedModel make_litter(Litter litter);

} // namespace hg::procgen
