// What the geometry can draw a second time, for picking and overlays.
#pragma once

#include "render/common/graph_names.h"
#include "render/common/stamps.layout.h"
#include "world/tables.layout.h"

namespace hg::render {

/// What the centres of a few pixels show: a word of each for each pixel.
struct NearestHits {
    BufferId depths;
    BufferId instances; ///< Zero for ground and sky; else twice the slot, plus 1 for a prop or 2 for a unit.
};

struct StampRequest {
    glsl::StampRules rules{};
    gpu::Address ghosts = 0; ///< As units.
    uint32_t ghost_count = 0;
    uint32_t ghost_clusters = 0; ///< The most that they can list.
};

/// The buffers of glsl::Stamps.
struct StampBuffers {
    BufferId fills, masks, outline_tiles;

    glsl::Stamps read(Pass& pass) const { return {pass.read(fills), pass.read(masks), pass.read(outline_tiles)}; }
};

} // namespace hg::render
