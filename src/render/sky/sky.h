#pragma once

#include "render/common/lighting.layout.h"
#include "render/common/viewpoint.h"
#include "world/world.h"

namespace hg::render {

/// The sun and the sky for the scene's daylight, as seen from there.
glsl::Sky describe_sky(const world::World& world, const Viewpoint& viewpoint);

} // namespace hg::render
