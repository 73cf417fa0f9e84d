#version 460
#include "gpu/bindless.glsl"
#include "render/common/color.glsl"
#include "render/post/post.layout.h"

layout(local_size_x = 8, local_size_y = 8) in;
PARAMS(CompositeParams);

/// Stephen Hill's fit of the ACES curve.
vec3 tone_map(vec3 radiance) {
    const mat3 aces_from_srgb = mat3(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
    const mat3 srgb_from_aces =
        mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
    const vec3 v = aces_from_srgb * radiance;
    return saturate(srgb_from_aces *
                    ((v * (v + 0.0245786) - 0.000090537) / (v * (0.983729 * v + 0.432951) + 0.238081)));
}

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (is_outside(pixel, params.size)) return;
    store(params.target, pixel, vec4(srgb_from_linear(tone_map(fetch(params.color, pixel).rgb)), 1.0));
}
