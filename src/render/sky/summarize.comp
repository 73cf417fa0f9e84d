#version 460
// One workgroup measures the scattered light: its exposure, its irradiance (Ramamoorthi and Hanrahan, "An Efficient
// Representation for Irradiance Environment Maps") and the colours of the haze.
#include "gpu/bindless.glsl"
#include "render/common/color.glsl"
#include "render/common/sky_cube.glsl"
#include "render/sky/sky_passes.layout.h"

layout(local_size_x = harmonic_count) in;
PARAMS(DomeParams);

const int direction_count = 512;

// For each harmonic, its constant factor squared, times its band's share of a cosine lobe, times 4π.
const float factors[harmonic_count] = float[](1.0, 2.0, 0.3125, 2.0, 2.0, 3.75, 3.75, 3.75, 0.9375);

vec3 scattered(vec3 direction) {
    return sample_cube(params.scattered, direction, 0).rgb;
}

void main() {
    const uint index = gl_LocalInvocationIndex;
    const Dome dome = params.dome;

    // Means over a spiral on the upper hemisphere, and over its mirror image.
    vec3 on_level = vec3(0.0), sky = vec3(0.0);
    float upper = 0.0, lower = 0.0;
    for (int i = 0; i < direction_count; ++i) {
        const float y = (float(i) + 0.5) / direction_count, angle = 2.0 * pi * fract(0.618034 * float(i));
        const vec3 direction = vec3(sqrt(1.0 - y * y) * vec2(cos(angle), sin(angle)), y).xzy;
        const vec3 radiance = scattered(direction) / direction_count;
        const float basis = harmonics(direction)[index];
        on_level += 2.0 * y * radiance;
        sky += basis * radiance;
        upper += basis / direction_count;
        lower += harmonics(direction * vec3(1.0, -1.0, 1.0))[index] / direction_count;
    }
    const float gain = dome.level / luminance(on_level);
    const vec3 fill = max(dome.above - gain * on_level, 0.0);
    params.summary.at[index] = vec4(0.5 * factors[index] * (gain * sky + upper * fill + lower * dome.below), 0.0);
    if (index != 0) return;

    const vec2 toward = normalize(dome.toward_disc.xz + vec2(1e-6, 0.0));
    params.summary.at[summary_haze_away] = vec4(gain * scattered(vec3(-toward.y, 0.04, toward.x)), 0.0);
    params.summary.at[summary_haze_toward] = vec4(gain * scattered(vec3(toward.x, 0.02, toward.y)), 0.0);
    params.summary.at[summary_gain] = vec4(gain);
}
