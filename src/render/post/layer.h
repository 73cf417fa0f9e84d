#pragma once

#include "render/common/scene_images.h"
#include "render/common/view.layout.h"

#include <highground/picture.hpp>

namespace hg::render {

/// The values of any layer but Color, as floats.
ImageId add_layer(Graph& graph, Layer layer, const glsl::View& view, const SceneImages& scene);

} // namespace hg::render
