#ifndef HG_RENDER_GEOMETRY_BLENDED_FRAGMENT_GLSL
#define HG_RENDER_GEOMETRY_BLENDED_FRAGMENT_GLSL

#include "render/geometry/forward_fragment.glsl"

/// The samples in front of the opaque scene. Only each pixel's nearest and farthest depths are known, so what lies
/// between them keeps half.
int unhidden_samples(vec3 point) {
    const ivec2 pixel = ivec2(gl_FragCoord.xy);
    if (point.z >= fetch(params.nearest_depth, pixel).r) return 15;
    return point.z > max(fetch(params.bed_depth, pixel).r, dot(params.sea_depth, vec3(point.xy, 1.0))) ? 9 : 0;
}

#endif
