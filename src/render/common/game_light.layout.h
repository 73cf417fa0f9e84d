// content::GameLook as shaders read it.
#ifndef HG_RENDER_COMMON_GAME_LIGHT_LAYOUT_H
#define HG_RENDER_COMMON_GAME_LIGHT_LAYOUT_H

#include "gpu/shared.h"

BEGIN_SHARED

const uint game_supcom = 0;
const uint game_supcom_xp = 1;
const uint game_spring = 2;

struct GameLamp {
    vec3 sun;
    vec3 ambient;
    vec3 fill;
    float multiplier;
    float shadow_density;
};

struct GameLight {
    uint shader;
    vec3 toward_sun;
    GameLamp ground;
    GameLamp objects;
    vec4 specular;
    Texture specular_map;
    Texture emission_map;
    vec2 map_scale; ///< From relative x and z to their uv.
    vec2 map_offset;

    float water_level_m; ///< Relative to the view, and far below it on a dry map.
    Texture ramp;
    float abyss_m;
    vec3 base;
    vec3 absorbed_per_m;
    vec3 least;

    vec3 water_color;
    vec2 water_color_share;
    vec3 sky;
    float sky_reflection;
    vec3 fresnel;
    vec3 toward_water_sun;
    vec3 water_sun;
    float shininess;
};
SHARED_ARRAY(GameLights, GameLight);

END_SHARED

#endif
