// Generated, repeating textures of natural ground.
#pragma once

#include "content/map.h"

#include <span>

namespace hg::procgen {

enum class Ground : uint8_t {
    Grass,
    DryGrass,
    ForestFloor,
    Dirt,
    CrackedMud,
    Sand,
    Gravel,
    Rock,
    Cliff,
    Snow,
    Ice,
    Lava,
    Paving,
};
inline constexpr size_t ground_count = size_t(Ground::Paving) + 1;

/// The mean linear albedo of the ground's texture.
vec3 ground_color(Ground ground);

/// A named layer for each entry, with albedo, normals and blending, but no weights. The albedo's alpha is a height,
/// or the glow of lava. Each kind is painted once.
std::vector<content::Layer> make_ground_layers(std::span<const Ground> grounds, float detail_scale);

/// A faint, grey grain that keeps a coarse picture of the ground sharp from close up.
content::Layer make_detail_layer(float detail_scale);

} // namespace hg::procgen
