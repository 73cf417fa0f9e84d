// Pictures of what no pass leaves in an image of its own: buffers, arrays and uploaded textures. They are outputs of
// a pass named "inspect", and are drawn only for a graph that captures outputs.
#pragma once

#include "render/common/lighting.h"
#include "render/common/scene_images.h"
#include "render/common/terrain_draw.h"
#include "render/common/view.layout.h"
#include "world/world.h"

namespace hg::render {

/// The shadow atlas, lamp clusters, the sky's levels, some of the first `page_count` terrain pages, and the clipped
/// radiance.
void add_frame_pictures(Graph& graph, const glsl::View& view, const Lighting& lighting, const TerrainDraw& terrain,
                        uint32_t page_count, const SceneImages& scene);

/// The ground's ingredients, the tables and flipbooks of effects, and the canvas's atlas.
void add_source_pictures(Graph& graph, world::World& world, double time_s, std::vector<glsl::Flipbook> flipbooks,
                         uint32_t ui_atlas);

} // namespace hg::render
