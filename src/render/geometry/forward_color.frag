#version 460
// Only samples at the depth that the prepass wrote get here.
#include "render/geometry/forward_fragment.glsl"

layout(early_fragment_tests) in;
layout(location = 0) out vec4 color;

void main() {
    const vec3 point = covered_centre();
    gl_SampleMask[0] = kept_samples(); // A cut-out may lie in the very plane of what shows through it.
    vec4 attributes;
    const Shade shade = shade_point(id_mask_and_cut_out.x, point.xy, point.z, true, attributes);
    const float occluded = params.occlusion != 0 ? 1.0 - fetch(params.occlusion, ivec2(gl_FragCoord.xy)).r : 0.0;
    color = vec4(min(shade.color, 60000.0) * (1.0 - shade.ambient_share * occluded), shade.glow);

    // A deck stays dry under the sea's level; a glow below zero tells the resolve.
    if (params.source == source_triangles && is_deck(uint(attributes.w), attributes.xyz)) color.a = -1.0 - color.a;
}
