// Generated units: life-size, facing +z, standing on y = 0, each with one material and team colour in its mask.
#pragma once

#include "content/model.h"

namespace hg::procgen {

enum class UnitKind : uint8_t {
    Tank,      ///< 7 m long, with a turret.
    HeavyTank, ///< 10 m, with a twin turret and a small second one.
    Walker,    ///< 7 m tall, with a turret and the loops "walk" and "idle", in that order.
    Artillery, ///< 8 m, with a raised gun on a turret.
    Aircraft,  ///< 11 m, centred on the origin.
};
inline constexpr size_t unit_kind_count = size_t(UnitKind::Aircraft) + 1;

/// The speed at which the walker's feet do not slide.
inline constexpr float walker_speed_mps = 3.5f;

content::SharedModel make_unit(UnitKind kind);

} // namespace hg::procgen
