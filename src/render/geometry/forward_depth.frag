#version 460
#include "render/geometry/forward_fragment.glsl"

void main() {
    gl_SampleMask[0] = kept_samples();
}
