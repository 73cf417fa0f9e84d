#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace hg {

/// Facts about a map or model file, in the file's own units. Whatever does not apply is empty.
struct FileInfo {
    std::string format; ///< scmap, smf, heightmap, gltf, scm, s3o, obj or fbx.
    std::string name;
    std::optional<int> version;

    std::optional<std::array<int, 2>> cells; ///< Height samples minus one, along x and z. Only maps have it.
    std::optional<std::array<double, 2>> height_range;
    std::optional<double> water_level;
    std::optional<double> metres_per_unit;
    std::optional<int> layers;
    std::optional<int> decals;
    std::optional<int> props;
    std::vector<std::array<double, 2>> start_positions; ///< x and z, in cells.

    std::optional<int> triangles;
    std::optional<int> joints;
    std::optional<int> animations;

    std::vector<std::string> missing_assets; ///< Files that it names and that were not found; sorted, each once.
};

} // namespace hg
