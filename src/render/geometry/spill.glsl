// One thread for each pixel of a tile whose list had no room for a triangle.
#include "gpu/bindless.glsl"
#include "render/geometry/raster.layout.h"

TEAM_SIZED;
PARAMS(RasterParams);

#include "render/geometry/shares.glsl"
#include "render/geometry/sweep.glsl"
#include "render/geometry/tiles.glsl"

void draw_spill(uvec2 spill, Share share) {
    const Triangle triangle = params.tiles.triangles.at[spill.x];
    const ivec2 corner = unpack_pixel(spill.y) * tile_size, low = max(corner, unpack_pixel(triangle.first_pixel));
    const ivec2 size = min(corner + tile_size - 1, unpack_pixel(triangle.last_pixel)) - low + 1;
    for (int i = int(share.first_item); i < size.x * size.y; i += int(share.item_step)) GUARDED {
        draw_pixel(triangle, cut_out_of(spill.x), low + cell_in_block(i, size.x));
    }
}

void main() {
    const uint count = min(params.tiles.counts.at[0].spills.count, params.tiles.job_capacity);
    const Share share = find_share(count);
    for (uint entry = share.first_entry; entry < count; entry += share.entry_step) GUARDED {
        draw_spill(params.tiles.spills.at[entry], share);
    }
}
