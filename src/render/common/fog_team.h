#pragma once

#include "world/world.h"

#include <highground/view.hpp>

namespace hg::render {

/// The team whose fog of war the shot shows, if any.
inline std::optional<int> fog_team(const world::World& world, const Shot& shot) {
    if (!world.fog || !shot.settings.fog) return {};
    return shot.team.value_or(world.fog->desc().player);
}

} // namespace hg::render
