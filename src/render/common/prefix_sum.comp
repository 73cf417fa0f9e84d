#version 460
#include "gpu/bindless.glsl"
#include "render/common/prefix_sum.layout.h"

const uint threads = 512;
layout(local_size_x = threads) in;
PARAMS(PrefixSumParams);

shared uint subgroup_sums[threads];

void main() {
    // Runs follow the subgroups' order, which need not be that of the local indices.
    const uint run = (params.count + threads - 1) / threads;
    const uint begin = min((gl_SubgroupID * gl_SubgroupSize + gl_SubgroupInvocationID) * run, params.count);
    const uint end = min(begin + run, params.count);

    uint sum = 0;
    for (uint i = begin; i < end; ++i) sum += params.values.at[i];
    uint before = subgroupExclusiveAdd(sum);
    if (gl_SubgroupInvocationID == gl_SubgroupSize - 1) subgroup_sums[gl_SubgroupID] = before + sum;
    barrier();

    for (uint i = 0; i < gl_SubgroupID; ++i) before += subgroup_sums[i];
    for (uint i = begin; i < end; ++i) {
        const uint value = params.values.at[i];
        params.values.at[i] = before;
        before += value;
    }
    if (gl_SubgroupID == gl_NumSubgroups - 1 && gl_SubgroupInvocationID == gl_SubgroupSize - 1) {
        const uint groups = (before + params.group_size - 1) / params.group_size;
        params.total.at[0] = WorkList(uvec3(min(groups, max_work_groups), 1, 1), before);
    }
}
