#pragma once

#include "render/geometry/cull.h"
#include "render/geometry/forward.layout.h"

namespace hg::render {

/// Triangles for the hardware to draw, by class.
struct TriangleList {
    BufferId ids;
    BufferId draws;

    /// Draws the class of that index in glsl::stencil_classes, or by default all.
    void draw(Pass& pass, const gpu::RasterState& state, glsl::ForwardParams params,
              uint32_t class_index = glsl::class_count) const;
};

struct Selection {
    uint32_t phase = glsl::phase_all;
    BufferId tile_depths; ///< For the second phase.
    bool wants_blended = false;
};

/// Lists the triangles of the visible patches and clusters that can cover a sample.
TriangleList add_triangle_list(Graph& graph, const Geometry& geometry, const std::string& name, const glsl::View& view,
                               const glsl::Terrain& terrain, const VisibleLists& visible, const Selection& selection);

} // namespace hg::render
