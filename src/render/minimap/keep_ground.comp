// Copies a freshly drawn part into the minimap's ground, and colours the sea by its depth, as a chart does.
#version 460
#include "gpu/bindless.glsl"
#include "render/common/heights.glsl"
#include "render/minimap/minimap.layout.h"

layout(local_size_x = 8, local_size_y = 8) in;
PARAMS(KeepGroundParams);

const vec3 shallow_color = vec3(0.05, 0.27, 0.33), deep_color = vec3(0.012, 0.06, 0.15);

void main() {
    const ivec2 within = ivec2(gl_GlobalInvocationID.xy), pixel = within + params.offset;
    if (is_outside(within, params.size)) return;
    const vec3 land = fetch(params.drawn, within).rgb;
    vec3 color = vec3(0.0);
    [[unroll]] for (int i = 0; i < 4; ++i) {
        const vec2 place = (vec2(pixel) + 0.25 + 0.5 * vec2(i & 1, i >> 1)) * params.cells_per_px;
        const float depth_m = params.sea_level_m - coarse_height(params.heights, params.cells, place);
        color += depth_m > 0.0 ? mix(shallow_color, deep_color, sqrt(saturate(depth_m / params.deep_m))) : land;
    }
    store(params.ground, pixel, vec4(0.25 * color, 1.0));
}
