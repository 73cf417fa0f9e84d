#version 460
#include "gpu/bindless.glsl"
#include "render/geometry/raster.layout.h"

PARAMS(RasterParams);
layout(location = 0) flat in uint listed;

#include "render/geometry/target.glsl"
#include "render/geometry/triangle.glsl"

// The hardware finds the coverage. Samples go to the same buffer as the compute rasteriser's, so nothing is merged.
void main() {
    if (gl_HelperInvocation) return;
    const Triangle triangle = params.tiles.triangles.at[listed];
    const ivec2 pixel = ivec2(gl_FragCoord.xy);
    const vec2 local = vec2(pixel - unpack_pixel(triangle.first_pixel));
    uint mask = uint(gl_SampleMaskIn[0]) & 15u;
    if (has_cut_outs()) mask = cut(mask, params.tiles.cut_outs.at[listed], local);
    write_samples(pixel, mask, depth_words(at_samples(triangle.depth, local), triangle.smooth_patch), triangle.id);
}
