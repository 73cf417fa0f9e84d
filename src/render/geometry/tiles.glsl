// Needs `params.tiles`, and what triangle.glsl and target.glsl need.
#ifndef HG_RENDER_GEOMETRY_TILES_GLSL
#define HG_RENDER_GEOMETRY_TILES_GLSL

#include "render/geometry/target.glsl"
#include "render/geometry/triangle.glsl"

/// A pixel's samples with the large triangles of its tile drawn over them. All lanes walk the same list, so each
/// triangle is fetched once, and nothing needs an atomic.
Samples visible_samples(ivec2 tile, ivec2 pixel) {
    Samples samples = load_samples(pixel);
    for (uint next = params.tiles.heads.at[tile.y * params.tiles.columns + tile.x]; next != 0;) GUARDED {
            const uvec2 link = params.tiles.links.at[next - 1];
            next = link.y;

            const Triangle triangle = params.tiles.triangles.at[link.x];
            const vec2 local = vec2(pixel - unpack_pixel(triangle.first_pixel));
            vec4 depths;
            const bvec4 is_covered = covered_samples(triangle, local, depths);
            const uvec4 words = depth_words(depths, triangle.smooth_patch);
            bvec4 wins;
            [[unroll]] for (int i = 0; i < 4; ++i) {
                // The same order as that of the 64-bit samples. Depth words are positive, and signed tests are cheaper.
                wins[i] = is_covered[i] && int(words[i]) + int(triangle.id > samples.ids[i]) > int(samples.depths[i]);
            }
            if (has_cut_outs()) wins = samples_of(cut(mask_of(wins), params.tiles.cut_outs.at[link.x], local));
            samples.depths = mix(samples.depths, words, wins);
            samples.ids = mix(samples.ids, uvec4(triangle.id), wins);
        }
    return samples;
}

#endif
