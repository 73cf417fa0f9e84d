#include "formats/map_file.h"

#include "core/text.h"
#include "formats/spring/spring_map.h"
#include "formats/supcom/supcom_map.h"
#include "formats/utf8.h"

#include <algorithm>

namespace hg::formats {
namespace fs = std::filesystem;

bool is_map_path(const fs::path& path) {
    constexpr std::string_view extensions[] = {".scmap", ".smf", ".zip", ".7z", ".sdz", ".sd7", ".sdd"};
    std::error_code ignored;
    return std::ranges::count(extensions, lower_case(path.extension().string())) > 0 || is_heightmap_path(path) ||
           fs::is_directory(path, ignored);
}

content::Map read_map(const fs::path& path, const MapOptions& options) {
    if (is_heightmap_path(path) && !options.storage.is_folder(path))
        return read_heightmap(path, options.heightmap, options.storage);

    MapPackage package(path, options.game_folders, options.facts_only, options.storage);
    content::Map map = package.is_spring() ? read_spring_map(package) : read_supcom_map(package);
    if (map.info.name.empty()) map.info.name = package.stem();
    map.info.missing_assets = package.assets().missing();
    map.info.name = as_utf8(map.info.name);
    for (std::string& name : map.info.missing_assets) name = as_utf8(name);
    for (content::Marker& marker : map.markers) marker.name = as_utf8(marker.name);
    return map;
}

} // namespace hg::formats
