#pragma once

#include <highground/error.hpp>

#include <fmt/format.h>

#include <utility>

namespace hg {

/// Throws an Error for bad input. Our own bugs use assert instead.
template <typename... Args> [[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
    throw Error(fmt::format(format, std::forward<Args>(args)...));
}

} // namespace hg
