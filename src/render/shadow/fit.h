#pragma once

#include "render/common/viewpoint.h"
#include "world/world.h"

namespace hg::render {

/// Points whose hull holds all that can receive a shadow, for the near camera and for the wide one. They are empty if
/// the view sees none of the map.
using ShadowVolumes = std::array<std::vector<dvec3>, 2>;

ShadowVolumes fit_shadow_volumes(const world::World& world, const Viewpoint& viewpoint,
                                 std::optional<float> distance_m);

} // namespace hg::render
