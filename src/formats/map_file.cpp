#include "formats/map_file.h"

#include "core/text.h"
#include "formats/spring/spring_map.h"
#include "formats/supcom/supcom_map.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace hg::formats {
namespace fs = std::filesystem;
namespace {

bool is_utf8(std::string_view text) {
    int due = 0;
    for (const char c : text) {
        const int ones = std::countl_one(uint8_t(c));
        if ((ones == 1) != (due > 0) || ones > 4) return false;
        due = ones > 1 ? ones - 1 : due - ones;
    }
    return due == 0;
}

/// The games' editors save in the system's code page, which is most often a superset of Latin-1.
void make_utf8(std::string& text) {
    if (is_utf8(text)) return;
    for (const char c : std::exchange(text, {})) {
        if (uint8_t(c) < 0x80)
            text += c;
        else
            text += {char(0xc0 | uint8_t(c) >> 6), char(uint8_t(c) & 0xbf)};
    }
}

} // namespace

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
    make_utf8(map.info.name);
    for (std::string& name : map.info.missing_assets) make_utf8(name);
    for (content::Marker& marker : map.markers) make_utf8(marker.name);
    return map;
}

} // namespace hg::formats
