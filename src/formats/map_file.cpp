#include "formats/map_file.h"

#include "core/error.h"
#include "core/text.h"
#include "formats/extensions.h"
#include "formats/spring/spring_map.h"
#include "formats/supcom/supcom_map.h"
#include "formats/utf8.h"

#include <algorithm>

namespace hg::formats {
namespace fs = std::filesystem;
namespace {

/// Each texel of the ground pays for every decal over it, so a tall stack would hang the device.
void check_decal_depth(const content::Map& map, const fs::path& path) {
    constexpr int side = 128, most_decals = 2000;
    content::Grid<int> depths(ivec2{side});
    for (const content::Decal& decal : map.decals) {
        const dvec2 u(decal.u_axis_m), v(decal.v_axis_m), centre_m = decal.corner_m + (u + v) / 2.0;
        const dvec2 reach_m = (glm::abs(u) + glm::abs(v)) / 2.0, squares_per_m = double(side) / map.terrain.size_m();
        const ivec2 first(glm::clamp((centre_m - reach_m) * squares_per_m, 0.0, double(side)));
        const ivec2 end(glm::clamp(glm::ceil((centre_m + reach_m) * squares_per_m), 0.0, double(side)));
        for (int y = first.y; y < end.y; ++y) {
            for (int x = first.x; x < end.x; ++x) {
                if (++depths.at(x, y) > most_decals)
                    fail("{}: more than {} decals lie on one another", path.string(), most_decals);
            }
        }
    }
}

} // namespace

bool is_map_path(const fs::path& path) {
    std::error_code ignored;
    return has_extension(path, game_map_extensions) || is_heightmap_path(path) || fs::is_directory(path, ignored);
}

content::Map read_map(const fs::path& path, const MapOptions& options) {
    if (is_heightmap_path(path) && !options.storage.is_folder(path))
        return read_heightmap(path, options.heightmap, options.storage);

    MapPackage package(path, options.game_folders, options.facts_only, options.storage);
    content::Map map = package.is_spring() ? read_spring_map(package) : read_supcom_map(package);
    package.assets().check_pixel_limit(path.string());
    check_decal_depth(map, path);
    if (map.info.name.empty()) map.info.name = package.stem();
    map.info.missing_assets = package.assets().missing();
    map.info.name = as_utf8(map.info.name);
    for (std::string& name : map.info.missing_assets) name = as_utf8(name);
    for (content::Marker& marker : map.markers) marker.name = as_utf8(marker.name);
    return map;
}

} // namespace hg::formats
