// Needs `params.view` and `params.lighting`.
#ifndef HG_RENDER_COMMON_LIGHT_SURFACE_GLSL
#define HG_RENDER_COMMON_LIGHT_SURFACE_GLSL

#include "render/common/color.glsl"
#include "render/common/fog.glsl"
#include "render/common/game_light.glsl"
#include "render/common/lamps.glsl"
#include "render/common/shadows.glsl"
#include "render/common/sky.glsl"

struct Surface {
    vec3 position; ///< Relative to the view.
    vec3 normal;
    vec3 shadow_offset; ///< In shadow texels; zero for what casts no shadow into the atlas.
    vec3 albedo;
    float opacity; ///< Ground that lacks it fades into what surrounds the map.
    float reflection;
    float specular;
    float roughness;
    float glow;
    float translucency;
    uint surface_class;
    bool is_ground; ///< Takes soft shadows.
};

struct Shade {
    vec3 color;
    float glow;
    float ambient_share; ///< Of the luminance: the part that ambient occlusion may take away.
};

Surface matte_surface(vec3 position, vec3 normal, vec3 albedo) {
    return Surface(position, normal, vec3(0.0), albedo, 1.0, 0.0, 0.0, 0.7, 0.0, 0.0, 0, false);
}

// The radiance of a white surface at full glow, after exposure.
const float glow_radiance = 4.0;

// A brighter image of the sun on small, curved metal would flicker.
const float max_glint = 3.0;

// What even a matte surface mirrors of the sky. It keeps shadows blue on ground that has no blue of its own.
const vec3 sky_sheen = vec3(0.002, 0.004, 0.012);

float sun_visibility(vec3 position, vec3 shadow_offset, bool is_ground) {
    float visibility = terrain_shadow(position, length(position));
    if (visibility > 0.0) visibility *= object_shadow(position, shadow_offset, is_ground);
    if (visibility > 0.0) visibility *= cloud_shadow(position);
    return visibility;
}

float sun_visibility(vec3 position, vec3 shadow_offset) {
    return sun_visibility(position, shadow_offset, false);
}

/// The albedo for the light of the sky. By night the eye sees little colour or contrast in that, and little of it
/// beside a lamp.
vec3 albedo_under_sky(vec3 albedo, vec3 lamplight) {
    const float night = params.lighting.sky.night, level = luminance(albedo);
    return mix(albedo, vec3(level), 0.6 * night) / (1.0 + night * (1.1 * level - 0.14 + 2.0 * luminance(lamplight)));
}

Shade light_surface(Surface surface) {
    const vec3 to_sun = params.lighting.sky.toward_sun, to_eye = toward_eye(surface.position);
    const float facing = dot(surface.normal, to_sun), front = max(facing, 0.0);
    const float through = surface.translucency * (0.25 + 0.75 * saturate(dot(-to_eye, to_sun))) * (1.0 - front);
    float visibility = 0.0;
    if (front + through > 0.0) visibility = sun_visibility(surface.position, surface.shadow_offset, surface.is_ground);
    if (has_game_light()) {
        const vec3 color = game_color(surface.position, surface.normal, surface.albedo, surface.specular, visibility,
                                      surface.is_ground);
        return Shade(under_fog(color, params.lighting.fog, surface.position), 0.0, 0.0);
    }

    vec4 mirrored = vec4(params.lighting.sky.horizon, 0.0);
    if (!is_plain_light() && surface.reflection > 0.0)
        mirrored = sky_reflection(reflect(-to_eye, surface.normal), surface.roughness);
    const float glint = surface.reflection * min(mirrored.a, max_glint);

    vec3 direct = vec3(0.0), lamplight = vec3(0.0);
    if (has_lamps()) {
        const LampLight lamps =
            lamp_light(surface.position, surface.normal, to_eye, surface.roughness, surface.translucency);
        direct = surface.albedo * lamps.diffuse + surface.specular * lamps.specular;
        lamplight = lamps.diffuse;
    }
    vec3 albedo = surface.albedo, sheen = vec3(0.0);
    if (!is_plain_light()) {
        albedo = albedo_under_sky(albedo, lamplight);
        sheen = sky_sheen * min(2.0 * surface.roughness * surface.roughness, 1.0);
    }
    if (front + through > 0.0) {
        direct += params.lighting.sky.sun * visibility *
                  (albedo * (front + through + glint * front) +
                   surface.specular * highlight(surface.normal, surface.roughness, to_sun, to_eye) * front);
    }
    const vec3 ambient = (albedo + sheen) * mix(sky_light(surface.normal), mirrored.rgb, surface.reflection);

    const float haze = is_plain_light() ? 0.0 : haze_share(length(surface.position));
    const vec3 emitted = surface.albedo * surface.glow * glow_radiance;
    const vec3 lit = direct + ambient + emitted, air = haze_color(-to_eye);
    vec3 color = mix(under_fog(lit, params.lighting.fog, surface.position), air, haze);
    if (surface.is_ground && surface.opacity < 1.0) color = mix(surround(-to_eye), color, surface.opacity);
    return Shade(color, saturate(surface.glow) * (1.0 - haze),
                 (1.0 - haze) * luminance(ambient) / (luminance(mix(lit, air, haze)) + 1e-6));
}

#endif
