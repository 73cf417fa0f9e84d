// How the subgroups of a TEAM_SIZED dispatch share a list whose entries each hold work for many lanes.
#ifndef HG_RENDER_GEOMETRY_SHARES_GLSL
#define HG_RENDER_GEOMETRY_SHARES_GLSL

#include "render/common/work_list.glsl"

/// A subgroup takes every `entry_step`th entry, and of each entry's items every `item_step`th for each lane.
struct Share {
    uint first_entry;
    uint entry_step;
    uint first_item;
    uint item_step;
};

/// While there are too few entries to fill the device, several subgroups split each, so that it takes less long.
Share find_share(uint entry_count) {
    if (device_is_cpu) return Share(gl_WorkGroupID.x, gl_NumWorkGroups.x, gl_LocalInvocationID.x, gl_WorkGroupSize.x);
    const uint subgroups = gl_NumWorkGroups.x * gl_NumSubgroups,
               own = gl_WorkGroupID.x * gl_NumSubgroups + gl_SubgroupID;
    const uint parts = 1u << findMSB(clamp(subgroups / max(entry_count, 1), 1, gl_NumSubgroups));
    return Share(own / parts, subgroups / parts, own % parts * gl_SubgroupSize + gl_SubgroupInvocationID,
                 parts * gl_SubgroupSize);
}

#endif
