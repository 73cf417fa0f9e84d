#pragma once

#include "content/map.h"
#include "formats/storage.h"

#include <highground/import.hpp>

#include <filesystem>

namespace hg::formats {

/// Whether the extension, in any letter case, is one that `read_heightmap` reads.
bool is_heightmap_path(const std::filesystem::path& path);

/// The map has layers only if there are weight maps, and water only if the options give its level.
content::Map read_heightmap(const std::filesystem::path& path, const HeightmapOptions& options = {},
                            const Storage& storage = {});

} // namespace hg::formats
