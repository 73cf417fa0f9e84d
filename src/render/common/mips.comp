#version 460
#include "gpu/bindless.glsl"
#include "render/common/mips.layout.h"

PIXEL_GROUPS;
PARAMS(MipParams);

/// The shares that three source texels have in the area of one target texel; the third is zero for an even size.
vec3 shares(int texel, int size, int source_size) {
    if (source_size == 1) return vec3(1.0, 0.0, 0.0);
    if (source_size == 2 * size) return vec3(0.5, 0.5, 0.0);
    return vec3(size - texel, size, texel + 1) / float(source_size);
}

void main() {
    const ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (is_outside(texel, params.size)) return;

    const vec3 columns = shares(texel.x, params.size.x, params.source_size.x);
    const vec3 rows = shares(texel.y, params.size.y, params.source_size.y);
    vec4 sum = vec4(0.0);
    [[unroll]] for (int i = 0; i < 9; ++i) {
        const ivec2 offset = ivec2(i % 3, i / 3);
        const float share = columns[offset.x] * rows[offset.y];
        if (share > 0.0) sum += share * texelFetch(textures[params.source], 2 * texel + offset, params.source_level);
    }
    store(params.target, texel, sum);
}
