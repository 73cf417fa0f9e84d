// Effects, baked: all that a particle will ever do, worked out ahead.
#pragma once

#include "content/grid.h"

#include <highground/effects.hpp>

namespace hg::content {

/// A particle's life is sampled at this many evenly spaced ages, its first and last moments included.
inline constexpr int effect_ages = 64;

/// Each table has a row for each particle, emitter after emitter. All but the first have a column for each age.
struct BakedEffect {
    Grid<vec4> birth;    ///< Its time of birth and its life in seconds, and its emitter.
    Grid<vec4> color;    ///< With opacity.
    Grid<vec4> position; ///< From the emitter's origin; then how many times the acceleration is added, in the world.
    Grid<vec4> rotation; ///< Its roll, and the share of the system's path that lies behind it.
    Grid<vec4> scale;    ///< Half its width, and its glow.

    float reach_m = 0;        ///< No particle shows further from the system's position or path.
    float longest_life_s = 0; ///< Of any particle.
    float duration_s = 0;     ///< Until the last has died, unless the effect loops.
};

/// Throws Error, which names the emitter and the value.
void check_effect(const EffectDesc& effect);

/// Checks it first.
BakedEffect bake_effect(const EffectDesc& effect);

} // namespace hg::content
