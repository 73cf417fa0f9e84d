// The battle's effects: the built-in ones, and others that are put together from the same emitters.
#pragma once

#include <highground/scene.hpp>

namespace hg::stages::battle {

struct Palette {
    explicit Palette(Scene& scene);

    EffectId bolt, great_bolt, shell, missile, beam, spill, muzzle_flash;
    EffectId impact, flare, spout, burst, eruption, explosion, splash;
    EffectId fire, smoulder, plume, star_shell, steam, scorch, track;
    EffectId dust;        ///< Rises along its path, which takes `dust_s`.
    EffectId shield;      ///< Loops.
    EffectId shield_span; ///< Comes up, and goes down `shield_span_s` later.
    EffectId contrail, trampling;

    static constexpr float dust_s = 2, shield_span_s = 10;
};

} // namespace hg::stages::battle
