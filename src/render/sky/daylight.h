#pragma once

#include "render/common/viewpoint.h"
#include "render/sky/sky_passes.layout.h"
#include "world/world.h"

namespace hg::render {

struct SkyDescription {
    glsl::Sky sky; ///< Without its images and buffer.
    glsl::Dome dome;
};

/// The exposed light of the scene's hour and weather, as seen from there.
SkyDescription describe_sky(const world::World& world, const Viewpoint& viewpoint, double time_s);

/// How far and which way trees lean; at most of unit length.
vec2 wind_sway(const Weather& weather);

} // namespace hg::render
