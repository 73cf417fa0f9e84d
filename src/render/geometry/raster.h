#pragma once

#include "render/geometry/cull.h"

namespace hg::render {

/// Large triangles, listed by tile, for pictures up to one size.
struct TileLists {
    TileLists(Graph& graph, const Geometry& geometry, ivec2 size);

    /// For a pass that only walks the lists.
    glsl::Tiles bind(Pass& pass) const;

    glsl::Tiles values{};
    size_t tile_count;

    BufferId counts; ///< glsl::TileCounts.
    BufferId triangles;
    BufferId cut_outs;
    BufferId bin_jobs;
    BufferId heads;
    BufferId links;
};

/// The four samples of every pixel. On a GPU, large triangles are still in their tiles' lists, which saves writing them
/// out.
struct Visibility {
    ViewTarget target;
    VisibleLists visible;
    TileLists tiles;
};

/// Culls and rasterises the ground and all instances.
Visibility add_visibility(Graph& graph, const Geometry& geometry, std::string_view name, const glsl::View& view,
                          const TerrainDraw& terrain);

/// Draws depth views of up to one size, one after the other, through one set of lists.
class DepthDrawer {
public:
    DepthDrawer(Graph& graph, const Geometry& geometry, int side);

    /// Returns the view's glsl::CullCounts, which last until the next call.
    BufferId draw(const DepthView& request);

private:
    Graph& graph_;
    const Geometry& geometry_;
    VisibleLists visible_;
    TileLists tiles_;
};

} // namespace hg::render
