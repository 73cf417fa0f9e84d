// The games' own shading, which works on stored (gamma) values. Needs `params.view` and `params.lighting`.
#ifndef HG_RENDER_COMMON_GAME_LIGHT_GLSL
#define HG_RENDER_COMMON_GAME_LIGHT_GLSL

#include "render/common/color.glsl"
#include "render/common/game_light.layout.h"
#include "render/common/view.glsl"

#define GAME GameLights(params.lighting.game).at[0]

// Spring's light under water takes over within ten elmos.
const float spring_shallows_m = 1.25;

bool has_game_light() {
    return uint64_t(params.lighting.game) != 0;
}

vec3 game_factor(GameLamp lamp, float cosine, float shadow, float glint) {
    const vec3 k = lamp.sun * cosine * shadow + lamp.ambient + glint;
    return lamp.multiplier * k + lamp.fill * (1.0 - k);
}

vec4 read_game_map(Texture map, vec3 position) {
    return sample_clamped(map, position.xz * GAME.map_scale + GAME.map_offset, 0.0);
}

vec3 spring_color(vec3 position, vec3 normal, vec3 albedo, vec3 light, float shadow, bool is_ground) {
    if (!is_ground) return albedo * light;
    const float depth_m = GAME.water_level_m - position.y;
    if (depth_m > 0.0) {
        const float slope = min(2.0 * max(dot(normal, GAME.toward_sun), 0.0) + 0.4, 1.0);
        const vec3 under = max(GAME.least, GAME.base - GAME.absorbed_per_m * depth_m) * slope * GAME.ground.multiplier;
        light = mix(light, under, min(depth_m / spring_shallows_m, 1.0));
    }
    vec3 color = albedo * light;
    if (GAME.emission_map != 0) {
        const vec4 emission = read_game_map(GAME.emission_map, position);
        color = color * (1.0 - emission.a) + srgb_from_linear(emission.rgb);
    }
    vec4 specular = GAME.specular;
    if (GAME.specular_map != 0) specular = read_game_map(GAME.specular_map, position) * vec4(1.0, 1.0, 1.0, 16.0);
    const float halfway = dot(normal, normalize(GAME.toward_sun + toward_eye(position)));
    return color + specular.rgb * pow(max(halfway, 1e-3), specular.a) * shadow;
}

/// Takes and gives linear colours. The ground's `shine` is what the layers' alpha allows of a highlight.
vec3 game_color(vec3 position, vec3 normal, vec3 linear_albedo, float shine, float visibility, bool is_ground) {
    GameLamp lamp = GAME.objects;
    if (is_ground) lamp = GAME.ground;
    const vec3 albedo = srgb_from_linear(linear_albedo);
    const float cosine = max(dot(normal, GAME.toward_sun), 0.0), shadow = mix(1.0, visibility, lamp.shadow_density);
    const float mirrored = saturate(dot(reflect(-toward_eye(position), normal), GAME.toward_sun));
    const float glint = is_ground ? pow(mirrored, 80.0) * shine : 0.0;

    const vec3 light = game_factor(lamp, cosine, shadow, GAME.shader == game_supcom ? glint * GAME.specular.r : 0.0);
    vec3 color = albedo * light;
    if (GAME.shader == game_supcom_xp) color += light * glint * GAME.specular.a * GAME.specular.rgb;
    if (GAME.shader == game_spring) color = spring_color(position, normal, albedo, light, shadow, is_ground);
    if (GAME.ramp != 0 && position.y < GAME.water_level_m) {
        const vec4 ramp = sample_clamped(GAME.ramp, vec2((GAME.water_level_m - position.y) / GAME.abyss_m, 0.5), 0.0);
        color = mix(color, ramp.rgb, ramp.a);
    }
    return exact_linear_from_srgb(saturate(color));
}

#endif
