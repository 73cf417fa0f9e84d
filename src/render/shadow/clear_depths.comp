#version 460
#include "gpu/bindless.glsl"
#include "render/shadow/depths.layout.h"

layout(local_size_x = 16, local_size_y = 4) in;
PARAMS(ClearDepthsParams);

void main() {
    const ivec2 texel = ivec2(gl_GlobalInvocationID.xy), wrapped = (texel + params.offset) & (params.side - 1);
    if (!is_outside(texel, params.size)) params.depths.at[wrapped.y * params.side + wrapped.x] = 0;
}
