// The quadtree's nodes beyond the map's edges. Positions are in cells.
#pragma once

#include "render/common/apron.h"
#include "render/common/view.layout.h"
#include "world/ground/heights.h"

namespace hg::render {

/// The corners of a rectangle on the map that holds the sources of all of the given one.
std::pair<dvec2, dvec2> sources_of(dvec2 low, dvec2 high, dvec2 cells);

/// For a node that lies at least partly beyond the map. Its heights are safe bounds, and its error is an estimate.
world::HeightTree::Node apron_node(const world::Heights& heights, const glsl::Apron& apron, int level, dvec2 low,
                                   dvec2 high);

/// False only if the view cannot show half a pixel of the apron.
bool may_see_apron(const world::Heights& heights, const glsl::Apron& apron, const glsl::View& view);

} // namespace hg::render
