// One subgroup for each cluster or patch: finds the nearest depth at each pixel's centre or, in the second round, the
// instance that has it.
#version 460
#include "gpu/bindless.glsl"
#include "render/common/work_list.glsl"
#include "render/geometry/forward.layout.h"
#include "render/geometry/retrace.layout.h"

SUBGROUP_SIZED;
PARAMS(HitParams);

#include "render/geometry/retrace.glsl"

/// As NearestHits::instances.
uint id_of(uint instance) {
    return 2 * (instance & ~unit_bit) + ((instance & unit_bit) != 0 ? 2 : 1);
}

bool set_up(uint batch, uint index, out Triangle triangle, out CutOut cut_out) {
    if (params.source == hits_of_ground) {
        cut_out = no_cut_out;
        const bool is_drawn = set_up_ground(params.terrain.patches.at[batch], index, true, triangle);
        triangle.id = 0;
        return is_drawn;
    }
    vec3 normal;
    const bool is_drawn = set_up_of_cluster(batch, index, triangle, cut_out, normal);
    triangle.id = id_of(params.clusters.at[batch].instance);
    return is_drawn;
}

void cover(ivec2 pixel, uint mask, float depth, uint id) {
    const uint index = pixel.y * params.view.size.x + pixel.x, word = floatBitsToUint(max(depth, 1e-30));
    if (uint64_t(params.instances) == 0) {
        atomicMax(params.depths.at[index], word);
    } else if (params.depths.at[index] == word) {
        atomicMax(params.instances.at[index], id);
    }
}

void main() {
    if (params.source == hits_of_splats) {
        const uint end = min(first_splat + params.splats.at[0].x, params.splats.at[1].x);
        const uint threads = gl_NumWorkGroups.x * gl_WorkGroupSize.x;
        for (uint i = first_splat + gl_GlobalInvocationID.x; i < end; i += threads) GUARDED {
            const uvec4 splat = params.splats.at[i];
            cover(unpack_pixel(splat.x), 1, uintBitsToFloat(splat.z), id_of(splat.w & ~splat_bit));
        }
        return;
    }
    if (gl_SubgroupID != 0) return;
    const bool is_ground = params.source == hits_of_ground;
    const uint clusters = min(params.counts.at[0].clusters.count, params.cluster_capacity);
    FOR_GROUP_ENTRIES(batch, is_ground ? params.terrain.patch_count : clusters) {
        uint count = 0;
        if (is_ground) {
            count = triangle_count(params.terrain.patches.at[batch]);
        } else {
            const Placement placement = load_placement(batch);
            if (view_sees(placement.bounds.xyz, placement.bounds.w)) count = placement.triangle_count;
        }
        draw_batch(batch, count, ivec2(0), params.view.size - 1);
    }
}
