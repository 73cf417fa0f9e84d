// One subgroup for each tile: draws its listed triangles into the target, and may note its farthest depth for occlusion
// culling. Each lane holds several rows of one column, so that a triangle is set up once for all of them.
#include "gpu/bindless.glsl"
#include "render/geometry/raster.layout.h"

SUBGROUP_SIZED;
PARAMS(RasterParams);

#include "render/geometry/tiles.glsl"

const int rows_at_once = (int(gl_WorkGroupSize.x) + tile_size - 1) / tile_size;
const int rows_per_lane = (tile_size + rows_at_once - 1) / rows_at_once;

void main() {
    const ivec2 tile = ivec2(gl_WorkGroupID.xy), corner = tile * tile_size;
    const uint head = params.tiles.heads.at[tile_index(tile)];
    const bool has_triangles = head != 0, notes_depth = uint64_t(params.tile_depths) != 0;
    if (!has_triangles && !notes_depth) return;

    const int lane = int(gl_LocalInvocationID.x);
    const ivec2 top = corner + ivec2(lane % tile_size, lane / tile_size);
    Samples samples[rows_per_lane];
    [[unroll]] for (int i = 0; i < rows_per_lane; ++i) {
        samples[i] = load_samples(min(top + ivec2(0, i * rows_at_once), params.view.size - 1));
    }

    for (ListWalk walk = walk_from(head); walk.has_more;) GUARDED {
        const uint index = follow(walk);
        const Triangle triangle = params.tiles.triangles.at[index];
        const ivec2 first = unpack_pixel(triangle.first_pixel);
        const int first_row = first.y - corner.y, last_row = unpack_pixel(triangle.last_pixel).y - corner.y;
        const vec2 local = vec2(top - first);
        const mat4 column = column_values(triangle, local.x);
        [[unroll]] for (int i = 0; i < rows_per_lane; ++i) {
            const int row = i * rows_at_once;
            if (sample_count == 1 || (row + rows_at_once > first_row && row <= last_row)) {
                draw_listed(samples[i], index, triangle, column, local + vec2(0.0, row));
            }
        }
    }

    uint farthest = ~0u;
    [[unroll]] for (int i = 0; i < rows_per_lane; ++i) {
        const ivec2 pixel = top + ivec2(0, i * rows_at_once);
        if (is_outside(pixel, params.view.size) || pixel.y >= corner.y + tile_size) continue;
        if (has_triangles) store_samples(pixel, samples[i]);
        farthest = min(min(farthest, min(samples[i].depths.x, samples[i].depths.y)),
                       min(samples[i].depths.z, samples[i].depths.w));
    }
    if (notes_depth) {
        farthest = subgroupMin(farthest);
        if (subgroupElect()) atomicMin(params.tile_depths.at[tile_index(tile)], farthest);
    }
}
