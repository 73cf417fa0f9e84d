#pragma once

#include "render/common/lighting.h"
#include "render/common/view.layout.h"
#include "world/world.h"

#include <highground/view.hpp>

namespace hg::render {

/// Works out what every team sees, and sends that back to the world. There must be fog.
void add_sight(Graph& graph, world::World& world, const glsl::Tables& tables);

/// Returns the tables as the team knows them, for all later passes.
glsl::Tables add_hiding(Graph& graph, world::World& world, glsl::Tables tables, int team);

/// The fog as one view shows it, which follows the team's sight over a moment.
class FogFade {
public:
    void add(Graph& graph, const world::World& world, int team, const Shot& shot, const glsl::View& view,
             Lighting& lighting);

private:
    gpu::Image levels_;
    gpu::Address planes_ = 0; ///< Tells one fog and team from another.
    double time_s_ = 0;
};

} // namespace hg::render
