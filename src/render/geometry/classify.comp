#version 460
// Finishes each pixel's visibility and groups its samples into surfaces. One surface of ground, sea or sky is shaded
// here, where neighbouring lanes do the same; the others are listed, so that their shading fills every lane.
#include "gpu/bindless.glsl"
#include "gpu/lanes.glsl"
#include "render/common/work_list.glsl"
#include "render/geometry/shading.layout.h"

layout(local_size_x = tile_size, local_size_y = tile_size) in;
COPIED_PARAMS(ShadingParams);

#include "render/geometry/shade.glsl"
#include "render/geometry/tiles.glsl"

// Ground whose depths differ by more than this share within one pixel is a ridge and what lies behind it.
const float ridge_step = 0.04;

// Samples with equal keys may share a shade.
const uint terrain_key = 1;

uint key_of(uint id, uint depth) {
    if (is_terrain(id)) return terrain_key + (depth & smooth_patch_mask); // The wall at the map's edge is apart.
    return (id & splat_bit) != 0 ? id : (id >> triangle_bits << triangle_bits) | (depth & smooth_patch_mask);
}

bool is_same_surface(uvec4 keys, vec4 depths, int a, int b) {
    const bool is_ridge = abs(depths[a] - depths[b]) > ridge_step * depths[a], is_ground = keys[a] == terrain_key;
    return keys[a] == keys[b] && !(is_ground && is_ridge);
}

/// For each sample, the first that shows the same surface.
uvec4 find_owners(uvec4 keys, vec4 depths) {
    uvec4 owners = uvec4(0, 1, 2, 3);
    const ivec2 pairs[] = {{1, 0}, {2, 1}, {2, 0}, {3, 2}, {3, 1}, {3, 0}};
    [[unroll]] for (int i = 0; i < 6; ++i) {
        owners[pairs[i].x] =
            is_same_surface(keys, depths, pairs[i].x, pairs[i].y) ? owners[pairs[i].y] : owners[pairs[i].x];
    }
    return owners;
}

float largest(vec4 values) {
    return max(max(values.x, values.y), max(values.z, values.w));
}

void list_surface(uint entry, ivec2 pixel, uint mask, uint nearest_bit, uint id, uint depth) {
    const uint flags = ((mask & nearest_bit) != 0 ? listed_is_nearest : 0u) | (id == sea_id ? listed_is_sea : 0u);
    params.listed.at[entry] = uint(pixel.x) | uint(pixel.y) << 13 | mask << 26 | flags;

    // It may have come from the tile's list, which a CPU has merged already.
    if (!device_is_cpu) slot_of(pixel, mask).at[0] = packUint2x32(uvec2(id, depth));
}

/// A pixel's samples, with whatever is still listed in its tile drawn over them.
Samples visible_samples(ivec2 pixel) {
    Samples samples = load_row_samples(pixel);
    if (device_is_cpu) return samples; // It has merged the lists already.
    const uvec2 list = list_of(ivec2(gl_WorkGroupID.xy));
    const ivec2 corner = subgroupMin(pixel), size = subgroupMax(pixel) - corner + 1;
    for (uint first = list.x; first < list.y; first += candidate_step()) {
        Candidates candidates = find_candidates(first, list.y, corner, size);
        for (uint index; take_nearest(candidates, farthest_of(samples), index);) {
            const Triangle triangle = params.tiles.triangles.at[index];
            const vec2 local = vec2(pixel - unpack_pixel(triangle.first_pixel));
            draw_listed(samples, index, triangle, column_values(triangle, local.x), local);
        }
    }
    return samples;
}

uint strip_count = 0;

uint reserve_in_strip() {
    const uint before = strip_count + lanes_before(true);
    strip_count += subgroupAdd(1);
    return strip_list() + 1 + before;
}

void classify(ivec2 pixel) {
    Samples samples = visible_samples(min(pixel, params.view.size - 1));
    if (is_outside(pixel, params.view.size)) return;

    vec4 depths = uintBitsToFloat(samples.depths);
    const vec4 sea_depths = sea_samples(params.sea_depth, params.sea_surface, pixel);
    const bvec4 is_under_sea = greaterThan(sea_depths, depths);
    if (params.bed_depth != 0) store(params.bed_depth, pixel, vec4(-largest(-depths)));
    if (params.sea_is_opaque != 0) {
        samples.ids = mix(samples.ids, uvec4(sea_id), is_under_sea);
        depths = max(depths, sea_depths);
    }
    const float nearest = largest(max(depths, sea_depths));
    if (params.depth != 0) store(params.depth, pixel, vec4(nearest));
    if (params.attributes != 0 && nearest > largest(depths))
        store(params.attributes, pixel, vec4(0.0, 1.0, 0.0, water_class(params.sea_surface, pixel)));

    uvec4 keys;
    [[unroll]] for (int i = 0; i < 4; ++i)
        keys[i] = key_of(samples.ids[i], samples.depths[i]);
    const uvec4 owners = find_owners(keys, depths);
    const uint submerged = params.sea_is_opaque != 0 ? 0u : mask_of(is_under_sea);
    params.owners.at[first_sample(pixel) / 4] = owners.y << 2 | owners.z << 4 | owners.w << 6 | submerged << 8;
    const uint nearest_sample = mask_of(equal(depths, vec4(nearest))), nearest_bit = nearest_sample & -nearest_sample;

    uint ground_mask = 0, ground_id = 0;
    [[unroll]] for (int i = 3; i >= 0; --i) {
        if (owners[i] == i && (keys[i] <= terrain_key || keys[i] == sea_id)) {
            ground_mask = mask_of(equal(owners, uvec4(i)));
            ground_id = samples.ids[i];
        }
    }

    uint slots = mask_of(equal(owners, uvec4(0, 1, 2, 3))) & ~ground_mask, entry = 0;
    if (!device_is_cpu && slots != 0) entry = reserve_few(params.list, bitCount(slots), surfaces_per_group);
    for (; slots != 0; slots &= slots - 1) GUARDED {
        const bvec4 is_first = samples_of(slots & -slots);
        const uint slot = (is_first.y ? 1 : 0) + (is_first.z ? 2 : 0) + (is_first.w ? 3 : 0);
        const uvec4 ids = mix(uvec4(0), samples.ids, is_first), words = mix(uvec4(0), samples.depths, is_first);
        list_surface(device_is_cpu ? reserve_in_strip() : entry++, pixel, mask_of(equal(owners, uvec4(slot))),
                     nearest_bit, ids.x | ids.y | ids.z | ids.w, words.x | words.y | words.z | words.w);
    }
    if (ground_mask != 0) {
        const vec4 shares = sample_shares(ground_mask);
        shade(pixel, ground_mask, ground_id, vec3(centroid_of(pixel, shares), dot(shares, depths)),
              (ground_mask & nearest_bit) != 0, false);
    }
}

void main() {
    take_params();
    if (!device_is_cpu) {
        classify(ivec2(gl_GlobalInvocationID.xy));
    } else if (gl_SubgroupID == 0) {
        const uvec2 corner = gl_WorkGroupID.xy * uvec2(strip_tiles * tile_size, tile_size);
        for (uint first = 0; first < strip_pixels; first += gl_SubgroupSize) GUARDED {
            const uint i = first + gl_SubgroupInvocationID;
            classify(ivec2(corner + uvec2(i % (strip_tiles * tile_size), i / (strip_tiles * tile_size))));
            strip_count = subgroupMax(strip_count);
        }
        if (gl_SubgroupInvocationID != 0) return;
        params.listed.at[strip_list()] = strip_count;
        atomicAdd(params.list.at[0].count, strip_count);
    }
}
