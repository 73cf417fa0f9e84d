#version 460
#include "gpu/bindless.glsl"
#include "render/post/layer.layout.h"

PIXEL_GROUPS;
PARAMS(LayerParams);

#include "render/common/view.glsl"

const uint not_a_number = 0x7FC00000u;
const uint infinite = 0x7F800000u;

vec3 layer_value(ivec2 pixel) {
    if (params.layer == layer_radiance) return fetch(params.color, pixel).rgb;
    if (params.layer == layer_class) return fetch(params.attributes, pixel).www;
    if (params.layer == layer_normal) return fetch(params.attributes, pixel).xyz;

    const float depth = fetch(params.depth, pixel).r;
    if (depth == 0.0) return vec3(uintBitsToFloat(params.layer == layer_height ? not_a_number : infinite));
    const vec3 position = relative_from_screen(vec2(pixel) + 0.5, depth);
    if (params.layer == layer_depth) return vec3(dot(position, params.view.forward));
    return vec3(position.y + float(params.view.origin.y) / fixed_per_metre);
}

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!is_outside(pixel, params.view.size)) store(params.target, pixel, vec4(layer_value(pixel), 1.0));
}
