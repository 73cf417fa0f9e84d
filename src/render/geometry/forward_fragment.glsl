// What every fragment shader behind forward.vert starts with.
#ifndef HG_RENDER_GEOMETRY_FORWARD_FRAGMENT_GLSL
#define HG_RENDER_GEOMETRY_FORWARD_FRAGMENT_GLSL

#include "gpu/bindless.glsl"
#include "render/geometry/forward.layout.h"

PARAMS(ForwardParams);
layout(location = 0) flat in uvec3 id_mask_and_cut_out;
layout(location = 1) in vec2 uv;

#include "render/geometry/shade_point.glsl"

/// The pixel and the depth at the centroid of the covered samples, which unlike the centre lies within the triangle.
/// The ground goes on beyond its triangles, so they all shade the centre. Call it before any branch.
vec3 covered_centre() {
    const uint mask = uint(gl_SampleMaskIn[0]) & id_mask_and_cut_out.y;
    const vec2 offset =
        centroid_of(ivec2(0), sample_shares(mask == 0 || is_terrain(id_mask_and_cut_out.x) ? 15u : mask)) - 0.5;
    const float depth = gl_FragCoord.z + dot(offset, vec2(dFdx(gl_FragCoord.z), dFdy(gl_FragCoord.z)));
    return vec3(floor(gl_FragCoord.xy) + 0.5 + offset, max(depth, 1e-30));
}

/// The samples that a splat's size or a cut-out's alpha keeps. Call it before any branch.
int kept_samples() {
    const vec2 across = dFdx(uv), down = dFdy(uv);
    const mat3 planes = mat3(across.x, down.x, uv.x, across.y, down.y, uv.y, 0.0, 0.0, 1.0);
    CutOut cut_out = no_cut_out;
    if (has_cut_outs() && id_mask_and_cut_out.z != 0) {
        cut_out = make_cut_out(max(id_mask_and_cut_out.z, 1) - 1, planes, id_mask_and_cut_out.x);
    }
    return int(cut(id_mask_and_cut_out.y, cut_out, vec2(-0.5)));
}

#endif
