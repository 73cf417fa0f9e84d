#pragma once

#include "render/common/lighting.h"
#include "world/world.h"

namespace hg::render {

/// Fills a variance shadow map for the ground from the atlas and horizon of `lighting`, at half the atlas's size and
/// blurred. Its moments are of the casters' height above the ground, limited so that little light bleeds.
void add_ground_moments(Graph& graph, const world::World& world, const Lighting& lighting, ImageId target);

} // namespace hg::render
