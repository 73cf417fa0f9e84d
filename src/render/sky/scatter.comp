#version 460
// Rayleigh and Mie scattering with ozone, in kilometres. The constants are those of Hillaire, "A Scalable and
// Production Ready Sky and Atmosphere Rendering Technique".
#include "gpu/bindless.glsl"
#include "render/common/color.glsl"
#include "render/common/sky_cube.glsl"
#include "render/sky/sky_passes.layout.h"

PIXEL_GROUPS;
PARAMS(DomeParams);

const float ground_radius = 6360.0, air_radius = 6420.0;
const vec3 rayleigh = vec3(5.802e-3, 13.558e-3, 33.1e-3), ozone = vec3(0.65e-3, 1.881e-3, 0.085e-3);
const float mie = 4e-3, mie_asymmetry = 0.7;

// Stands in for light that has been scattered more than once, which keeps the horizon from turning yellow.
const vec3 rescattered = vec3(0.008, 0.013, 0.024);

/// Of air, dust and ozone.
vec3 densities(vec3 position) {
    const float height = max(length(position) - ground_radius, -10.0);
    return vec3(exp(-height / vec2(8.0, 1.2)), max(1.0 - abs(height - 25.0) / 15.0, 0.0));
}

vec3 extinction(vec3 amounts) {
    return rayleigh * amounts.x + 1.1 * mie * amounts.y + ozone * amounts.z;
}

float distance_to_space(vec3 position, vec3 direction) {
    const float along = dot(position, direction);
    return sqrt(max(along * along - dot(position, position) + air_radius * air_radius, 0.0)) - along;
}

/// The middle and the length of a step along a unit ray. Steps are short at first, where the air is dense.
vec2 ray_step(int index, int count) {
    const float share = (float(index) + 0.5) / float(count);
    return vec2(share * share, 2.0 * share / float(count));
}

vec3 transmittance(vec3 position, vec3 direction) {
    const float reach = distance_to_space(position, direction);
    vec3 amounts = vec3(0.0);
    for (int i = 0; i < 6; ++i) {
        const vec2 step = reach * ray_step(i, 6);
        amounts += step.y * densities(position + step.x * direction);
    }
    return exp(-extinction(amounts));
}

vec3 scatter(vec3 direction, vec3 to_light) {
    const float cosine = dot(direction, to_light), g = mie_asymmetry;
    const float air_phase = 3.0 / (16.0 * pi) * (1.0 + cosine * cosine);
    const float dust_phase = (1.0 - g * g) / (4.0 * pi * pow(1.0 + g * g - 2.0 * g * cosine, 1.5));
    const vec3 eye = vec3(0.0, ground_radius + 0.2, 0.0), ambient = rescattered * (0.08 + 1.3 * max(to_light.y, 0.0));
    const float reach = distance_to_space(eye, direction);

    vec3 sum = vec3(0.0), depth = vec3(0.0);
    for (int i = 0; i < 16; ++i) {
        const vec2 step = reach * ray_step(i, 16);
        const vec3 position = eye + step.x * direction, amounts = step.y * densities(position);
        const vec3 air = rayleigh * amounts.x, dust = vec3(mie * amounts.y), lost = extinction(amounts);
        sum += exp(-depth - 0.5 * lost) *
               (transmittance(position, to_light) * (air * air_phase + dust * dust_phase) + ambient * (air + dust));
        depth += lost;
    }
    return sum;
}

void main() {
    const ivec3 texel = ivec3(gl_GlobalInvocationID);
    const Dome dome = params.dome;

    // A strategy camera sees only the lowest band of the sky, so the blue is drawn down into it.
    vec3 direction = normalize(cube_direction(texel, sky_cube_size));
    direction = normalize(vec3(direction.x, 1.8 * max(direction.y, 0.0) + 0.035, direction.z));

    vec3 radiance = vec3(0.0);
    if (dome.moon_share < 1.0) radiance += (1.0 - dome.moon_share) * scatter(direction, dome.toward_sun);
    if (dome.moon_share > 0.0)
        radiance += dome.moon_share * vec3(0.09, 0.12, 0.18) * scatter(direction, dome.toward_moon);

    // Less contrast than nature's lets one exposure hold both the land and a sunset.
    const float level = luminance(radiance);
    radiance = mix(radiance, level * vec3(0.93, 1.0, 1.12), dome.overcast) * pow(level, -0.3 - 0.5 * dome.overcast);
    imageStore(array_storage_images[params.target], texel, vec4(radiance, 0.0));
}
