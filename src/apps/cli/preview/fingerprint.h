// Hashes that tell whether a preview is still that of its map and options. All are 32 hexadecimal digits.
#pragma once

#include "apps/cli/options.h"

#include <span>

namespace hg::cli {

std::string fingerprint(std::span<const uint8_t> bytes);
std::string fingerprint(std::string_view text);

/// Of their names and contents. One that cannot be read counts as empty.
std::string fingerprint_files(std::span<const std::filesystem::path> files);

/// Of all but the map that decides a picture. The games' files are many, and count by their sizes and dates.
std::string fingerprint_options(const Options& options);

} // namespace hg::cli
