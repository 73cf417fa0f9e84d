#pragma once

#include "render/common/graph_names.h"

namespace hg::render {

/// Replaces each of the first `count` words by the sum of those before it. The total becomes the glsl::WorkList at
/// `list_offset`, with a workgroup for each `group_size` entries.
void add_prefix_sum(Graph& graph, std::string_view name, BufferId values, uint32_t count, BufferId list,
                    size_t list_offset, uint32_t group_size = 1);

} // namespace hg::render
