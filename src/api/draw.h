#pragma once

#include "api/state.h"

namespace hg::api {

/// Throws unless the renderer can draw that shot of that scene.
void check_shot(const Renderer::State& renderer, const Scene& scene, const Shot& shot);
void check_fog_team(const Scene& scene, const Shot& shot);
void check_minimap(const Minimap& minimap);

/// Submits the graph, and adds its counts to the stats; its timings follow when the frame has finished.
void run_graph(graph::Graph& graph, const Settings& settings, const std::shared_ptr<FrameStats>& stats);

} // namespace hg::api
