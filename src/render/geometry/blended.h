#pragma once

#include "render/geometry/opaque.h"

namespace hg::render {

/// Returns `color` with the view's blended materials drawn over it. If no model has one, it adds no pass.
ImageId add_blended(Graph& graph, const Geometry& geometry, const OpaqueScene& opaque, const Lighting& lighting,
                    const std::optional<Sea>& sea, ImageId color);

} // namespace hg::render
