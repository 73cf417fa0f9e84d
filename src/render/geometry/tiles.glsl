// Lists of large triangles. Needs `params.tiles`, and what triangle.glsl and target.glsl need.
#ifndef HG_RENDER_GEOMETRY_TILES_GLSL
#define HG_RENDER_GEOMETRY_TILES_GLSL

#include "render/common/work_list.glsl"
#include "render/geometry/target.glsl"
#include "render/geometry/triangle.glsl"

uint tile_index(ivec2 tile) {
    return uint(tile.y * params.tiles.columns + tile.x);
}

/// The `i`th of a block of tiles, in rows.
ivec2 tile_in_block(int i, int columns) {
    const int row = int((float(i) + 0.5) / float(columns));
    return ivec2(i - row * columns, row);
}

/// Tests each edge at the tile's corner that lies furthest inside it.
bool touches_tile(Triangle triangle, ivec2 tile) {
    const vec2 corner = vec2(tile * tile_size - unpack_pixel(triangle.first_pixel));
    const vec3 best = triangle.edges_constant + triangle.edges_x * corner.x + triangle.edges_y * corner.y +
                      (max(triangle.edges_x, 0.0) + max(triangle.edges_y, 0.0)) * tile_size;
    return min(min(best.x, best.y), best.z) >= 0.0;
}

void link_triangle(uint triangle, uint link, ivec2 tile) {
    const uint next = atomicExchange(params.tiles.heads.at[tile_index(tile)], link + 1);
    params.tiles.links.at[link] = packUint2x32(uvec2(triangle, next));
}

/// A place in a tile's list. All lanes walk the same list, so each triangle is fetched once, and drawing it needs no
/// atomic.
struct ListWalk {
    uvec2 link;
    bool has_more;
};

ListWalk walk_from(uint next) {
    return ListWalk(unpackUint2x32(params.tiles.links.at[max(next, 1) - 1]), next != 0);
}

/// Returns the current triangle, and fetches the next link at once, so that the two fetches wait together.
uint follow(inout ListWalk walk) {
    const uint triangle = walk.link.x;
    walk = walk_from(walk.link.y);
    return triangle;
}

/// Draws a listed triangle over the samples of a pixel, counted from the triangle's first.
void draw_listed(inout Samples samples, uint index, Triangle triangle, mat4 column, vec2 pixel) {
    vec4 depths;
    const bvec4 is_covered = covered_samples(triangle, column, pixel.y, depths);
    const uvec4 words = depth_words(depths, triangle.smooth_patch);
    bvec4 wins;
    [[unroll]] for (int i = 0; i < 4; ++i) {
        // The same order as that of the 64-bit samples. Depth words are positive, and signed tests are cheaper.
        const int tie = sample_count > 1 && triangle.id > samples.ids[i] ? 1 : 0;
        const bool is_nearer = int(words[i]) + tie > int(samples.depths[i]);
        wins[i] = is_covered[i] && is_nearer;
    }
    if (has_cut_outs()) wins = samples_of(cut(mask_of(wins), params.tiles.cut_outs.at[index], pixel));
    samples.depths = mix(samples.depths, words, wins);
    samples.ids = mix(samples.ids, uvec4(triangle.id), wins);
}

/// A pixel's samples, with whatever is still listed in its tile drawn over them.
Samples visible_samples(ivec2 tile, ivec2 pixel) {
    Samples samples = load_samples(pixel);
    if (device_is_cpu) return samples; // It has merged the lists already.
    for (ListWalk walk = walk_from(params.tiles.heads.at[tile_index(tile)]); walk.has_more;) GUARDED {
        const uint index = follow(walk);
        const Triangle triangle = params.tiles.triangles.at[index];
        const vec2 local = vec2(pixel - unpack_pixel(triangle.first_pixel));
        draw_listed(samples, index, triangle, column_values(triangle, local.x), local);
    }
    return samples;
}

#endif
