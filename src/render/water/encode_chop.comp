#version 460
// A block has one line of values, so the height gets blocks of its own: slopes come from it.
#include "gpu/bindless.glsl"
#include "render/common/bc6h.glsl"
#include "render/water/waves.layout.h"

layout(local_size_x = 8, local_size_y = 8) in;
PARAMS(EncodeChopParams);

void main() {
    const ivec2 block = ivec2(gl_GlobalInvocationID.xy);
    const bool is_height = gl_WorkGroupID.z == 1;
    vec3 texels[16];
    [[unroll]] for (int i = 0; i < 16; ++i) {
        const vec3 moved = 0.5 + 0.5 / chop_range_m * fetch(params.displacement, 4 * block + ivec2(i % 4, i / 4)).xyz;
        texels[i] = is_height ? vec3(moved.y, 0.0, 0.0) : vec3(moved.xz, 0.0);
    }
    Uvec4s blocks = is_height ? params.height_blocks : params.level_blocks;
    blocks.at[block.y * params.blocks_across + block.x] = encode_bc6h(texels);
}
