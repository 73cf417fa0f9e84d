// One thread for each visible cluster: if its instance is stamped, lists the blocks of the screen that it may touch.
#version 460
#include "gpu/bindless.glsl"
#include "render/common/work_list.glsl"
#include "render/geometry/retrace.layout.h"

layout(local_size_x = 64) in;
PARAMS(StampParams);

#include "render/common/screen_box.glsl"
#include "render/geometry/instance.glsl"
#include "render/geometry/place_vertex.glsl"

/// One more than its colour, or zero.
uint outline_of(uint slot, bool is_unit) {
    uint color = 0;
    for (uint i = 0; i < params.rules.outlined_count; ++i) GUARDED {
        const Outlined outlined = params.rules.outlined.at[i];
        if (outlined.slot != slot || (outlined.is_unit != 0) != is_unit) continue;
        Uints generations = is_unit ? params.rules.unit_generations : params.rules.prop_generations;
        if (generations.at[slot] == outlined.generation) color = outlined.color + 1;
    }
    return color;
}

bool has_silhouette(uint slot) {
    const UnitPlace unit = unit_own_place(slot);
    const bool is_wanted = (params.rules.silhouette_teams >> (unit.state & unit_team_mask) & 1u) != 0;
    if (!is_wanted || (unit.state & unit_is_wreck) != 0) return false;
    bool is_listed = false;
    for (uint i = 0; i < params.rules.silhouette_model_count; ++i) GUARDED {
        if (params.rules.silhouette_models.at[i] == unit.model) is_listed = true;
    }
    return is_listed;
}

/// As StampJob::look; zero if it is not stamped.
uint look_of(VisibleCluster visible) {
    const uint fill = job_fills | (visible.look & fill_team_mask), slot = visible.instance & ~unit_bit;
    if (params.are_ghosts != 0) return fill | fill_is_ghost;
    const bool is_unit = (visible.instance & unit_bit) != 0;
    const bool is_large =
        2.0 * visible.scale > params.rules.least_silhouette_px * pixel_width_m(length(visible.position));
    return outline_of(slot, is_unit) << job_color_shift | (is_unit && is_large && has_silhouette(slot) ? fill : 0u);
}

void list_cluster(uint cluster) {
    const uint look = look_of(params.clusters.at[cluster]);
    if (look == 0) return;
    const vec4 bounds = load_placement(cluster).bounds;
    ivec2 first, last;
    if (!view_sees(bounds.xyz, bounds.w) || !screen_box(bounds.xyz - bounds.w, bounds.xyz + bounds.w, 1.0, first, last))
        return;

    const ivec2 blocks = (last - first) / stamp_block_px + 1;
    const uint count = uint(blocks.x * blocks.y), start = reserve(params.list, count, 1);
    for (uint i = 0; i < count && start + i < max_stamp_jobs; ++i) GUARDED {
        const ivec2 corner = first + stamp_block_px * ivec2(i % blocks.x, i / blocks.x);
        params.jobs.at[start + i] =
            StampJob(cluster, look, pack_pixel(corner), pack_pixel(min(corner + stamp_block_px - 1, last)));
    }
}

void main() {
    const uint count = min(params.counts.at[0].clusters.count, params.cluster_capacity);
    for (uint i = gl_GlobalInvocationID.x; i < count; i += gl_NumWorkGroups.x * gl_WorkGroupSize.x) GUARDED {
        list_cluster(i);
    }
}
