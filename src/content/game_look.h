#pragma once

#include "content/grid.h"

namespace hg::content {

/// The numbers with which a game lights its map. Colours are stored (gamma) values, as they are in the game.
struct GameLook {
    /// Where highlights come from. The first two take their strength from the layers' alpha.
    enum class Shader : uint8_t { SupCom, SupComXp, Spring };

    /// Albedo is multiplied by multiplier · k + fill · (1 − k), where k = sun · cosine · shadow + ambient.
    struct Light {
        vec3 sun{1};
        vec3 ambient{0};
        vec3 fill{0};
        float multiplier = 1;
        float shadow_density = 1;
    };

    /// What lies under water. Supreme Commander covers it by a ramp, and Spring dims its light.
    struct Depths {
        SharedImage ramp;
        float abyss_m = 1; ///< The depth at the ramp's end.
        vec3 base{0};
        vec3 absorbed_per_m{0};
        vec3 least{0};
    };

    struct Surface {
        vec3 color{0};
        vec2 color_share{0}; ///< The least and the greatest.
        vec3 sky{0.6f, 0.7f, 0.8f};
        float sky_reflection = 1;
        vec3 fresnel{0, 1, 1}; ///< x + y · (1 − cosine)^z.
        vec3 toward_sun{0, 1, 0};
        vec3 sun{0};
        float shininess = 1;
    };

    Shader shader = Shader::SupCom;
    Light ground;
    Light objects;
    vec4 specular{0}; ///< Spring's alpha is the exponent.
    Depths depths;
    Surface surface;
};

} // namespace hg::content
