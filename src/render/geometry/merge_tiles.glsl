// One subgroup, or at least a row of lanes, for each tile: draws its listed triangles into the target, and may note its
// farthest depth for occlusion culling. Each lane holds several rows of one column, so that a triangle is set up once
// for all of them.
#include "gpu/bindless.glsl"
#include "gpu/lanes.glsl"
#include "render/geometry/merge_tiles.layout.h"
#include "render/geometry/raster.layout.h"

TEAM_SIZED;
COPIED_PARAMS(RasterParams);

#include "render/geometry/tile_depths.glsl"

const int lanes_per_tile = LANES_PER_TILE(device_lanes, tile_size);
const int rows_at_once = (lanes_per_tile + tile_size - 1) / tile_size;
const int rows_per_lane = (tile_size + rows_at_once - 1) / rows_at_once;

void draw_rows(inout Samples samples[rows_per_lane], uint index, ivec2 top, int tile_top) {
    const Triangle triangle = params.tiles.triangles.at[index];
    const ivec2 first = unpack_pixel(triangle.first_pixel);
    const int first_row = first.y - tile_top, last_row = unpack_pixel(triangle.last_pixel).y - tile_top;
    const vec2 local = vec2(top - first);
    const mat4 column = column_values(triangle, local.x);
    [[unroll]] for (int i = 0; i < rows_per_lane; ++i) {
        const int row = i * rows_at_once;
        if (sample_count == 1 || (row + rows_at_once > first_row && row <= last_row)) {
            draw_listed(samples[i], index, triangle, column, local + vec2(0.0, row));
        }
    }
}

uint farthest_in_rows(Samples samples[rows_per_lane]) {
    uint farthest = ~0u;
    [[unroll]] for (int i = 0; i < rows_per_lane; ++i)
        farthest = min(farthest, farthest_of(samples[i]));
    return farthest;
}

void main() {
    params = given_params;
    const int first_thread = int(gl_WorkGroupID.x * gl_WorkGroupSize.x),
              thread = first_thread + int(gl_LocalInvocationIndex);
    const ivec2 tile = ivec2((device_is_cpu ? first_thread : thread) / lanes_per_tile, gl_WorkGroupID.y);
    const ivec2 corner = tile * tile_size;
    if (corner.x >= params.view.size.x) return;
    const uvec2 list = list_of(tile);
    const bool notes_depth = uint64_t(params.next_tile_depths) != 0;
    if (list.x == list.y && (params.lists_tiles != 0 || !notes_depth)) {
        // Small triangles may have brought it nearer, but an older depth is safe.
        if (notes_depth) params.next_tile_depths.at[tile_index(tile)] = earlier_depth(tile);
        return;
    }

    const int lane = subgroups_are_rows ? int(gl_SubgroupInvocationID) : thread % lanes_per_tile;
    const ivec2 top = corner + ivec2(lane % tile_size, lane / tile_size);
    Samples samples[rows_per_lane];
    [[unroll]] for (int i = 0; i < rows_per_lane; ++i) {
        samples[i] = load_row_samples(min(top + ivec2(0, i * rows_at_once), params.view.size - 1));
    }

    if (device_is_cpu) {
        // It would lose more by testing the entries than it saves.
        for (uint entry = list.x; entry < list.y; ++entry) GUARDED {
            draw_rows(samples, listed_triangle(entry), top, corner.y);
        }
    } else {
        for (uint first = list.x; first < list.y; first += candidate_step()) {
            Candidates candidates = find_candidates(first, list.y, corner, ivec2(tile_size));
            for (uint index; take_nearest(candidates, farthest_in_rows(samples), index);)
                draw_rows(samples, index, top, corner.y);
        }
    }

    [[unroll]] for (int i = 0; i < rows_per_lane; ++i) {
        const ivec2 pixel = top + ivec2(0, i * rows_at_once);
        const bool is_own = !is_outside(pixel, params.view.size) && pixel.y < corner.y + tile_size;
        if (is_own) store_samples(pixel, samples[i]);
        if (!is_own) samples[i].depths = uvec4(~0u);
    }
    if (notes_depth) {
        const uint farthest = subgroupMin(farthest_in_rows(samples));
        if (subgroupElect()) atomicMin(params.next_tile_depths.at[tile_index(tile)], farthest);
    }
}
