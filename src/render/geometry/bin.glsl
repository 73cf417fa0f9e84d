// One thread for each tile in a block of a large triangle's: adds the triangle to the lists of those that it touches.
#include "gpu/bindless.glsl"
#include "render/common/work_list.glsl"
#include "render/geometry/raster.layout.h"

TEAM_SIZED;
PARAMS(RasterParams);

#include "render/geometry/shares.glsl"
#include "render/geometry/sweep.glsl"
#include "render/geometry/tile_depths.glsl"

void bin(uint job, Share share) {
    const uint index = job & ((1u << bin_job_triangle_bits) - 1);
    const Triangle triangle = params.tiles.triangles.at[index];
    const ivec2 first = unpack_pixel(triangle.first_pixel), last = unpack_pixel(triangle.last_pixel);
    const int block = int(job >> bin_job_triangle_bits);
    const int block_columns = (last.x / tile_size - first.x / tile_size) / bin_job_tiles + 1;
    const ivec2 low = first / tile_size + cell_in_block(block, block_columns) * bin_job_tiles;
    const ivec2 size = min(last / tile_size - low + 1, bin_job_tiles);

    for (int i = int(share.first_item); i < size.x * size.y; i += int(share.item_step)) GUARDED {
        const ivec2 tile = low + cell_in_block(i, size.x), corner = tile * tile_size;
        const float nearest = nearest_in_block(triangle, corner, ivec2(tile_size));
        if (may_show(triangle, nearest, tile) && !put_in_list(index, tile, take_place(tile)))
            sweep_triangle(triangle, cut_out_of(index), max(corner, first), min(corner + tile_size - 1, last));
    }
}

void main() {
    const uint count = min(params.tiles.counts.at[0].bin_jobs.count, params.tiles.job_capacity);
    const Share share = find_share(count);
    for (uint job = share.first_entry; job < count; job += share.entry_step) GUARDED {
        bin(params.tiles.bin_jobs.at[job], share);
    }
}
