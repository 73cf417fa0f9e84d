// The generated effects of what bursts.
#pragma once

#include <highground/effects.hpp>

namespace hg::procgen::blasts {

/// Flash, fireball, thrown earth and debris, and then a column of soot.
EffectDesc explosion();

/// The same with a third of the particles, for what is small or far away.
EffectDesc burst();

/// A shell that buries itself: a tall fan of earth over a little fire.
EffectDesc eruption();

EffectDesc impact(), spout(), splash();

} // namespace hg::procgen::blasts
