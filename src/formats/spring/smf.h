// Spring's map file, .smf, and the tile files, .smt, that hold its ground picture.
#pragma once

#include "content/grid.h"
#include "core/files.h"

#include <string>

namespace hg::formats {

inline constexpr float metres_per_elmo = 0.125f;
inline constexpr int elmos_per_cell = 8;

struct Smf {
    struct TileFile {
        std::string name;
        uint32_t tile_count = 0;
    };

    struct Feature {
        uint32_t type = 0; ///< Below the number of `feature_types`.
        vec3 position_elmos{0};
        float heading = 0; ///< 65536 to the turn.
        float size = 0;
    };

    int version = 0;
    float min_height_elmos = 0; ///< May exceed the maximum.
    float max_height_elmos = 0;
    content::Grid<uint16_t> heights;
    content::BlockImage minimap;
    std::vector<TileFile> tile_files;
    content::Grid<uint32_t> tiles; ///< For 4×4 cells each. The numbers run on from one file to the next.
    content::Grid<uint8_t> metal;  ///< For 2×2 cells each. May be empty.
    std::vector<std::string> feature_types;
    std::vector<Feature> features;
};

/// `name` is for messages.
Smf parse_smf(ByteSpan bytes, const std::string& name);

/// The tiles in a .smt file, which must have at least `count`.
ByteSpan tiles_of_smt(ByteSpan bytes, size_t count, const std::string& name);

/// Four levels, from one texel an elmo to one a cell. `files` has the result of `tiles_of_smt` for each tile file.
content::BlockImage assemble_tiles(const Smf& smf, std::span<const ByteSpan> files, const std::string& name);

} // namespace hg::formats
