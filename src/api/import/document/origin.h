#pragma once

#include "content/map.h"
#include "formats/map_copy.h"

#include <highground/import.hpp>

namespace hg::document {

/// What a document started from. It never changes, so that edits can be told from it.
struct Origin {
    /// The heights of its props count from the ground.
    content::Map map;
    formats::MapCopy copy; ///< Empty unless it is a game's map.

    /// Which layers and decals show depends on the assets that are found, so scenes count them as the file does.
    std::vector<int> layer_slots; ///< A .scmap's strata; otherwise 0, 1, 2…
    std::vector<std::optional<content::Decal>> decals;

    int masked_strata = 0; ///< Of a .scmap.
    ivec2 weights_size{0}; ///< For new layers.

    bool is_game_map() const { return !copy.files.empty(); }
};

/// A game's map or a heightmap.
Origin read_origin(const std::filesystem::path& path, const ImportOptions& options);

/// Of a map whose props stand at their true heights. Their kinds are named as the library names them.
Origin generated_origin(content::Map map);

} // namespace hg::document
