#version 460
// Finds the nearest blended surface of each sample.
#include "render/geometry/blended_fragment.glsl"

// A fainter surface would waste the one layer that is blended in exact order.
const float least_opacity = 0.01;

void main() {
    const vec3 point = covered_centre();
    const bool shows = load_mesh_surface(id_mask_and_cut_out.x, point.xy).opacity >= least_opacity;
    gl_SampleMask[0] = shows ? unhidden_samples(point) : 0;
}
