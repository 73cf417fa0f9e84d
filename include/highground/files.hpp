// For tools that work through many files. Link highground::importers. Every function throws Error.
#pragma once

#include <highground/picture.hpp>

#include <filesystem>
#include <span>
#include <string>

namespace hg {

enum class InputKind : uint8_t { GameMap, Heightmap, Model };

/// The extensions of that kind's files, in lower case and with their dots, as a file dialog wants them.
HG_API std::vector<std::string> file_extensions(InputKind kind);

struct FoundMap {
    std::filesystem::path path; ///< For `open_stage`.
    std::string name;           ///< Of its folder if it has one to itself, and else of its file.

    /// All of its own files, so it has not changed unless they have. Empty if only opening it could tell.
    std::vector<std::filesystem::path> files;
};

/// The games' maps and the archives at any depth of a folder or, if there are none, its heightmaps. Hidden files and
/// folders are passed over. Whatever is not a folder comes back as it is, unread.
HG_API std::vector<FoundMap> find_maps(const std::filesystem::path& path);

/// The bytes that `save_picture` would write to a file of that name.
HG_API std::vector<uint8_t> encode_picture(const Picture& picture, const std::filesystem::path& name,
                                           Layer layer = Layer::Color);

/// Replaces the file in one step: a failure leaves no partial file and keeps an earlier one.
HG_API void save_file(const std::filesystem::path& path, std::span<const uint8_t> bytes);

} // namespace hg
