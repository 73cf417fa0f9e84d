// The generated effects of guns, and of what they hit.
#pragma once

#include <highground/effects.hpp>

namespace hg::procgen::weapons {

EffectDesc muzzle_flash(), tracer(), missile(), beam();
EffectDesc impact(), explosion(), spout(), splash();

} // namespace hg::procgen::weapons
