#pragma once

#include "render/geometry/geometry.h"

namespace hg::render {

/// What one view sees. Views that are drawn one after the other may use the same lists.
struct VisibleLists {
    VisibleLists(Graph& graph, const Geometry& geometry);

    BufferId counts; ///< glsl::CullCounts.
    BufferId chunks;
    BufferId chunk_offsets;
    BufferId clusters;
};

/// Tests chunks, then instances, chooses levels of detail, and lists clusters. Splats are drawn at once. The counts
/// must have been reset.
void add_culling(Graph& graph, const Geometry& geometry, const ViewTarget& target, Instances instances,
                 const VisibleLists& lists);

/// For a scene whose units have that many joints in all.
uint32_t posed_joint_capacity(size_t joint_count);

void reset(Pass& pass, const VisibleLists& lists);

} // namespace hg::render
