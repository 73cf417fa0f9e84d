#pragma once

#include "render/geometry/cull.h"

namespace hg::render {

inline constexpr size_t max_phases = 6;

/// Whether the view is drawn in several phases.
bool culls_hidden_clusters(const Settings& settings, const glsl::View& view);

/// How many pixels a buffer needs for a picture, if shaders load whole rows of a tile from it.
inline size_t padded_pixel_count(ivec2 size) {
    return size_t(size.x) * size_t(size.y) + glsl::tile_size;
}

/// Large triangles, listed by tile, for pictures up to one size.
struct TileLists {
    TileLists(Graph& graph, const Geometry& geometry, ivec2 size, size_t triangles_per_tile);

    /// For a pass that only walks the lists.
    glsl::Tiles bind(Pass& pass) const;

    glsl::Tiles values{};
    size_t tile_count;

    BufferId counts; ///< glsl::TileCounts.
    BufferId triangles;
    BufferId cut_outs;
    BufferId bin_jobs;
    BufferId lengths;
    BufferId lists;
    BufferId spills;
};

/// The four samples of every pixel. On a GPU, large triangles are still in their tiles' lists, which saves writing them
/// out.
struct Visibility {
    ViewTarget target;
    VisibleLists visible;
    TileLists tiles;
    std::vector<BufferId> phase_counts; ///< The `tiles.counts` of each phase.
};

/// Culls and rasterises the ground and all instances.
Visibility add_visibility(Graph& graph, const Geometry& geometry, std::string_view name, const glsl::View& view,
                          const TerrainDraw& terrain);

/// Draws the listed triangles into the samples, for a reader that does not walk the lists.
void add_tile_merge(Graph& graph, const Geometry& geometry, const Visibility& visibility);

/// Draws depth views of up to one size. They take turns at two sets of lists, so that two can overlap.
class DepthDrawer {
public:
    DepthDrawer(Graph& graph, const Geometry& geometry, int side);

    /// Returns the view's glsl::CullCounts, which last until the next call.
    BufferId draw(const DepthView& request);

private:
    Graph& graph_;
    const Geometry& geometry_;
    std::array<VisibleLists, 2> visible_;
    std::array<TileLists, 2> tiles_;
    size_t turn_ = 0;
};

} // namespace hg::render
