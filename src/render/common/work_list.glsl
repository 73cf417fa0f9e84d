#ifndef HG_RENDER_COMMON_WORK_LIST_GLSL
#define HG_RENDER_COMMON_WORK_LIST_GLSL

#include "render/common/work_list.layout.h"

// On lavapipe a reduction over the subgroup costs a tenth of a scan, an election or an atomic, so these are built from
// reductions.

/// How many of the active lanes before this one pass true.
uint lanes_before(bool passes) {
    if (!device_is_cpu) return subgroupBallotExclusiveBitCount(subgroupBallot(passes));
    const uint own = 1u << gl_SubgroupInvocationID;
    return bitCount(subgroupOr(passes ? own : 0u) & (own - 1));
}

/// Adds the active lanes' counts to a counter with one atomic, and returns its value before them all.
uint advance(Uints counter, uint total, bool is_first_lane) {
    uint first = 0;
    if (is_first_lane) first = atomicAdd(counter.at[0], total);
    return subgroupOr(first);
}

/// As `reserve`, given the sum of the counts of the lanes before this one.
uint reserve_after(WorkLists list, uint count, uint before, uint group_size) {
    const uint total = subgroupAdd(count);
    const bool is_first_lane = before == 0 && count > 0;
    const uint first = advance(Uints(uint64_t(list) + 12), total, is_first_lane);
    if (is_first_lane && (first + group_size - 1) % group_size + total >= group_size) GUARDED {
        atomicMax(list.at[0].groups.x, min((first + total + group_size - 1) / group_size, max_work_groups));
    }
    return first + before;
}

/// Takes `count` consecutive entries for each active lane, and returns the lane's first. A workgroup of the later
/// dispatch takes `group_size` entries.
uint reserve(WorkLists list, uint count, uint group_size) {
    return reserve_after(list, count, subgroupExclusiveAdd(count), group_size);
}

/// The same for counts below eight.
uint reserve_few(WorkLists list, uint count, uint group_size) {
    const uint before =
        lanes_before((count & 1u) != 0) + 2 * lanes_before((count & 2u) != 0) + 4 * lanes_before((count & 4u) != 0);
    return reserve_after(list, count, before, group_size);
}

/// Advances a plain counter by `step` for each active lane, and returns the lane's own value.
uint reserve_one(Uints counter, uint step) {
    const uint before = lanes_before(true);
    return advance(counter, subgroupAdd(step), before == 0) + before * step;
}

/// Runs the next statement for each entry that falls to this workgroup, in a dispatch of one group for each.
#define FOR_GROUP_ENTRIES(entry, count)                                                                                \
    for (uint entry = gl_WorkGroupID.x; entry < (count); entry += gl_NumWorkGroups.x) GUARDED

// A SUBGROUP_SIZED shader may be given narrower subgroups than the device reports. Work that is shared through subgroup
// operations is therefore done by the first subgroup alone, in steps of this many.
#define SUBGROUP_STEP min(gl_SubgroupSize, gl_WorkGroupSize.x)

#endif
