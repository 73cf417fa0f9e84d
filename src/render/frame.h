#pragma once

#include "render/common/sprite_tiles.h"
#include "render/counters.h"
#include "render/fog/fog.h"
#include "render/minimap/minimap.h"
#include "render/overlays/overlays.h"
#include "render/post/composite.h"
#include "render/shadow/atlas.h"
#include "render/shadow/horizon.h"
#include "render/shadow/sun.h"
#include "render/sky/sky.h"
#include "render/terrain/terrain.h"
#include "render/ui/ui.h"
#include "render/water/water.h"

namespace hg::render {

/// What all views of a scene share. None of it changes a finished picture.
struct SceneCaches {
    SceneCaches(const world::World& world, size_t page_budget_bytes) : terrain(world, page_budget_bytes) {}

    Terrain terrain;
    ShadowSun shadow_sun;
    Horizon horizon;
    WaterCaches water;
    Sky sky;
    Grade grade;
    gpu::Variant warm_variant{}; ///< Of the geometry whose kernels have been built.
    std::shared_ptr<SpriteBudget> particle_budget = std::make_shared<SpriteBudget>();
};

/// What one frame of a view leaves for the next. A still starts with a fresh one.
struct ViewHistory {
    ShadowAtlas shadows;
    Shore shore;
    std::shared_ptr<ClusterBudget> cluster_budget = std::make_shared<ClusterBudget>();
    FogFade fog;
    MinimapCache minimap;
    OverlayPainter overlays;
    Ui ui;
};

/// Where a host's own passes join a frame.
struct FrameHooks {
    /// Gets the lit scene, with its depth, before bloom and the tone map. It may replace the colour.
    std::function<void(Graph&, const Viewpoint&, const glsl::View&, SceneImages&)> after_scene;
};

struct Picks;

struct FrameRequest {
    const Shot& shot;
    Rect part; ///< Of the shot's picture.
    Layer layer = Layer::Color;
    bool is_still = false;

    /// The frame's counts are added to it; those of the device, once the frame has finished.
    std::shared_ptr<FrameStats> stats;
    const Picks* picks = nullptr;
    const FrameHooks* hooks = nullptr;
};

/// What must be drawn of the picture for that part of it to agree with its neighbours.
Rect with_margin(Rect part, const world::World& world, const Shot& shot);

/// Adds all passes of a frame, and returns its picture: RGBA8 for the colour layer, and RGBA32F for the others.
ImageId add_frame(Graph& graph, world::World& world, SceneCaches& caches, ViewHistory& history,
                  const FrameRequest& request);

} // namespace hg::render
