// Shades a map by its own game's formulas, in place of the sky and the sea.
#pragma once

#include "render/common/lighting.h"
#include "render/common/scene_images.h"
#include "render/common/view.layout.h"
#include "world/world.h"

#include <highground/settings.hpp>

namespace hg::render {

/// Null unless the settings ask for it and the map has one.
const content::GameLook* game_look(const world::World& world, const Settings& settings);

bool shows_game_water(const world::World& world, const Settings& settings);

/// There must be a game's look. Particles get a plain light of the same colours.
Lighting light_as_game(Graph& graph, world::World& world, const glsl::View& view, const Settings& settings);

/// Returns the whole picture.
ImageId add_game_water(Graph& graph, const glsl::View& view, const Lighting& lighting, const SceneImages& scene);

} // namespace hg::render
