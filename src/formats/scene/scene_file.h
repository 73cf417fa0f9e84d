// Scene files: TOML, with images in a folder beside it. docs/scene-format.md describes them.
#pragma once

#include "content/map.h"
#include "formats/heightmap/heightmap.h"
#include "formats/map_copy.h"
#include "formats/toml_table.h"

#include <highground/scene_parts.hpp>

#include <array>

namespace hg::formats {

inline constexpr int scene_version = 1;
inline constexpr std::string_view scene_folder_suffix = ".files";

/// The key of each Item::Kind's list, and of the name of its asset.
struct ItemKeys {
    std::string_view list, asset;
};
inline constexpr std::array<ItemKeys, 7> item_keys{{{"props", "model"},
                                                    {"decals", "picture"},
                                                    {"roads", "picture"},
                                                    {"lamps", ""},
                                                    {"effects", "effect"},
                                                    {"starts", "name"},
                                                    {"resources", "name"}}};
inline constexpr std::array<std::string_view, 3> downfall_words{"none", "rain", "snow"};

/// Leads a reader or a writer through the numbers that an item of its kind has.
void transfer_item(auto& io, auto& item) {
    using enum Item::Kind;
    const Item::Kind kind = item.kind;
    if (kind == Prop || kind == Lamp || kind == Effect) io.value("lift_m", item.lift_m);
    if (kind == Prop || kind == Decal || kind == Effect) io.angle("yaw_deg", item.yaw);
    if (kind == Prop && (io.reads || item.tilt != 0)) {
        io.angle("tilt_deg", item.tilt);
        io.angle("tilt_yaw_deg", item.tilt_yaw);
    }
    if (kind == Prop || kind == Effect) io.value("scale", item.scale);
    if (kind == Decal) io.value("size_m", item.size_m);
    if (kind == Road) io.value("width_m", item.size_m.x);
    if (kind == Decal || kind == Road || kind == Effect) io.value("tint", item.color);
    if (kind != Lamp) return;
    io.value("color", item.color);
    io.value("strength", item.scale);
    io.value("range_m", item.size_m.x);
    io.value("only_at_night", item.only_at_night);
}

void transfer_camera(auto& io, auto& camera) {
    io.value("eye", camera.eye);
    io.value("target", camera.target);
    io.angle("fov_deg", camera.fov_y);
    io.value("orthographic_size_m", camera.orthographic_size_m);
}

void transfer_weather(auto& io, auto& properties) {
    io.value("hour", properties.hour);
    io.value("cloud_cover", properties.weather.cloud_cover);
    io.value("haze", properties.weather.haze);
    io.value("wind_mps", properties.weather.wind_mps);
    io.value("downfall", properties.downfall);
}

struct SceneLayer {
    std::optional<int> slot; ///< Which of the map's layers it changes.
    GroundLayer look;
    content::Grid<uint8_t> weights; ///< If empty: the map's, or full everywhere.
};

/// What a scene adds to a map or changes in it. With no map, it describes the whole ground.
struct SceneFile {
    SceneProperties properties;
    content::Heightfield terrain; ///< If it has no heights, the map's.
    float detail_scale = 1;
    content::SharedImage tint;
    content::Grid<uint8_t> grit;
    std::vector<SceneLayer> layers;

    std::vector<std::string> scatter_models;
    std::vector<content::Prop> scatter; ///< Their heights count from the ground.
    std::vector<uint32_t> removed_props, removed_decals;
    std::vector<Item> items;
};

struct ReadScene : SceneFile {
    std::filesystem::path map;
    HeightmapOptions heightmap;
    bool has_water_level = false, has_starts = false, has_resources = false; ///< Otherwise the map's stand.
    std::vector<std::filesystem::path> files;                                ///< The scene's own, and its images.

    /// For messages about what only the caller can judge.
    std::vector<TomlValue> layer_sources, item_sources;
};

ReadScene read_scene(const std::filesystem::path& path);

/// The contents of the picture files that a scene names, since a save copies them.
using PictureFiles = std::map<std::filesystem::path, std::shared_ptr<const Bytes>>;

/// Images are named after their contents and written first, so replacing the TOML file is the one step that switches
/// from the old scene to the new. Returns the files that the scene consists of.
std::vector<std::filesystem::path> write_scene(const std::filesystem::path& path, const SceneFile& scene,
                                               const MapCopy& map, const PictureFiles& pictures);

/// Sixteen bits from eight, with white staying white.
content::Grid<uint16_t> widen(const content::Grid<uint8_t>& weights);

} // namespace hg::formats
