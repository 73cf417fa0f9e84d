// One to four subgroups for each cluster or patch, and one thread for each triangle. Small triangles are drawn at once,
// and large ones are listed. Each thread places its own three vertices: sharing them costs more than it saves.
#include "gpu/bindless.glsl"
#include "gpu/lanes.glsl"
#include "render/common/work_list.glsl"
#include "render/geometry/raster.layout.h"

TEAM_SIZED;
COPIED_PARAMS(RasterParams);
layout(constant_id = constant_draws_terrain) const bool draws_terrain = false;

#include "render/geometry/cluster_tests.glsl"
#include "render/geometry/set_up.glsl"
#include "render/geometry/shares.glsl"
#include "render/geometry/sweep.glsl"
#include "render/geometry/tile_depths.glsl"

const uint no_place = ~0u;

void store_triangle(uint index, Triangle triangle) {
    const uvec4 rows[] = {uvec4(floatBitsToUint(triangle.edges_x), triangle.id),
                          uvec4(floatBitsToUint(triangle.edges_y), triangle.smooth_patch),
                          uvec4(floatBitsToUint(triangle.edges_constant), triangle.first_pixel),
                          uvec4(floatBitsToUint(triangle.depth), triangle.last_pixel)};
    [[unroll]] for (uint i = 0; i < 4; ++i) { store_words(Uvec4s(params.tiles.triangles), 4 * index + i, rows[i]); }
}

/// The `i`th of at most `most_own_tiles`, which lie in a row, a column or a square.
ivec2 own_tile(int i, ivec2 size) {
    return size.y == 1 ? ivec2(i, 0) : size.x == 1 ? ivec2(0, i) : ivec2(i & 1, i >> 1);
}

bvec4 own_tiles_shown(Triangle triangle, float nearest, ivec2 low, ivec2 size) {
    bvec4 shows;
    [[unroll]] for (int i = 0; i < most_own_tiles; ++i)
        shows[i] = i < size.x * size.y && may_show(triangle, nearest, low + own_tile(i, size));
    return shows;
}

/// False if a list is full.
bool list_large_triangle(Triangle triangle, CutOut cut_out, float nearest, ivec2 first, ivec2 last) {
    const ivec2 low = first / tile_size, size = last / tile_size - low + 1;
    const bool lists_itself = size.x * size.y <= most_own_tiles && params.lists_tiles != 0;
    const bvec4 shows = lists_itself ? own_tiles_shown(triangle, nearest, low, size) : bvec4(true);
    if (!any(shows)) return true;

    const uint index = reserve_one(Uints(uint64_t(params.tiles.counts) + draw_offset), 3) / 3;
    if (index >= params.tiles.triangle_capacity) return false;
    store_triangle(index, triangle);
    if (has_cut_outs()) params.tiles.cut_outs.at[index] = cut_out;
    if (params.lists_tiles == 0) return true;

    if (lists_itself) {
        // All places are asked for before any is used, so that a GPU waits for them together.
        uvec4 places = uvec4(no_place);
        [[unroll]] for (int i = 0; i < most_own_tiles; ++i) {
            if (shows[i]) places[i] = take_place(low + own_tile(i, size));
        }
        bool fits = true;
        [[unroll]] for (int i = 0; i < most_own_tiles; ++i) {
            if (places[i] != no_place) fits = put_in_list(index, low + own_tile(i, size), places[i]) && fits;
        }
        return fits;
    }
    const ivec2 blocks = (size - 1) / bin_job_tiles + 1;
    const uint count = uint(blocks.x * blocks.y), start = reserve(WorkLists(params.tiles.counts), count, 1);
    for (uint job = start; job < min(start + count, params.tiles.job_capacity); ++job) GUARDED {
        params.tiles.bin_jobs.at[job] = index | (job - start) << bin_job_triangle_bits;
    }
    return start + count <= params.tiles.job_capacity;
}

/// Allows for rounding.
float nearest_corner(mat3x4 screen) {
    const vec3 z = transpose(screen)[2], w = transpose(screen)[3], depths = z * (1.0 / w);
    return min(min(w.x, w.y), w.z) > 0.0 ? max(max(depths.x, depths.y), depths.z) * (1.0 + depth_rounding) : 1.0;
}

void draw_triangle(Triangle triangle, CutOut cut_out, float nearest) {
    const ivec2 first = unpack_pixel(triangle.first_pixel), last = unpack_pixel(triangle.last_pixel);
    const ivec2 size = last - first + 1;
    bool is_listed = false;
    if (size.x * size.y > params.small_triangle_px * params.small_triangle_px) {
        is_listed = list_large_triangle(triangle, cut_out, nearest, first, last);
    }
    if (!is_listed) sweep_triangle(triangle, cut_out, first, last);
}

void draw_patch(uint index, Share share) {
    const Patch ground = params.terrain.patches.at[index];
    for (uint i = share.first_item; i < triangle_count(ground); i += share.item_step) GUARDED {
        Triangle triangle;
        if (!set_up_ground(ground, i, is_wall(ground), triangle)) continue;
        triangle.id = (index + 1) << triangle_bits | i;
        draw_triangle(triangle, no_cut_out, 1.0);
    }
}

void draw_cluster(uint index, Share share) {
    const Placement placement = load_placement(index);
    if (share.first_item - gl_SubgroupInvocationID >= placement.triangle_count) return;
    if (sample_count > 1 && has_flag(placement.flags, material_blended)) return;
    if (!is_drawn_now(placement, share.first_item == 0)) return;

    for (uint i = share.first_item; i < placement.triangle_count; i += share.item_step) GUARDED {
        Triangle triangle;
        CutOut cut_out;
        mat3 corners;
        if (!set_up_mesh(placement, i, alpha_tested_flags(), triangle, cut_out, corners)) continue;
        triangle.id = (first_cluster_slot() + index) << triangle_bits | i;
        if (sample_count == 1 && is_tested(cut_out)) {
            const uvec2 odd = uvec2(unpack_pixel(triangle.first_pixel) + params.target.offset) & 1u;
            cut_out.picture |= (odd.x | odd.y << 1) << cut_out_parity_shift;
        }
        draw_triangle(triangle, cut_out, nearest_corner(corners_on_screen(corners)));
    }
}

void main() {
    params = given_params;
    const uint count =
        draws_terrain ? params.terrain.patch_count : min(params.counts.at[0].clusters.count, params.cluster_capacity);
    const Share share = find_share(count);
    for (uint index = share.first_entry; index < count; index += share.entry_step) GUARDED {
        if (draws_terrain) {
            draw_patch(index, share);
        } else {
            draw_cluster(index, share);
        }
    }
}
