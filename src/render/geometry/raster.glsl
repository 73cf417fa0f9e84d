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
#include "render/geometry/shares.glsl"
#include "render/geometry/sweep.glsl"
#include "render/geometry/tiles.glsl"

const uint no_place = ~0u;

void store_triangle(uint index, Triangle triangle) {
    const uvec4 rows[] = {uvec4(floatBitsToUint(triangle.edges_x), triangle.id),
                          uvec4(floatBitsToUint(triangle.edges_y), triangle.smooth_patch),
                          uvec4(floatBitsToUint(triangle.edges_constant), triangle.first_pixel),
                          uvec4(floatBitsToUint(triangle.depth), triangle.last_pixel)};
    [[unroll]] for (uint i = 0; i < 4; ++i) { store_words(Uvec4s(params.tiles.triangles), 4 * index + i, rows[i]); }
}

/// False if a list is full.
bool list_large_triangle(Triangle triangle, CutOut cut_out, ivec2 first, ivec2 last) {
    const uint index = reserve_one(Uints(uint64_t(params.tiles.counts) + draw_offset), 3) / 3;
    if (index >= params.tiles.triangle_capacity) return false;
    store_triangle(index, triangle);
    if (has_cut_outs()) params.tiles.cut_outs.at[index] = cut_out;
    if (params.lists_tiles == 0) return true;

    const ivec2 low = first / tile_size, size = last / tile_size - low + 1;
    if (size.x * size.y <= most_own_tiles) {
        // All places are asked for before any is used, so that a GPU waits for them together.
        uvec4 places = uvec4(no_place);
        [[unroll]] for (int i = 0; i < most_own_tiles; ++i) {
            const ivec2 tile = low + tile_in_block(i, size.x);
            if (i < size.x * size.y && touches_tile(triangle, tile)) places[i] = take_place(tile);
        }
        bool fits = true;
        [[unroll]] for (int i = 0; i < most_own_tiles; ++i) {
            if (places[i] != no_place) fits = put_in_list(index, low + tile_in_block(i, size.x), places[i]) && fits;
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

void draw_triangle(Triangle triangle, CutOut cut_out) {
    const ivec2 first = unpack_pixel(triangle.first_pixel), last = unpack_pixel(triangle.last_pixel);
    const ivec2 size = last - first + 1;
    bool is_listed = false;
    if (size.x * size.y > params.small_triangle_px * params.small_triangle_px) {
        is_listed = list_large_triangle(triangle, cut_out, first, last);
    }
    if (!is_listed) sweep_triangle(triangle, cut_out, first, last);
}

void draw_patch(uint index, Share share) {
    const Patch ground = params.terrain.patches.at[index];
    const bool is_wall = ground.page_and_wall >> 16 != 0;
    const uint count = is_wall ? 2 * patch_quads : 2 * patch_quads * patch_quads;
    for (uint i = share.first_item; i < count; i += share.item_step) GUARDED {
        const vec3 a = place_patch_corner(ground, i, 0), b = place_patch_corner(ground, i, 1);
        const vec3 c = place_patch_corner(ground, i, 2);
        Triangle triangle;
        if (max(max(a.y, b.y), c.y) + params.terrain.origin_height_m >= params.terrain.void_below_m &&
            set_up_triangle(screen_from_relative(a), screen_from_relative(b), screen_from_relative(c), is_wall,
                            triangle)) {
            triangle.id = (index + 1) << triangle_bits | i;
            triangle.smooth_patch = uint(is_wall);
            draw_triangle(triangle, no_cut_out);
        }
    }
}

void draw_cluster(uint index, Share share) {
    const Placement placement = load_placement(index);
    if (share.first_item - gl_SubgroupInvocationID >= placement.triangle_count) return;
    if (sample_count > 1 && has_flag(placement.flags, material_blended)) return;
    if (!is_drawn_now(placement, share.first_item == 0)) return;

    for (uint i = share.first_item; i < placement.triangle_count; i += share.item_step) GUARDED {
        const uvec4 corners = load_triangle(placement, i);
        const Vertex a = place_vertex(placement, corners.x), b = place_vertex(placement, corners.y);
        const Vertex c = place_vertex(placement, corners.z);
        const mat3x4 screen = mat3x4(screen_from_relative(a.position), screen_from_relative(b.position),
                                     screen_from_relative(c.position));
        Triangle triangle;
        if (!set_up_triangle(screen[0], screen[1], screen[2], has_flag(placement.flags, material_double_sided),
                             triangle))
            continue;
        triangle.id = (first_cluster_slot() + index) << triangle_bits | i;
        triangle.smooth_patch ^= corners.w ^ (is_tiny(triangle) ? i & smooth_patch_mask : 0u);

        CutOut cut_out = no_cut_out;
        if (has_flag(placement.flags, alpha_tested_flags())) {
            const mat3 planes =
                corner_planes(screen[0], screen[1], screen[2], vec2(unpack_pixel(triangle.first_pixel)));
            cut_out = CutOut(planes * vec3(a.uv.x, b.uv.x, c.uv.x), placement.material + 1,
                             planes * vec3(a.uv.y, b.uv.y, c.uv.y), (i >> 1) & 3u, planes * vec3(1.0), 0);
        }
        if (sample_count == 1) {
            // Above the card's number goes the parity of the first pixel. A pane of glass has one dither all over.
            const uvec2 odd = uvec2(unpack_pixel(triangle.first_pixel) + params.target.offset) & 1u;
            const uint card = has_flag(placement.flags, material_blended) ? 0u : cut_out.pattern;
            cut_out.pattern = card | odd.x << 2 | odd.y << 3;
        }
        draw_triangle(triangle, cut_out);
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
