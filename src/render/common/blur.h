#pragma once

#include "render/common/graph_names.h"

namespace hg::render {

/// A Gaussian that reaches four texels each way. The image's outer texels repeat beyond its edges.
struct Blur {
    float sigma = 1.6f; ///< In texels.

    /// If not zero, green is a distance in metres. It is kept, and nothing is blurred across a step in it of more than
    /// x + y · distance.
    vec2 edge_m{0};
    gpu::Queue queue = gpu::Queue::Main;
};

/// Blurs the images in place, all in the same two passes.
void add_blur(Graph& graph, const std::string& name, std::span<const ImageId> images, const Blur& blur = {});

} // namespace hg::render
