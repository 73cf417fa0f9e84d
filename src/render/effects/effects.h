#pragma once

#include "render/common/lighting.h"
#include "render/common/scene_images.h"
#include "render/common/sprite_tiles.h"
#include "render/common/view.layout.h"
#include "world/world.h"

namespace hg::render {

struct EffectsRequest {
    const Shot& shot;
    const glsl::Tables& tables;
    const glsl::View& view;
    const Lighting& lighting;
    std::shared_ptr<SpriteBudget> budget;
    std::shared_ptr<FrameStats> stats;
};

/// Whether `add_effects` will draw, and so needs the scene's depth.
bool shows_effects(const world::World& world, const Shot& shot);

/// Blends all particles into the scene's colour.
void add_effects(Graph& graph, world::World& world, const EffectsRequest& request, const SceneImages& scene);

} // namespace hg::render
