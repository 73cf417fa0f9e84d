#version 460
// One level of the exposed cube. The rough levels are blurred, and show the ground below the horizon.
#include "gpu/bindless.glsl"
#include "render/common/sky_cube.glsl"
#include "render/sky/sky_passes.layout.h"

PIXEL_GROUPS;
PARAMS(DomeParams);

// In radians: where each level's Gaussian lobe has fallen to 1/e.
const float lobe_widths[sky_cube_levels] = float[](0.06, 0.2, 0.5);
const int tap_count = 32;

vec3 exposed(vec3 direction) {
    return params.summary.at[summary_gain].x * sample_cube(params.scattered, direction, 0).rgb;
}

vec3 blurred(vec3 direction, float width) {
    const vec3 across = normalize(cross(direction, vec3(1e-4, 1.0, 0.0))), along = cross(direction, across);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < tap_count; ++i) {
        const float radius = width * sqrt(-log((float(i) + 0.5) / tap_count)), angle = 2.39996 * float(i);
        const vec3 tap = direction + radius * (cos(angle) * across + sin(angle) * along);
        sum += mix(params.dome.below, exposed(tap), smoothstep(-0.1, 0.0, tap.y));
    }
    return sum / tap_count;
}

void main() {
    const ivec3 texel = ivec3(gl_GlobalInvocationID);
    const vec3 direction = normalize(cube_direction(texel, sky_cube_size >> params.level));
    const float width = lobe_widths[params.level], sharpness = 1.0 / (width * width);
    const float disc = sharpness * exp(2.0 * sharpness * (dot(direction, params.dome.toward_light) - 1.0));
    imageStore(array_storage_images[params.target], texel,
               vec4(params.level == 0 ? exposed(direction) : blurred(direction, width), disc));
}
