// The names that every pass uses.
#pragma once

#include "graph/graph.h"

namespace hg::render {

using gpu::Format;
using graph::BufferId, graph::Graph, graph::ImageId, graph::Pass;

} // namespace hg::render
