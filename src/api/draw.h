#pragma once

#include "api/state.h"

namespace hg::api {

/// Throws unless the renderer can draw that shot of that scene.
void check_shot(const Renderer::State& renderer, const Scene& scene, const Shot& shot);
void check_fog_team(const Scene& scene, const Shot& shot);
void check_minimap(const Minimap& minimap);
void check_overlays(const Scene& scene, const Overlays& overlays);
void check_pick(const PickQuery& query);

/// Of a model.
void require_scale(float scale);

/// What a host adds to a view's frame.
struct FrameExtras {
    std::optional<render::FrameHooks> hooks;
    std::function<graph::ImageId(graph::Graph&, graph::ImageId picture)> after_picture;
    std::function<void()> after_submit;
};

void render_view(View::State& view, Scene& scene, const Shot& shot, Size window_size, const FrameExtras& extras = {});

/// Submits the graph, and adds its counts to the stats; its timings follow when the frame has finished.
void run_graph(graph::Graph& graph, const Settings& settings, const std::shared_ptr<FrameStats>& stats);

} // namespace hg::api
