// Trunks and limbs, and the props that are nothing else. Levels are those of plants.h.
#pragma once

#include "procgen/matter.h"
#include "procgen/random.h"

namespace hg::procgen {

inline constexpr vec3 up = y_axis;

/// Trunks start below the ground, so that they do not float on slopes.
inline constexpr float root_y = -1.2f;

inline constexpr uint32_t brown_bark = 0x524E3C;

/// The level unit vector at an angle from +x towards +z.
inline vec3 outward(float angle) {
    return {std::cos(angle), 0, std::sin(angle)};
}

/// The pen for wood at a level: near ones have the bark's picture.
Pen with_bark(const Pen& pen, int level, Matter bark = Matter::Bark);

/// A trunk that rises from the origin through `path`, whose w is its radius. Near levels flare out into roots.
void draw_trunk(const Pen& wood, std::vector<vec4> path, float foot_radius, int level);

void draw_dead_tree(const Pen& pen, int level, uint32_t seed);
void draw_cactus(const Pen& pen, int level, uint32_t seed);
void draw_log(const Pen& pen, int level, uint32_t seed);

} // namespace hg::procgen
