#pragma once

#include <string>
#include <string_view>

namespace hg::formats {

/// Text that is not UTF-8 is read as Latin-1: the games' editors save in the system's code page, most often a superset.
std::string as_utf8(std::string_view text);

} // namespace hg::formats
