#ifndef HG_RENDER_GEOMETRY_CULL_LAYOUT_H
#define HG_RENDER_GEOMETRY_CULL_LAYOUT_H

#include "render/geometry/geometry.layout.h"

BEGIN_SHARED

// The main view counts, sums and then writes, so that IDs, which break ties of depth, never depend on timing.
const uint cull_step_count = 0;
const uint cull_step_write = 1;
const uint cull_step_append = 2; ///< Both at once, in any order.

const uint pose_group_size = 64;

/// Poses beyond this many joints in a view fall back to baked frames, and count as overflows.
const uint max_posed_joints = 1u << 19;

struct CullParams {
    Tables tables;
    View view;
    Target target; ///< For splats.
    CullCountsRef counts;
    Uints visible_chunks;
    Uints chunk_offsets;
    VisibleClusters clusters;
    uint cluster_capacity;
    uint first_chunk; ///< The units' chunks follow the props'.
    uint chunk_count;
    uint step;
    uint tests_frustum;
    vec2 wind; ///< Its direction, and its strength as the length.
    float wind_phase;
    ivec3 main_eye;
    vec2 main_pixel_m;
    uint posed_joint_capacity;
};

END_SHARED

#endif
