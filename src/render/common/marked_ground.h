#pragma once

#include "render/common/marked_ground.layout.h"
#include "render/common/view.layout.h"
#include "world/fixed_point.h"
#include "world/world.h"

#include <highground/settings.hpp>

namespace hg::render {

/// Nothing if the map has no sea, or the settings hide it.
inline std::optional<float> shown_sea_level_m(const world::World& world, const Settings& settings) {
    return world.map->water && settings.water ? std::optional(world.map->water->level_m) : std::nullopt;
}

inline glsl::MarkedGround marked_ground(const world::World& world, const Settings& settings, const glsl::View& view) {
    return {.heights = world.heights.image().texture(),
            .cell_m = float(world.heights.field().cell_m),
            .cells = world.heights.image().desc().size - 1,
            .origin_m = world::from_fixed(view.origin),
            .sea_level_m = shown_sea_level_m(world, settings).value_or(std::numeric_limits<float>::lowest())};
}

} // namespace hg::render
