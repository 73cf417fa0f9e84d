#version 460
// From the prepass's samples to one depth, normal and class for each pixel, or to each tile's farthest depth.
#include "gpu/bindless.glsl"
#include "render/geometry/forward_samples.glsl"

layout(local_size_x = tile_size, local_size_y = tile_size) in;
PARAMS(GatherParams);

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (is_outside(pixel, params.size)) return;
    const vec4 depths = fetch_depths(params.sample_depths, pixel);
    const float farthest = min(min(depths.x, depths.y), min(depths.z, depths.w));
    if (uint64_t(params.tile_depths) != 0) {
        const uint word = subgroupMin(floatBitsToUint(farthest));
        const uint tile = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
        if (subgroupElect()) atomicMin(params.tile_depths.at[tile], word);
        return;
    }

    const vec4 with_sea = max(depths, sea_samples(params.sea_depth, params.sea_surface, pixel));
    const float nearest = max(max(with_sea.x, with_sea.y), max(with_sea.z, with_sea.w));
    if (params.bed_depth != 0) store(params.bed_depth, pixel, vec4(farthest));
    if (params.depth != 0) store(params.depth, pixel, vec4(nearest));
    if (params.attributes == 0) return;

    // Waves have no triangles, so they leave nothing in the stencil.
    const int index = max(findLSB(mask_of(equal(with_sea, vec4(nearest)))), 0);
    if (params.sea_surface != 0 && depths[index] < nearest) {
        store(params.attributes, pixel, vec4(0.0, 1.0, 0.0, water_class(params.sea_surface, pixel)));
        return;
    }
    const uint surface_class = texelFetch(uint_sample_textures[params.sample_classes], pixel, index).r;
    store(params.attributes, pixel, vec4(fetch_sample(params.sample_normals, pixel, index).xyz, surface_class));
}
