#pragma once

#include "render/geometry/raster.h"

namespace hg::render {

/// If the graph captures outputs, paints the samples' IDs in false colours, before shading overwrites them.
void add_id_pictures(Graph& graph, const Geometry& geometry, const Visibility& visibility, const TerrainDraw& terrain);

} // namespace hg::render
