#ifndef HG_RENDER_COMMON_WORK_LIST_GLSL
#define HG_RENDER_COMMON_WORK_LIST_GLSL

#include "render/common/work_list.layout.h"

/// Takes `count` consecutive entries for each active lane, with one atomic for the whole subgroup, and returns the
/// lane's first. A workgroup of the later dispatch takes `group_size` entries.
uint reserve(WorkLists list, uint count, uint group_size) {
    const uint total = subgroupAdd(count);
    uint first = 0;
    if (subgroupElect() && total > 0) {
        first = atomicAdd(list.at[0].count, total);
        const uint groups = (first + total + group_size - 1) / group_size;
        const uint groups_before = (first + group_size - 1) / group_size;
        if (groups > groups_before) atomicMax(list.at[0].groups.x, min(groups, max_work_groups));
    }
    return subgroupBroadcastFirst(first) + subgroupExclusiveAdd(count);
}

/// Advances a plain counter by `step` for each active lane, with one atomic, and returns the lane's own value.
uint reserve_one(Uints counter, uint step) {
    const uint up_to_own = subgroupInclusiveAdd(step), total = subgroupMax(up_to_own);
    uint first = 0;
    if (up_to_own == step) first = atomicAdd(counter.at[0], total);
    return subgroupBroadcastFirst(first) + up_to_own - step;
}

/// Runs the next statement for each entry that falls to this workgroup, in a dispatch of one group for each.
#define FOR_GROUP_ENTRIES(entry, count)                                                                                \
    for (uint entry = gl_WorkGroupID.x; entry < (count); entry += gl_NumWorkGroups.x) GUARDED

// A SUBGROUP_SIZED shader may be given narrower subgroups than the device reports. Work that is shared through subgroup
// operations is therefore done by the first subgroup alone, in steps of this many.
#define SUBGROUP_STEP min(gl_SubgroupSize, gl_WorkGroupSize.x)

#endif
