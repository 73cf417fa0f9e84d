#pragma once

#include "content/map.h"
#include "formats/heightmap/heightmap.h"

#include <filesystem>
#include <vector>

namespace hg::formats {

struct MapOptions {
    std::vector<std::filesystem::path> game_folders; ///< Or their archives. Earlier ones hide later ones.
    HeightmapOptions heightmap;

    /// Decodes no picture and no model. The map's `info`, heights and markers are still whole, except that a
    /// damaged asset, or one that only a prop's model names, is not listed as missing.
    bool facts_only = false;

    Storage storage;
};

/// Whether `read_map` is the reader for this path: any folder, or a file with a map's extension in any letter case.
bool is_map_path(const std::filesystem::path& path);

/// Reads a .scmap, a .smf, a folder or archive that holds one of those, or a heightmap.
content::Map read_map(const std::filesystem::path& path, const MapOptions& options = {});

} // namespace hg::formats
