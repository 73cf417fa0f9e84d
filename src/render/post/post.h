#pragma once

#include "render/common/scene_images.h"
#include "render/common/view.layout.h"

#include <highground/picture.hpp>

namespace hg::render {

/// Tone maps exposed radiance into eight-bit sRGB values.
ImageId add_composite(Graph& graph, ImageId color);

/// The values of any layer but Color, as floats.
ImageId add_layer(Graph& graph, Layer layer, const glsl::View& view, const SceneImages& scene);

} // namespace hg::render
