// Takes the place of target.glsl in culling: the target is a list, which the hardware draws as points.
#ifndef HG_RENDER_GEOMETRY_FORWARD_SPLATS_GLSL
#define HG_RENDER_GEOMETRY_FORWARD_SPLATS_GLSL

#include "render/geometry/forward_samples.glsl"
#include "render/geometry/instance.glsl"

uvec4 depth_words(vec4 depths, uint smooth_patch) {
    return floatBitsToUint(depths);
}

void write_samples(ivec2 pixel, uint mask, uvec4 depths, uint id) {
    Uvec4s list = Uvec4s(params.target.samples);
    const uint entry = first_splat + atomicAdd(list.at[0].x, 1);
    if (entry >= list.at[1].x) {
        atomicAdd(params.counts.at[0].lost_entries, 1);
        return;
    }
    const uint surface_class = params.tables.models.at[load_instance(id & ~splat_bit).model].surface_class;
    list.at[entry] = uvec4(pack_pixel(pixel), mask | stencil_classes[class_index(surface_class)] << 8, depths.x, id);
}

#endif
