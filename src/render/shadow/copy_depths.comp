#version 460
#include "gpu/bindless.glsl"
#include "render/shadow/depths.layout.h"

layout(local_size_x = 64) in;
PARAMS(CopyDepthsParams);

void main() {
    const uint index = gl_GlobalInvocationID.y * params.quads_per_row + gl_GlobalInvocationID.x;
    params.target.at[index] = params.source.at[index];
}
