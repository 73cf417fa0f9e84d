// One subgroup for each cluster: lists the lamps that its column, row and slice have in common. They are in the order
// of their slots, so sums of their light never depend on timing.
#version 460
#include "gpu/bindless.glsl"
#include "render/common/color.glsl"
#include "render/common/lamp_shape.glsl"
#include "render/common/work_list.glsl"
#include "render/lights/clusters.layout.h"

SUBGROUP_SIZED;
PARAMS(ListLampsParams);

#include "render/lights/slices.glsl"

// A full cluster ranks its lamps by strength, in eighths of an octave. Among equals, the first slots win.
const int rank_count = 256;
const float ranks_per_octave = 8.0, rank_of_one = 144.0;

shared uint lamps_of_rank[rank_count];

ivec3 cluster;
vec2 depths_m;
vec4 sides; ///< Left, top, right and bottom, from −1 to 1.

/// By the most light that the lamp can bring to the cluster; negative if it is out of range.
int rank_of(uint slot) {
    const vec4 sphere = params.clusters.lamps.at[slot].sphere;
    const vec3 centre = params.clusters.eye_from_relative * sphere.xyz;
    const vec2 reached_m = clamp(centre.z + vec2(-1.0, 1.0) / sphere.w, depths_m.x, depths_m.y);
    const vec4 near = sides * (params.clusters.half_size_m + reached_m.x * params.clusters.half_size_per_m).xyxy;
    const vec4 far = sides * (params.clusters.half_size_m + reached_m.y * params.clusters.half_size_per_m).xyxy;
    const vec3 nearest =
        clamp(centre, vec3(min(near.xy, far.xy), reached_m.x), vec3(max(near.zw, far.zw), reached_m.y));
    const vec3 apart = (centre - nearest) * sphere.w;

    const float strength = luminance(params.clusters.lamps.at[slot].color.rgb) * lamp_falloff(dot(apart, apart));
    return strength > 0.0 ? int(clamp(log2(strength) * ranks_per_octave + rank_of_one, 0.0, rank_count - 1.0)) : -1;
}

uint candidates(uint word) {
    if (word >= params.mask_words) return 0;
    const uvec3 at = uvec3(cluster + ivec3(0, first_row_band, first_slice_band)) * params.mask_words + word;
    return params.masks.at[at.x] & params.masks.at[at.y] & params.masks.at[at.z];
}

/// Lists the lamps above a rank, and the first few of that rank. Returns how many there are, whether or not they fit.
uint list(int last_rank, uint room_at_last_rank, bool tallies) {
    uint count = 0, tie_count = 0;
    const uint start = params.mask_words - params.counts.at[0].words_from_first,
               end = params.counts.at[0].words_to_last;
    for (uint first_word = start; first_word < end; first_word += SUBGROUP_STEP) GUARDED {
        const uint word = first_word + gl_SubgroupInvocationID;
        uint left = candidates(word), kept = 0, ties = 0;
        if (!subgroupAny(left != 0)) continue;
        for (; left != 0; left &= left - 1) GUARDED {
            const int bit = findLSB(left), rank = rank_of(32 * word + bit);
            if (rank > last_rank) kept |= 1u << bit;
            if (rank == last_rank) ties |= 1u << bit;
            if (tallies && rank >= 0) atomicAdd(lamps_of_rank[rank], 1);
        }
        if (room_at_last_rank > 0) {
            uint tie = tie_count + subgroupExclusiveAdd(bitCount(ties));
            tie_count += subgroupAdd(bitCount(ties));
            for (; ties != 0 && tie < room_at_last_rank; ties &= ties - 1, ++tie) kept |= ties & -ties;
        }

        uint entry = count + subgroupExclusiveAdd(bitCount(kept));
        count += subgroupAdd(bitCount(kept));
        for (; kept != 0 && entry < lamps_per_cluster; kept &= kept - 1, ++entry) GUARDED {
            params.clusters.lists.at[first_list_entry(cluster) + 1 + entry] = 32 * word + findLSB(kept);
        }
    }
    return count;
}

void list_strongest() {
    for (uint rank = gl_SubgroupInvocationID; rank < rank_count; rank += SUBGROUP_STEP) lamps_of_rank[rank] = 0;
    subgroupBarrier();
    list(rank_count, 0, true);
    subgroupBarrier();

    int last_rank = rank_count - 1;
    uint room = lamps_per_cluster;
    for (; last_rank > 0 && lamps_of_rank[last_rank] < room; --last_rank) room -= lamps_of_rank[last_rank];
    list(last_rank, room, false);
}

void main() {
    if (gl_SubgroupID != 0) return;
    cluster = ivec3(gl_WorkGroupID);
    depths_m = slice_depths_m(cluster.z);
    sides = 2.0 * vec4(cluster.xy, cluster.xy + 1) / vec2(lamp_columns, lamp_rows).xyxy - 1.0;

    const uint count = list(-1, 0, false), kept = min(count, lamps_per_cluster);
    if (count > kept) list_strongest();
    if (!subgroupElect()) return;
    params.clusters.lists.at[first_list_entry(cluster)] = kept;
    if (kept > 0) atomicAdd(params.counts.at[0].listed, kept);
    if (count > kept) atomicAdd(params.counts.at[0].dropped, count - kept);
}
