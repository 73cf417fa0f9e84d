#pragma once

#include "content/map.h"
#include "formats/storage.h"

#include <filesystem>

namespace hg::formats {

/// Whatever is left out comes from the file, or is chosen so that the land looks natural.
struct HeightmapOptions {
    std::optional<double> cell_m;        ///< The distance between samples.
    std::optional<double> height_span_m; ///< From the lowest sample to the highest.
    std::optional<double> sea_level_m;   ///< The lowest sample is at 0, unless the file holds real elevations.
    std::optional<int> raw_width;        ///< Samples in each row of a RAW file that is not square.
    std::vector<std::filesystem::path> weight_maps; ///< If empty, they are looked for beside the heightmap.
};

/// Whether the extension, in any letter case, is one that `read_heightmap` reads.
bool is_heightmap_path(const std::filesystem::path& path);

/// The map has layers only if there are weight maps, and water only if the options give its level.
content::Map read_heightmap(const std::filesystem::path& path, const HeightmapOptions& options = {},
                            const Storage& storage = {});

} // namespace hg::formats
