// Reading and writing files. Link highground::importers. Every function throws Error, naming the file and the cause.
#pragma once

#include <highground/effects.hpp>
#include <highground/light.hpp>
#include <highground/map.hpp>
#include <highground/model.hpp>

#include <filesystem>

namespace hg {

/// Whatever is left out comes from the file, or is chosen so that the land looks natural.
struct HeightmapOptions {
    std::optional<double> cell_m;        ///< The distance between samples.
    std::optional<double> height_span_m; ///< From the lowest sample to the highest.
    std::optional<double> sea_level_m;   ///< The lowest sample is at 0, unless the file holds real elevations.
    std::optional<int> raw_width;        ///< Samples in each row of a RAW file that is not square.
    std::vector<std::filesystem::path> weight_maps; ///< If empty, they are looked for beside the heightmap.
};

struct ImportOptions {
    /// Where a game's own textures and models are: folders or archives. Earlier ones hide later ones.
    std::vector<std::filesystem::path> game_folders;
    HeightmapOptions heightmap;
    std::string clip; ///< What the stage of a lone model plays. By default, all its clips in turn.
};

/// Reads a game's map (a file, folder or archive) or a heightmap. A bare heightmap gets layers, woods and a sea, and
/// assets that a map names but that are not found get generated stand-ins.
Map load_map(const std::filesystem::path& path, const ImportOptions& options = {});

Model load_model(const std::filesystem::path& path, const ImportOptions& options = {});

/// Reads an effect from a TOML file; docs/effects.md lists its keys.
EffectDesc load_effect(const std::filesystem::path& path);

/// Generated effects, sized for a tank six metres long. An unknown name throws Error, which lists the known ones.
EffectDesc built_in_effect(std::string_view name);
std::vector<std::string> built_in_effects();

/// Their pictures, for effects of your own.
std::shared_ptr<const Flipbook> built_in_flipbook(std::string_view name);

/// Facts about a map, heightmap or model, without the work of preparing it for drawing.
FileInfo inspect(const std::filesystem::path& path, const ImportOptions& options = {});

/// Reads PNG, JPEG, DDS, TGA or BMP, as eight-bit RGBA.
Picture load_picture(const std::filesystem::path& path);

/// Reads a .cube file, for Daylight::grade.
std::shared_ptr<const ColorLut> load_color_lut(const std::filesystem::path& path);

/// Whether the extension, in any letter case, is .png, .jpg, .jpeg, .exr or .pfm.
bool can_save_picture_as(const std::filesystem::path& path);

/// The extension picks the format. A failure leaves no partial file and keeps an earlier one.
///
/// .exr and .pfm hold values unscaled, and eight-bit colours as linear ones. In .png and .jpg, radiance becomes sRGB,
/// normals span −1 to 1, classes keep their codes, and all other values are stretched from black to white.
void save_picture(const Picture& picture, const std::filesystem::path& path, Layer layer = Layer::Color);

} // namespace hg
