#version 460
#include "render/geometry/forward_fragment.glsl"

layout(location = 0) out vec4 normal;

void main() {
    const vec3 point = covered_centre();
    gl_SampleMask[0] = kept_samples();
    normal = vec4(load_surface(id_mask_and_cut_out.x, point.xy, point.z, true).normal, 0.0);
}
