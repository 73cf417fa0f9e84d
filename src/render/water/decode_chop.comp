#version 460
#include "gpu/bindless.glsl"
#include "render/common/bc6h.glsl"
#include "render/water/waves.layout.h"

PIXEL_GROUPS;
PARAMS(DecodeChopParams);

vec3 displacement_in(int frame, ivec2 texel) {
    texel.y += frame % chop_frames * params.size;
    const vec2 level = bc6h_data(fetch(params.level_loop, texel).rgb).xy;
    return chop_range_m * (2.0 * vec3(level.x, bc6h_data(fetch(params.height_loop, texel).rgb).x, level.y) - 1.0);
}

void main() {
    const ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    const int frame = int(params.frame);
    const vec3 moved = mix(displacement_in(frame, texel), displacement_in(frame + 1, texel), fract(params.frame));
    store(params.displacement, texel, vec4(moved, 0.0));
}
