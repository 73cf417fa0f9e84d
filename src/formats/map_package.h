// What the readers of both games' maps share.
#pragma once

#include "content/map.h"
#include "formats/assets.h"
#include "formats/storage.h"

namespace hg::formats {

inline constexpr int max_map_cells = 4096;
inline constexpr size_t max_map_records = 1'000'000; ///< In any one list: of props, of decals and so on.

/// A map's own files, with the games' files behind them. The folder of a .scmap appears as "maps/*", which is how
/// its paths begin; a Spring map's root is the root.
class MapPackage {
public:
    /// `path` is a .scmap, a .smf, or a folder or archive with one map inside.
    MapPackage(const std::filesystem::path& path, std::span<const std::filesystem::path> game_folders, bool facts_only,
               const Storage& storage);

    bool is_spring() const { return files_.front().ends_with(".smf"); }
    bool facts_only() const { return facts_only_; }
    Assets& assets() { return assets_; }

    /// The map's files alone, from its root, so that a game's descriptor is never taken for the map's.
    const Assets& own() const { return own_; }

    /// Where `own` lies.
    const FileTree& tree() const { return *tree_; }
    const std::string& root() const { return root_; }

    /// The name in `own` of the .scmap or .smf.
    const std::string& file() const { return files_.front(); }

    /// Where a folder holds several maps, picks the one that a descriptor names. Throws if the choice stays open.
    void choose_file(std::string_view named);

    /// The file's name in its own letter case, without folder or extension.
    std::string stem() const;

    /// The files directly in a folder of `own` whose names end so.
    std::vector<std::string> files_ending(std::string_view folder, std::string_view suffix) const;

    /// Null if the name is empty, if only facts are wanted, or if the picture is missing, which is then noted.
    content::SharedImage picture(std::string_view name);

    /// The same for a model.
    content::SharedModel model(std::string_view name);

private:
    void find_on_disk(const std::filesystem::path& path);
    void find_in_pack(const std::filesystem::path& path, const Storage& storage);

    SharedFileTree tree_;
    std::string path_;
    std::string root_;
    std::vector<std::string> files_; ///< Never empty.
    Assets own_;
    Assets assets_;
    bool facts_only_;
};

/// Both games multiply stored (gamma) colours by their light. Given that factor in shadow, and what full sun adds
/// to it, this is the linear light under which level ground is as bright as in the game, in sun and in shade.
content::MapLight light_from_gamma(vec3 toward_sun, vec3 shade, vec3 added_by_sun);

/// Fills in the size, the range of heights, the water level and the starts, in the file's units.
void describe_terrain(content::Map& map, double metres_per_unit);

} // namespace hg::formats
