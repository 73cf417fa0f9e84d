#pragma once

#include "render/common/graph_names.h"
#include "render/common/terrain.layout.h"

namespace hg::render {

/// The patches that one view sees. The default has none.
struct TerrainDraw {
    glsl::Terrain values{};
    ImageId albedo_pages;
    ImageId normal_pages;

    /// For a pass that shades; one that only rasterises can take `values`.
    glsl::Terrain bind(Pass& pass) const {
        glsl::Terrain bound = values;
        bound.albedo_pages = pass.sample(albedo_pages);
        bound.normal_pages = pass.sample(normal_pages);
        return bound;
    }
};

} // namespace hg::render
