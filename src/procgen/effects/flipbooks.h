// The pictures of the generated effects. Each is painted when it is first asked for.
#pragma once

#include <highground/effects.hpp>

#include <string_view>

namespace hg::procgen {

/// Throws Error, which lists the names.
std::shared_ptr<const Flipbook> flipbook(std::string_view name);

} // namespace hg::procgen
