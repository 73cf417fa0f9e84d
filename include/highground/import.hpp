// Reading and writing files. Link highground::importers. Every function throws Error, naming the file and the cause.
// Any thread may call them, also during frames.
#pragma once

#include <highground/effects.hpp>
#include <highground/light.hpp>
#include <highground/map.hpp>
#include <highground/model.hpp>

#include <filesystem>
#include <functional>

namespace hg {

/// Whatever is left out comes from the file, or is chosen so that the land looks natural.
struct HeightmapOptions {
    std::optional<double> cell_m;        ///< The distance between samples.
    std::optional<double> height_span_m; ///< From the lowest sample to the highest.
    std::optional<double> sea_level_m;   ///< The lowest sample is at 0, unless the file holds real elevations.
    std::optional<int> raw_width;        ///< Samples in each row of a RAW file that is not square.
    std::vector<std::filesystem::path> weight_maps; ///< If empty, they are looked for beside the heightmap.
};

/// Files that the game keeps in packs of its own.
struct PackedFiles {
    std::vector<std::string> names; ///< Of all files, such as "units/tank.glb".

    /// Returns the bytes of one of `names`. It is called from several threads at once, and may throw.
    std::function<std::vector<uint8_t>(const std::string& name)> read;
};

struct ImportOptions {
    /// Where a game's own textures and models are: folders or archives. Earlier ones hide later ones.
    std::vector<std::filesystem::path> game_folders;
    HeightmapOptions heightmap;
    std::string clip; ///< What the stage of a lone model plays. By default, all its clips in turn.

    /// If set, the path given to a `load_` function or to `inspect` is one of these files or their folders, as is all
    /// that it refers to. Only `game_folders` are still read from disk.
    std::shared_ptr<const PackedFiles> packed;
};

/// Reads a game's map (a file, folder or archive) or a heightmap. A bare heightmap gets layers, woods and a sea, and
/// assets that a map names but that are not found get generated stand-ins.
HG_API Map load_map(const std::filesystem::path& path, const ImportOptions& options = {});

/// Reads glTF, OBJ, FBX or a game's model, and makes its levels of detail.
HG_API Model load_model(const std::filesystem::path& path, const ImportOptions& options = {});

/// Reads an effect from a TOML file; docs/effects.md lists its keys.
HG_API EffectDesc load_effect(const std::filesystem::path& path, const ImportOptions& options = {});

/// Generated effects, sized for a tank six metres long. An unknown name throws Error, which lists the known ones.
HG_API EffectDesc built_in_effect(std::string_view name);
HG_API std::vector<std::string> built_in_effects();

/// Their pictures, for effects of your own.
HG_API std::shared_ptr<const Flipbook> built_in_flipbook(std::string_view name);

/// Facts about a map, heightmap or model, without the work of preparing it for drawing.
HG_API FileInfo inspect(const std::filesystem::path& path, const ImportOptions& options = {});

/// Reads PNG, JPEG, DDS, TGA or BMP, as eight-bit RGBA.
HG_API Picture load_picture(const std::filesystem::path& path, const ImportOptions& options = {});

/// Reads a .cube file, for Daylight::grade.
HG_API std::shared_ptr<const ColorLut> load_color_lut(const std::filesystem::path& path,
                                                      const ImportOptions& options = {});

/// Whether the extension, in any letter case, is .png, .jpg, .jpeg, .exr or .pfm.
HG_API bool can_save_picture_as(const std::filesystem::path& path);

/// The extension picks the format. A failure leaves no partial file and keeps an earlier one.
///
/// .exr and .pfm hold values unscaled, and eight-bit colours as linear ones. In .png and .jpg, radiance becomes sRGB,
/// normals span −1 to 1, classes keep their codes, and all other values are stretched from black to white.
HG_API void save_picture(const Picture& picture, const std::filesystem::path& path, Layer layer = Layer::Color);

} // namespace hg
