// One subgroup for each block of each stamped cluster. The result does not depend on their order.
#version 460
#include "gpu/bindless.glsl"
#include "render/common/work_list.glsl"
#include "render/geometry/retrace.layout.h"

SUBGROUP_SIZED;
PARAMS(StampParams);

#include "render/geometry/retrace.glsl"

// The hardware's depths, in forward mode, differ a little from those found here.
const float depth_tolerance = 5e-4;

bool set_up(uint batch, uint index, out Triangle triangle, out CutOut cut_out) {
    const StampJob job = params.jobs.at[batch];
    vec3 normal;
    if (!set_up_of_cluster(job.cluster, index, triangle, cut_out, normal)) return false;

    // A light of their own keeps faces apart at any hour.
    const vec3 light = normalize(vec3(-0.45, 1.0, 0.2) - 0.5 * params.view.forward);
    const float shade = saturate(0.3 + 0.7 * dot(normal, light) * inversesqrt(max(dot(normal, normal), 1e-30)));
    triangle.id = job.look | uint(shade * float(fill_shade_steps) + 0.5) << fill_shade_shift;
    return true;
}

void cover(ivec2 pixel, uint mask, float depth, uint id) {
    const uint index = pixel.y * params.view.size.x + pixel.x, color = id >> job_color_shift;
    uint bits = 0;
    if ((id & job_fills) != 0) {
        const uint kept = (max(floatBitsToUint(depth), least_fill_depth) - least_fill_depth) >> fill_dropped_depth_bits;
        atomicMax(params.stamps.fills.at[index], kept << fill_depth_shift | (id & (job_fills - 1)));
        bits = mask;
    }
    if (color != 0) {
        bits |= mask << mask_outlined_shift;
        if (depth >= fetch(params.depth, pixel).r * (1.0 - depth_tolerance)) {
            bits |= 1u << (mask_colors_shift + color - 1);
            const ivec2 tile = pixel / outline_tile_px;
            params.stamps.outline_tiles.at[tile.y * ((params.view.size.x - 1) / outline_tile_px + 1) + tile.x] = 1;
        }
    }
    atomicOr(params.stamps.masks.at[index], bits);
}

void main() {
    if (gl_SubgroupID != 0) return;
    FOR_GROUP_ENTRIES(batch, min(params.list.at[0].count, max_stamp_jobs)) {
        const StampJob job = params.jobs.at[batch];
        draw_batch(batch, load_placement(job.cluster).triangle_count, unpack_pixel(job.first_pixel),
                   unpack_pixel(job.last_pixel));
    }
}
