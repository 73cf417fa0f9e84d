#version 460
// One thread for each patch or cluster: writes the IDs of its marked triangles. Within a class they stay in order, so
// ties of depth fall as they do in the visibility buffer, and never depend on timing.
#include "gpu/bindless.glsl"
#include "render/geometry/forward_samples.glsl"

layout(local_size_x = slots_per_block) in;
PARAMS(SelectParams);

shared uvec2 classes_and_counts[slots_per_block];

void write_draw(uint index) {
    const bool is_all = index == class_count;
    const uint begin = is_all ? 0 : params.offsets.at[index * params.block_count];
    const uint end = params.offsets.at[min(index + 1, class_count) * params.block_count];
    const uvec2 kept = min(uvec2(begin, end), params.id_capacity);
    params.draws.at[index] = uvec4(3 * (kept.y - kept.x), 1, 3 * kept.x, 0);
    if (is_all && end > kept.y) atomicAdd(params.counts.at[0].lost_entries, end - kept.y);
}

void main() {
    const uint block = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x, lane = gl_LocalInvocationIndex;
    const uint index = block * slots_per_block + lane, patch_count = params.terrain.patch_count;
    const uint end = patch_count + min(params.counts.at[0].clusters.count, params.cluster_capacity);
    if (index <= class_count) write_draw(index);
    if (block * slots_per_block >= end) return;

    uvec4 mask = uvec4(0);
    uint own_class = 0;
    if (index < end && (index >= patch_count || params.phase != phase_rest)) mask = params.masks.at[index];
    if (index < end && index >= patch_count)
        own_class = class_index((params.clusters.at[index - patch_count].look >> 8) & 0xFFu);
    const uvec4 counts = bitCount(mask);
    classes_and_counts[lane] = uvec2(own_class, counts.x + counts.y + counts.z + counts.w);
    barrier();
    if (mask == uvec4(0)) return;

    uint entry = params.offsets.at[own_class * params.block_count + block];
    for (uint i = 0; i < lane; ++i) entry += classes_and_counts[i].x == own_class ? classes_and_counts[i].y : 0;
    [[unroll]] for (uint word = 0; word < 4; ++word) {
        for (uint bits = mask[word]; bits != 0 && entry < params.id_capacity; bits &= bits - 1) GUARDED {
            params.ids.at[entry++] = (index + 1) << triangle_bits | word << 5 | findLSB(bits);
        }
    }
}
