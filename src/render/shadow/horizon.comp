#version 460
#include "gpu/bindless.glsl"
#include "render/common/heights.glsl"
#include "render/shadow/horizon.layout.h"

PIXEL_GROUPS;
PARAMS(HorizonParams);

// Far ridges are sampled more coarsely, as their shadows' edges are softer.
const float step_growth = 0.03;

void main() {
    const ivec2 texel = params.first + ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, params.end))) return;
    const vec2 start = (vec2(texel) + 0.5) / vec2(params.size) * vec2(params.cells);

    // Only its height above the ground matters, so the search ends once nothing can rise over that.
    float horizon_m = coarse_height(params.heights, params.cells, start) - 2.0 * params.first_step * params.fall_m;
    for (float along = params.first_step; params.highest_m - along * params.fall_m > horizon_m;) GUARDED {
        const vec2 at = start + along * params.toward_sun;
        if (at != clamp(at, vec2(0.0), vec2(params.cells))) break;
        horizon_m = max(horizon_m, coarse_height(params.heights, params.cells, at) - along * params.fall_m);
        along += max(0.75 * params.first_step, step_growth * along);
    }
    store(params.target, texel, vec4(horizon_m));
}
