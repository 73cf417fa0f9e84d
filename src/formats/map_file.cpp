#include "formats/map_file.h"

#include "core/text.h"
#include "formats/spring/spring_map.h"
#include "formats/supcom/supcom_map.h"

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
    std::error_code ignored;
    if (is_heightmap_path(path) && !fs::is_directory(path, ignored)) return read_heightmap(path, options.heightmap);

    MapPackage package(path, options.game_folders, options.facts_only);
    content::Map map = package.is_spring() ? read_spring_map(package) : read_supcom_map(package);
    if (map.info.name.empty()) map.info.name = package.stem();
    map.info.missing_assets = package.assets().missing();
    return map;
}

} // namespace hg::formats
