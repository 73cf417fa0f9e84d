// A small rasteriser for the few models that picking and overlays need again. It shares the main one's vertices and
// coverage rules, but none of its targets, so it serves both shading modes and costs the frame's own passes nothing.
#pragma once

#include "render/common/retraced.h"
#include "render/geometry/opaque.h"

namespace hg::render {

/// `window` is a small part of the view that the terrain was chosen for.
NearestHits add_nearest_hits(Graph& graph, Geometry geometry, const glsl::View& window, const TerrainDraw& terrain);

/// The scene must have its depth. It adds no pass if nothing is asked for.
StampBuffers add_stamps(Graph& graph, const Geometry& geometry, const OpaqueScene& scene, const StampRequest& request);

} // namespace hg::render
