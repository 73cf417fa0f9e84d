#pragma once

#include "content/grid.h"

#include <string>

namespace hg::content {

enum class AlphaMode : uint8_t { Opaque, CutOut, Blend };
enum class Wrap : uint8_t { Repeat, Clamp, Mirror };

/// The one material that every importer converts to. An absent picture counts as white, or as flat.
struct Material {
    std::string name;
    SharedImage albedo; ///< Alpha is opacity.
    SharedImage normal; ///< Red points along +u and green along −v, as in glTF. Tangents follow from the uvs.
    SharedImage mask;   ///< Reflection, specular, glow and team colour.

    vec4 albedo_factor{1};           ///< Linear.
    vec4 mask_factor{0, 0.2f, 0, 0}; ///< Glow emits the albedo; reflection mirrors the sky, tinted by the albedo.
    float roughness = 0.7f;
    Wrap wrap = Wrap::Repeat;

    AlphaMode alpha_mode = AlphaMode::Opaque;
    float alpha_cutoff = 0.5f;
    bool double_sided = false;

    bool team_multiplies = false; ///< The team colour tints the albedo instead of replacing it.
    bool glows_at_night = false;  ///< Windows and lamps: dark by day.
    bool foliage = false;         ///< Lets sunlight through, keeps its normals on both sides, and sways in wind.
    bool treads = false;          ///< u scrolls with the unit's travel wherever v exceeds 0.9.
    uint8_t surface_function = 0; ///< What the game's own shader is called with; zero skips it.
};

} // namespace hg::content
