// The generated effects, sized for a tank six metres long.
#pragma once

#include <highground/effects.hpp>

#include <string>
#include <string_view>

namespace hg::procgen {

std::vector<std::string> effect_names();

/// Throws Error, which lists the names.
EffectDesc effect(std::string_view name);

} // namespace hg::procgen
