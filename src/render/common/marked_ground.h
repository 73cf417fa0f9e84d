#pragma once

#include "render/common/marked_ground.layout.h"
#include "render/common/view.layout.h"
#include "world/fixed_point.h"
#include "world/world.h"

#include <highground/settings.hpp>

namespace hg::render {

inline glsl::MarkedGround marked_ground(const world::World& world, const Settings& settings, const glsl::View& view) {
    const bool has_sea = world.map->water && settings.water;
    return {.heights = world.heights.image().texture(),
            .cell_m = float(world.heights.field().cell_m),
            .cells = world.heights.image().desc().size - 1,
            .origin_m = world::from_fixed(view.origin),
            .sea_level_m = has_sea ? world.map->water->level_m : std::numeric_limits<float>::lowest()};
}

} // namespace hg::render
