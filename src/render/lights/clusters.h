#pragma once

#include "render/common/lighting.h"
#include "render/common/viewpoint.h"
#include "world/world.h"

#include <highground/view.hpp>

namespace hg::render {

/// Lists the lamps that reach each cluster of the view (Olsson, Billeter and Assarsson, "Clustered Deferred and Forward
/// Shading"), on the async queue. Returns the buffer of their counts. With no lamp lit it adds nothing, and returns
/// none.
BufferId add_lamps(Graph& graph, world::World& world, const glsl::Tables& tables, const Viewpoint& viewpoint,
                   Lighting& lighting);

/// Makes the main queue wait for the lists, so it belongs at the end of the frame.
void read_back_lamp_counts(Graph& graph, BufferId counts, std::shared_ptr<FrameStats> stats);

} // namespace hg::render
