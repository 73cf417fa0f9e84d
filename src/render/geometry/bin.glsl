// One subgroup for each block of a large triangle's tiles: adds the triangle to the lists of those that it touches.
#include "gpu/bindless.glsl"
#include "render/common/work_list.glsl"
#include "render/geometry/raster.layout.h"

SUBGROUP_SIZED;
PARAMS(RasterParams);

#include "render/geometry/sweep.glsl"
#include "render/geometry/tiles.glsl"

void bin(uint job) {
    const uint index = job & ((1u << bin_job_triangle_bits) - 1);
    const Triangle triangle = params.tiles.triangles.at[index];
    const ivec2 first = unpack_pixel(triangle.first_pixel), last = unpack_pixel(triangle.last_pixel);
    const int block = int(job >> bin_job_triangle_bits);
    const int block_columns = (last.x / tile_size - first.x / tile_size) / bin_job_tiles + 1;
    const ivec2 low = first / tile_size + tile_in_block(block, block_columns) * bin_job_tiles;
    const ivec2 size = min(last / tile_size - low + 1, bin_job_tiles);

    for (int i = int(gl_SubgroupInvocationID); i < size.x * size.y; i += int(SUBGROUP_STEP)) GUARDED {
        const ivec2 tile = low + tile_in_block(i, size.x), corner = tile * tile_size;
        if (!touches_tile(triangle, tile)) continue;
        const uint link = reserve_one(Uints(uint64_t(params.tiles.counts) + link_count_offset), 1);
        if (link < params.tiles.link_capacity) {
            link_triangle(index, link, tile);
        } else {
            const CutOut cut_out = has_cut_outs() ? params.tiles.cut_outs.at[index] : no_cut_out;
            sweep_triangle(triangle, cut_out, max(corner, first), min(corner + tile_size - 1, last));
        }
    }
}

void main() {
    if (gl_SubgroupID != 0) return;
    FOR_GROUP_ENTRIES(job, min(params.tiles.counts.at[0].bin_jobs.count, params.tiles.job_capacity))
    bin(params.tiles.bin_jobs.at[job]);
}
