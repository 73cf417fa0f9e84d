#version 460
// One thread for each 4×4 block of one level of the baked pages.
#include "gpu/bindless.glsl"
#include "render/common/bc7.glsl"
#include "render/common/color.glsl"
#include "render/terrain/bake.layout.h"

layout(local_size_x = 4, local_size_y = 4) in;
PARAMS(StorePagesParams);
layout(constant_id = 0) const bool encodes_bc7 = false;

/// Stores the relief of a block's texel, and returns its albedo in sRGB.
vec3 take_texel(ivec2 texel, int side, int page) {
    imageStore(array_storage_images[params.normal_pages], ivec3(texel.x, texel.y - page * side, params.slots[page]),
               texelFetch(textures[params.relief], texel, params.level));
    return srgb_from_linear(texelFetch(textures[params.albedo], texel, params.level).rgb);
}

void main() {
    const int side = page_size >> params.level, page = int(gl_WorkGroupID.z);
    const ivec2 block = ivec2(gl_GlobalInvocationID.xy) + ivec2(0, page * side / 4);

    // A software device keeps plain texels, and would take most of a second to compile the unrolled loop.
    if (!encodes_bc7) {
        [[dont_unroll]] for (int i = 0; i < 16; ++i) GUARDED {
            const ivec2 texel = 4 * block + ivec2(i % 4, i / 4);
            params.albedo_texels.at[texel.y * side + texel.x] = packUnorm4x8(vec4(take_texel(texel, side, page), 1.0));
        }
        return;
    }
    vec3 texels[16];
    [[unroll]] for (int i = 0; i < 16; ++i)
        texels[i] = 255.0 * take_texel(4 * block + ivec2(i % 4, i / 4), side, page);
    Uvec4s(params.albedo_texels).at[block.y * (side / 4) + block.x] = encode_bc7(texels);
}
