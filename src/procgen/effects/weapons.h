// The generated effects of guns.
#pragma once

#include <highground/effects.hpp>

namespace hg::procgen::weapons {

EffectDesc muzzle_flash(), tracer(), missile(), beam();

} // namespace hg::procgen::weapons
