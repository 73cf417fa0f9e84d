#pragma once

#include "render/geometry/shading.h"

namespace hg::render {

/// What either shading mode leaves of one view.
struct OpaqueScene {
    SceneImages images;
    glsl::View view{};
    VisibleLists visible;

    // Only the visibility buffer has these.
    Shades shades;                     ///< What `images.color` is resolved from.
    std::vector<BufferId> tile_counts; ///< Of each phase.
    BufferId surface_count;
};

/// Culls, draws, shades and resolves the ground, the sky and all that is not blended, as `view` sees them.
OpaqueScene add_opaque_scene(Graph& graph, const Geometry& geometry, std::string_view name, const glsl::View& view,
                             const TerrainDraw& terrain, const Lighting& lighting, ShadingOptions options);

} // namespace hg::render
