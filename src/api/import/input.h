#pragma once

#include "core/files.h"

#include <highground/import.hpp>

namespace hg::api {

/// A file of the game's packs if it has given any, or else of the disk.
Bytes read_input(const std::filesystem::path& path, const ImportOptions& options);

} // namespace hg::api
