// The depths of a shadow camera, or the number of lamps that each pixel must try.
#version 460
#include "gpu/bindless.glsl"
#include "render/inspect/inspect.layout.h"

layout(local_size_x = 8, local_size_y = 8) in;
PARAMS(ShowLightingParams);

#include "render/common/lamps.glsl"
#include "render/common/view.glsl"

float shadow_depth(ivec2 pixel) {
    ShadowCamera camera = params.lighting.shadows.near;
    if (params.is_wide != 0) camera = params.lighting.shadows.wide;
    const int side = params.lighting.shadows.size;
    const ivec2 texel = (pixel * side / params.size + camera.wrap_offset) & (side - 1);
    return uintBitsToFloat(params.lighting.shadows.atlas.at[camera.first_texel + texel.y * side + texel.x]);
}

float lamp_count(ivec2 pixel) {
    const float depth = fetch(params.depth, pixel).r;
    if (depth <= 0.0) return 0.0;
    const ivec3 cluster = lamp_cluster_at(relative_from_screen(vec2(pixel) + 0.5, depth));
    return float(params.lighting.lamps.lists.at[first_list_entry(cluster)]);
}

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (is_outside(pixel, params.size)) return;
    store(params.target, pixel, vec4(params.depth != 0 ? lamp_count(pixel) : shadow_depth(pixel)));
}
