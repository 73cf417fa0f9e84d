#include "formats/spring/smf.h"

#include "core/cursor.h"
#include "core/error.h"
#include "core/jobs.h"
#include "formats/map_package.h"

#include <algorithm>

namespace hg::formats {
namespace {

constexpr int cells_per_tile = 4;
constexpr int blocks_per_tile = 8;
constexpr size_t tile_bytes = 680;
constexpr size_t max_tile_files = 64;

struct SmfHeader {
    int32_t version, id;
    ivec2 cells;
    int32_t elmos_per_cell, texels_per_cell, texels_per_tile;
    float min_height, max_height;
    uint32_t heights_offset, types_offset, tiles_offset, minimap_offset, metal_offset, features_offset;
};

void read_signature(Cursor& cursor, const char (&signature)[16], std::string_view what) {
    if (std::memcmp(cursor.take(sizeof(signature), what).data(), signature, sizeof(signature)) != 0)
        cursor.expected(what);
}

template <typename T> content::Grid<T> read_grid(Cursor& cursor, ivec2 size, std::string_view what) {
    content::Grid<T> grid;
    grid.size = size;
    grid.values = cursor.read_array<T>(size_t(size.x) * size_t(size.y), what);
    return grid;
}

void read_tiles(Cursor& cursor, ivec2 cells, Smf& smf) {
    const size_t file_count = cursor.read_count(5, "tile files");
    if (file_count > max_tile_files) cursor.expected(fmt::format("at most {} tile files", max_tile_files));
    cursor.read<uint32_t>("the number of tiles");
    for (size_t i = 0; i < file_count; ++i) {
        const auto count = cursor.read<uint32_t>("a number of tiles");
        smf.tile_files.push_back({cursor.read_string("a tile file's name"), count});
    }
    smf.tiles = read_grid<uint32_t>(cursor, cells / cells_per_tile, "tile numbers");
}

void read_features(Cursor& cursor, Smf& smf) {
    const size_t type_count = cursor.read_count(1, "feature types");
    const size_t count = cursor.read_count(sizeof(Smf::Feature), "features");
    if (std::max(type_count, count) > max_map_records)
        cursor.expected(fmt::format("at most {} features", max_map_records));
    for (size_t i = 0; i < type_count; ++i) smf.feature_types.push_back(cursor.read_string("a feature type"));
    smf.features = cursor.read_array<Smf::Feature>(count, "features");
    for (const Smf::Feature& feature : smf.features) {
        if (feature.type >= type_count)
            fail("{}: a feature has type {}, of {}", cursor.name(), feature.type, type_count);
    }
}

} // namespace

Smf parse_smf(ByteSpan bytes, const std::string& name) {
    Cursor cursor(bytes, name);
    read_signature(cursor, "spring map file", "the signature of a Spring map");
    const auto header = cursor.read<SmfHeader>("a header");
    for (const int side : {header.cells.x, header.cells.y}) {
        if (side < cells_per_tile || side > max_map_cells || side % cells_per_tile != 0)
            fail("{}: a side has {} cells; expected a multiple of {}, up to {}", name, side, cells_per_tile,
                 max_map_cells);
    }

    Smf smf{.version = header.version, .min_height_elmos = header.min_height, .max_height_elmos = header.max_height};
    cursor.seek(header.heights_offset, "heights");
    smf.heights = read_grid<uint16_t>(cursor, header.cells + 1, "heights");
    cursor.seek(header.minimap_offset, "a minimap");
    for (int blocks = 256; blocks >= 1; blocks /= 2)
        smf.minimap.levels.push_back(read_grid<uint64_t>(cursor, ivec2(blocks), "a minimap"));
    cursor.seek(header.tiles_offset, "tiles");
    read_tiles(cursor, header.cells, smf);
    if (header.metal_offset != 0) {
        cursor.seek(header.metal_offset, "metal");
        smf.metal = read_grid<uint8_t>(cursor, header.cells / 2, "metal");
    }
    cursor.seek(header.features_offset, "features");
    read_features(cursor, smf);
    return smf;
}

ByteSpan tiles_of_smt(ByteSpan bytes, size_t count, const std::string& name) {
    Cursor cursor(bytes, name);
    read_signature(cursor, "spring tilefile", "the signature of a Spring tile file");

    // The header's own count is often zero.
    const auto [version, stated_count, side, compression] = cursor.read<std::array<int32_t, 4>>("a header");
    if (side != 4 * blocks_per_tile || compression != 1) cursor.expected("DXT1 tiles of 32×32 texels");
    return cursor.take(count * tile_bytes, fmt::format("{} tiles", count));
}

content::BlockImage assemble_tiles(const Smf& smf, std::span<const ByteSpan> files, const std::string& name) {
    std::vector<const uint8_t*> tiles;
    for (const ByteSpan file : files) {
        for (size_t offset = 0; offset < file.size(); offset += tile_bytes) tiles.push_back(&file[offset]);
    }
    if (const uint32_t last = std::ranges::max(smf.tiles.values); last >= tiles.size())
        fail("{}: it uses tile {}, but has only {}", name, last, tiles.size());

    content::BlockImage picture;
    for (int side = blocks_per_tile; side >= 1; side /= 2) picture.levels.emplace_back(smf.tiles.size * side);
    parallel_for(size_t(smf.tiles.size.y), [&](size_t row) {
        for (int x = 0, y = int(row); x < smf.tiles.size.x; ++x) {
            const uint8_t* blocks = tiles[smf.tiles.at(x, y)];
            for (content::Grid<uint64_t>& level : picture.levels) {
                const int side = level.size.x / smf.tiles.size.x;
                const size_t line_bytes = size_t(side) * sizeof(uint64_t);
                for (int line = 0; line < side; ++line, blocks += line_bytes)
                    std::memcpy(&level.at(x * side, y * side + line), blocks, line_bytes);
            }
        }
    });
    return picture;
}

} // namespace hg::formats
