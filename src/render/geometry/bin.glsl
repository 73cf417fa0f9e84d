// One subgroup for each block of a large triangle's tiles: adds the triangle to the lists of those that it touches.
#include "gpu/bindless.glsl"
#include "render/common/work_list.glsl"
#include "render/geometry/raster.layout.h"

SUBGROUP_SIZED;
PARAMS(RasterParams);

#include "render/geometry/sweep.glsl"

void bin(uint job) {
    const uint index = job & ((1u << bin_job_triangle_bits) - 1);
    const Triangle triangle = params.tiles.triangles.at[index];
    const ivec2 first = unpack_pixel(triangle.first_pixel), last = unpack_pixel(triangle.last_pixel);
    const int block = int(job >> bin_job_triangle_bits);
    const int block_columns = (last.x / tile_size - first.x / tile_size) / bin_job_tiles + 1;
    const ivec2 low = first / tile_size + ivec2(block % block_columns, block / block_columns) * bin_job_tiles;
    const ivec2 size = min(last / tile_size - low + 1, bin_job_tiles);

    // The edge functions at the corner of a tile that lies furthest inside each.
    const vec3 best_corner =
        triangle.edges_constant + (max(triangle.edges_x, 0.0) + max(triangle.edges_y, 0.0)) * tile_size;
    for (int i = int(gl_SubgroupInvocationID); i < size.x * size.y; i += int(SUBGROUP_STEP)) GUARDED {
            const int row = int((float(i) + 0.5) / float(size.x));
            const ivec2 tile = low + ivec2(i - row * size.x, row), corner = tile * tile_size;
            const vec2 local = vec2(corner - first);
            if (any(lessThan(best_corner + triangle.edges_x * local.x + triangle.edges_y * local.y, vec3(0.0))))
                continue;

            const uint link = reserve(WorkLists(uint64_t(params.tiles.counts) + 48), 1, 1u << 30);
            if (link >= params.tiles.link_capacity) {
                const CutOut cut_out = has_cut_outs() ? params.tiles.cut_outs.at[index] : no_cut_out;
                sweep_triangle(triangle, cut_out, max(corner, first), min(corner + tile_size - 1, last));
                continue;
            }
            const uint next = atomicExchange(params.tiles.heads.at[tile.y * params.tiles.columns + tile.x], link + 1);
            params.tiles.links.at[link] = uvec2(index, next);
            if (next == 0 && uint64_t(params.tiles.touched) != 0) {
                params.tiles.touched.at[reserve(WorkLists(uint64_t(params.tiles.counts) + 16), 1, 1)] =
                    pack_pixel(tile);
            }
        }
}

void main() {
    if (gl_SubgroupID != 0) return;
    FOR_GROUP_ENTRIES(job, min(params.tiles.counts.at[0].bin_jobs.count, params.tiles.job_capacity))
    bin(params.tiles.bin_jobs.at[job]);
}
