#pragma once

#include "render/common/graph_names.h"

namespace hg::render {

/// Fills every level of the images but the first. Each texel is the mean of the area that it covers. Only what
/// lies above row `rows` of the first level is filtered.
void add_mips(Graph& graph, std::string_view name, std::span<const ImageId> images,
              int rows = std::numeric_limits<int>::max(), gpu::Queue queue = gpu::Queue::Main);

} // namespace hg::render
