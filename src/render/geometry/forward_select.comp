#version 460
// One subgroup for each patch or cluster: marks the triangles that can cover a sample, so that the hardware is spared
// those that face away or fall between samples, which in a strategy game's view are most.
#include "gpu/bindless.glsl"
#include "render/common/work_list.glsl"
#include "render/geometry/forward_samples.glsl"

SUBGROUP_SIZED;
PARAMS(SelectParams);
layout(constant_id = constant_draws_terrain) const bool draws_terrain = false;

#include "render/geometry/cluster_tests.glsl"
#include "render/geometry/set_up.glsl"

bool can_cover(Triangle triangle) {
    const ivec2 reach = unpack_pixel(triangle.last_pixel) - unpack_pixel(triangle.first_pixel);
    bool covers = max(reach.x, reach.y) > 1;
    vec4 depths;
    [[unroll]] for (int i = 0; i < 4; ++i)
        covers = covers || any(covered_samples(triangle, column_values(triangle, float(i & 1)), float(i >> 1), depths));
    return covers;
}

uvec4 bit_of(uint triangle) {
    return mix(uvec4(0), uvec4(1u << (triangle & 31u)), equal(uvec4(triangle >> 5), uvec4(0, 1, 2, 3)));
}

void keep(uint index, uint surface_class, uvec4 lane_mask) {
    const uvec4 mask = subgroupOr(lane_mask), counts = bitCount(mask);
    if (!subgroupElect()) return;
    params.masks.at[index] = mask;
    if (mask == uvec4(0)) return;
    atomicAdd(params.offsets.at[class_index(surface_class) * params.block_count + index / slots_per_block],
              counts.x + counts.y + counts.z + counts.w);
}

void select_patch(uint index) {
    const Patch ground = params.terrain.patches.at[index];
    uvec4 mask = uvec4(0);
    for (uint i = gl_SubgroupInvocationID; i < triangle_count(ground); i += SUBGROUP_STEP) GUARDED {
        Triangle triangle;
        if (set_up_ground(ground, i, is_wall(ground), triangle) && can_cover(triangle)) mask |= bit_of(i);
    }
    keep(index, 0, mask);
}

void select_cluster(uint index) {
    const Placement placement = load_placement(index);
    uvec4 mask = uvec4(0);
    if (has_flag(placement.flags, material_blended) == (params.wants_blended != 0) &&
        is_drawn_now(placement, gl_SubgroupInvocationID == 0)) {
        for (uint i = gl_SubgroupInvocationID; i < placement.triangle_count; i += SUBGROUP_STEP) GUARDED {
            Triangle triangle;
            CutOut cut_out;
            mat3 corners;
            if (set_up_mesh(placement, i, 0, triangle, cut_out, corners) && can_cover(triangle)) mask |= bit_of(i);
        }
    }
    keep(params.terrain.patch_count + index, (placement.look >> 8) & 0xFFu, mask);
}

void main() {
    if (gl_SubgroupID != 0) return;
    if (draws_terrain) {
        select_patch(gl_WorkGroupID.x);
    } else {
        FOR_GROUP_ENTRIES(index, min(params.counts.at[0].clusters.count, params.cluster_capacity))
        select_cluster(index);
    }
}
