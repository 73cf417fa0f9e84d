// Draws the listed large triangles into the target, and may note each tile's farthest depth for occlusion culling.
#include "gpu/bindless.glsl"
#include "render/common/work_list.glsl"
#include "render/geometry/raster.layout.h"

layout(local_size_x = tile_size, local_size_y = tile_size) in;
PARAMS(RasterParams);

#include "render/geometry/tiles.glsl"

void merge(ivec2 tile) {
    const ivec2 pixel = tile * tile_size + ivec2(gl_LocalInvocationID.xy);
    if (is_outside(pixel, params.view.size)) return;
    const int index = tile.y * params.tiles.columns + tile.x;
    const Samples samples = visible_samples(tile, pixel);
    if (params.tiles.heads.at[index] != 0) store_samples(pixel, samples);
    if (uint64_t(params.tile_depths) == 0) return;

    const uvec2 pairs = min(samples.depths.xy, samples.depths.zw);
    const uint farthest = subgroupMin(min(pairs.x, pairs.y));
    if (subgroupElect()) atomicMin(params.tile_depths.at[index], farthest);
}

void main() {
    if (params.merges_every_tile != 0) {
        merge(ivec2(gl_WorkGroupID.xy));
    } else {
        FOR_GROUP_ENTRIES(entry, params.tiles.counts.at[0].touched_tiles.count)
        merge(unpack_pixel(params.tiles.touched.at[entry]));
    }
}
