// Lays the game's water, at rest, over the submerged samples.
#version 460
#include "gpu/bindless.glsl"
#include "render/game/game_water.layout.h"

layout(local_size_x = 8, local_size_y = 8) in;
PARAMS(GameWaterParams);

#include "render/common/fog.glsl"
#include "render/common/game_light.glsl"

vec3 shade_water(ivec2 pixel, vec3 bed) {
    const vec2 centre = vec2(pixel) + 0.5;
    const float bed_depth = fetch(params.bed_depth, pixel).r;
    if (bed_depth <= 0.0) return bed; // The games' water ends with the map.
    const vec3 position = relative_from_screen(centre, bed_depth), ray = ray_through(centre);
    const float depth = saturate((GAME.water_level_m - position.y) / GAME.abyss_m);
    const float fresnel = GAME.fresnel.x + GAME.fresnel.y * pow(max(1.0 - abs(ray.y), 1e-6), GAME.fresnel.z);
    const float glint = pow(max(dot(ray * vec3(1, -1, 1), GAME.toward_water_sun), 1e-6), GAME.shininess);

    const float tinted = min(max(depth, GAME.water_color_share.x), GAME.water_color_share.y);
    const float reflected = saturate(GAME.sky_reflection * saturate(10.0 * depth) * fresnel);
    const vec3 own =
        GAME.water_color * tinted * (1.0 - reflected) + GAME.sky * reflected + fresnel * GAME.water_sun * glint;

    // The bed has been through the fog of war already.
    const vec3 through = srgb_from_linear(bed) * (1.0 - tinted) * (1.0 - reflected);
    return exact_linear_from_srgb(saturate(through + under_fog(own, params.lighting.fog, position)));
}

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (is_outside(pixel, params.view.size)) return;
    vec4 color = fetch(params.color, pixel);
    const vec4 submerged = fetch(params.submerged, pixel);
    if (submerged.a > 0.0) color.rgb += submerged.a * shade_water(pixel, submerged.rgb);
    store(params.target, pixel, color);
}
