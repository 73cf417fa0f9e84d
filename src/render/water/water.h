#pragma once

#include "content/map.h"
#include "render/common/lighting.h"
#include "render/common/scene_images.h"
#include "render/common/view.layout.h"

namespace hg::render {

/// Lays the sea over the submerged samples, and returns the whole picture.
ImageId add_water(Graph& graph, const content::Map& map, const glsl::View& view, const Lighting& lighting,
                  const SceneImages& scene);

} // namespace hg::render
