// Lists of large triangles. Needs `params.tiles`, and what triangle.glsl and target.glsl need.
#ifndef HG_RENDER_GEOMETRY_TILES_GLSL
#define HG_RENDER_GEOMETRY_TILES_GLSL

#include "render/common/work_list.glsl"
#include "render/geometry/target.glsl"
#include "render/geometry/triangle.glsl"

const float depth_rounding = 1e-4;

uint tile_index(ivec2 tile) {
    return uint(tile.y * params.tiles.columns + tile.x);
}

/// The most that each of three planes over a triangle's pixels reaches in a block of the picture.
vec3 highest_in_block(Triangle triangle, vec3 steps_x, vec3 steps_y, vec3 constants, ivec2 corner, ivec2 size) {
    const vec2 local = vec2(corner - unpack_pixel(triangle.first_pixel));
    return constants + steps_x * local.x + steps_y * local.y + max(steps_x, 0.0) * size.x + max(steps_y, 0.0) * size.y;
}

bool touches_block(Triangle triangle, ivec2 corner, ivec2 size) {
    const vec3 best =
        highest_in_block(triangle, triangle.edges_x, triangle.edges_y, triangle.edges_constant, corner, size);
    return min(min(best.x, best.y), best.z) >= 0.0;
}

/// Allows for rounding.
float nearest_in_block(Triangle triangle, ivec2 corner, ivec2 size) {
    const vec3 plane = triangle.depth;
    const float nearest = abs(highest_in_block(triangle, plane.xxx, plane.yyy, plane.zzz, corner, size).x);
    return nearest + depth_rounding * (nearest + abs(plane.z));
}

bool touches_tile(Triangle triangle, ivec2 tile) {
    return touches_block(triangle, tile * tile_size, ivec2(tile_size));
}

uint take_place(ivec2 tile) {
    return atomicAdd(params.tiles.lengths.at[tile_index(tile)], 1u);
}

/// False if there is no room, even among the spills.
bool put_in_list(uint triangle, ivec2 tile, uint place) {
    if (place < params.tiles.list_capacity) {
        params.tiles.lists.at[tile_index(tile) * params.tiles.list_capacity + place] = triangle;
    } else GUARDED {
        const uint spill = reserve_few(WorkLists(uint64_t(params.tiles.counts) + spills_offset), 1, 1);
        if (spill >= params.tiles.job_capacity) return false;
        params.tiles.spills.at[spill] = uvec2(triangle, pack_pixel(tile));
    }
    return true;
}

CutOut cut_out_of(uint triangle) {
    return has_cut_outs() ? params.tiles.cut_outs.at[triangle] : no_cut_out;
}

/// A tile's first entry, and the end of its list.
uvec2 list_of(ivec2 tile) {
    const uint index = tile_index(tile), first = index * params.tiles.list_capacity;
    return uvec2(first, first + min(params.tiles.lengths.at[index], params.tiles.list_capacity));
}

/// lavapipe may load for one more round than a loop has, so the result is valid for an entry just past the list.
uint listed_triangle(uint entry) {
    return min(params.tiles.lists.at[entry], params.tiles.triangle_capacity - 1);
}

/// How many entries `find_candidates` takes at once.
uint candidate_step() {
    return min(gl_SubgroupSize, 32);
}

/// Some entries of a list, one to a lane.
struct Candidates {
    uint key; ///< The nearest depth, with the lane in its last five bits. Zero if there is nothing to draw.
    uint triangle;
};

/// The next entries that touch a block. Testing them also brings them into a GPU's nearest cache.
Candidates find_candidates(uint first, uint end, ivec2 corner, ivec2 size) {
    Candidates found = Candidates(0, 0);
    if (gl_SubgroupInvocationID < min(end - first, candidate_step())) {
        found.triangle = params.tiles.lists.at[first + gl_SubgroupInvocationID];
        const Triangle triangle = params.tiles.triangles.at[found.triangle];
        const ivec2 low = max(corner, unpack_pixel(triangle.first_pixel));
        const ivec2 part = min(corner + size, unpack_pixel(triangle.last_pixel) + 1) - low;
        if (min(part.x, part.y) > 0 && touches_block(triangle, low, part))
            found.key = (floatBitsToUint(nearest_in_block(triangle, low, part)) & ~31u) + 32 + gl_SubgroupInvocationID;
    }
    return found;
}

/// Takes the nearest candidate, since it may hide the rest. False if none could beat the farthest sample of any lane.
bool take_nearest(inout Candidates candidates, uint farthest, out uint triangle) {
    const uint nearest = subgroupMax(candidates.key);
    triangle = subgroupBroadcast(candidates.triangle, nearest & 31u);
    if (candidates.key == nearest) candidates.key = 0;
    return nearest > subgroupMin(farthest);
}

uint farthest_of(Samples samples) {
    return min(min(samples.depths.x, samples.depths.y), min(samples.depths.z, samples.depths.w));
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
    if (has_cut_outs()) wins = samples_of(cut(mask_of(wins), cut_out_of(index), pixel));
    samples.depths = mix(samples.depths, words, wins);
    samples.ids = mix(samples.ids, uvec4(triangle.id), wins);
}

#endif
