// The layout is stated once, by the `transfer` functions, and a Reader or a Writer is led through it.
#include "formats/supcom/scmap.h"

#include "core/cursor.h"
#include "core/error.h"
#include "formats/map_package.h"

namespace hg::formats {
namespace {

static_assert(sizeof(Scmap::Lighting) == 23 * 4 && sizeof(Scmap::WaterShading) == 23 * 4, "transferred whole");

using What = std::string_view;

class Reader {
public:
    Reader(ByteSpan bytes, const std::string& name) : cursor_(bytes, name) {}

    template <typename... Ts> void operator()(What what, Ts&... fields) { (field(what, fields), ...); }

    template <typename T> void array(What what, std::vector<T>& values, size_t count) {
        values = cursor_.read_array<T>(count, what);
    }

    template <typename T> void counted(What what, std::vector<T>& values) {
        array(what, values, cursor_.read_count(sizeof(T), what));
    }

    void counted(What what, std::string& text) {
        const ByteSpan bytes = cursor_.take(cursor_.read_count(1, what), what);
        text.assign(bytes.begin(), bytes.end());
    }

    /// Grows as it reads, so that a false count allocates nothing.
    template <typename T, typename Each> void list(What what, std::vector<T>& items, const Each& each) {
        items.clear();
        const size_t count = cursor_.read_count(4, what);
        if (count > max_map_records) cursor_.expected(fmt::format("at most {} {}", max_map_records, what));
        while (items.size() < count) each(items.emplace_back());
    }

    template <typename T> void set(T& target, T value) { target = std::move(value); }
    template <typename T> void set_count(std::vector<T>& items, size_t count) { items.resize(count); }

    void require(bool holds, What what) const {
        if (!holds) cursor_.expected(what);
    }

    void rest(Bytes& bytes) { array("", bytes, cursor_.remaining()); }

private:
    template <typename T> void field(What what, T& value) { value = cursor_.read<T>(what); }
    void field(What what, std::string& text) { text = cursor_.read_string(what); }

    Cursor cursor_;
};

class Writer {
public:
    template <typename... Ts> void operator()(What, const Ts&... fields) { (field(fields), ...); }

    template <typename Values> void array(What what, const Values& values, size_t count) {
        require(values.size() == count, what);
        append(values.data(), count * sizeof(values[0]));
    }

    template <typename Values> void counted(What what, const Values& values) {
        field(uint32_t(values.size()));
        array(what, values, values.size());
    }

    template <typename T, typename Each> void list(What, const std::vector<T>& items, const Each& each) {
        field(uint32_t(items.size()));
        for (const T& item : items) each(item);
    }

    template <typename T> void set(const T&, const T&) {}
    template <typename T> void set_count(const std::vector<T>& items, size_t count) {
        require(items.size() == count, "as many strata, masks and reflection cubes as the version has");
    }

    static void require(bool holds, What what) {
        if (!holds) fail("the map cannot be written as a .scmap: expected {}", what);
    }

    void rest(const Bytes& bytes) { append(bytes.data(), bytes.size()); }
    Bytes finish() { return std::move(bytes_); }

private:
    template <typename T> void field(const T& value) { append(&value, sizeof(T)); }
    void field(const std::string& text) { append(text.c_str(), std::strlen(text.c_str()) + 1); }

    void append(const void* data, size_t count) {
        const size_t start = bytes_.size();
        bytes_.resize(start + count);
        if (count > 0) std::memcpy(&bytes_[start], data, count);
    }

    Bytes bytes_;
};

void transfer_heights(auto& io, auto& map) {
    constexpr std::array<char, 4> scmap_signature{'M', 'a', 'p', 0x1a};
    std::array<char, 4> signature = scmap_signature;
    io("a signature", signature);
    io.require(signature == scmap_signature, "the signature of a Supreme Commander map");
    io("a header", map.header, map.size, map.padding);
    io.counted("bytes of preview", map.preview_dds);
    io("a version", map.version);
    io.require(map.version == 53 || map.version == 56 || map.version == 60,
               fmt::format("version 53, 56 or 60, not {}", map.version));

    ivec2 cells = map.cells();
    io("a size", cells, map.height_scale);
    io.require(std::min(cells.x, cells.y) >= 1 && std::max(cells.x, cells.y) <= max_map_cells,
               fmt::format("1 to {} cells a side, not {}×{}", max_map_cells, cells.x, cells.y));
    io.require(std::abs(map.height_scale) <= 1, "a height scale of at most 1");
    io.set(map.heights.size, cells + 1);
    io.array("heights", map.heights.values, size_t(cells.x + 1) * size_t(cells.y + 1));
    if (map.version > 53) io("the end of the heights", map.after_heights);
}

void transfer_environment(auto& io, auto& map) {
    io("the shader and the sky", map.shader, map.background, map.sky_cube);
    if (map.version == 53) {
        io.set_count(map.reflection_cubes, 1);
        io("a reflection cube", map.reflection_cubes[0][1]);
    } else {
        io.list("reflection cubes", map.reflection_cubes, [&](auto& cube) { io("a cube's name", cube[0], cube[1]); });
    }
    io("the lighting", map.lighting);
}

void transfer_water(auto& io, auto& map) {
    io("the water", map.has_water, map.water, map.water_sky_cube, map.water_ramp);
    for (auto& ripples : map.ripples) io("the water's ripples", ripples.repeats_per_cell);
    for (auto& ripples : map.ripples) io("the water's ripples", ripples.cells_per_tick, ripples.normal);
    io.list("wave generators", map.wave_generators, [&](auto& wave) {
        io("a wave generator", wave.texture, wave.ramp, wave.position, wave.rotation, wave.cells_per_tick,
           wave.lifetime_ticks, wave.period_s, wave.size, wave.frames);
    });
}

void transfer_strata(auto& io, auto& map) {
    if (map.version == 53) {
        io("a tileset", map.tileset);
        io.list("layers", map.strata, [&](auto& stratum) {
            io("a layer", stratum.albedo, stratum.normal, stratum.albedo_repeat, stratum.normal_repeat);
        });
        io.require(map.strata.size() == 6, "six layers");
        return;
    }
    io("the cartographic colours", map.cartography);
    if (map.version == 60) io("the cartographic colours", map.after_cartography);
    io.set_count(map.strata, 10);
    for (auto& stratum : map.strata) io("a layer's albedo", stratum.albedo, stratum.albedo_repeat);
    for (auto& stratum : std::span(map.strata).first(9)) io("a layer's normal", stratum.normal, stratum.normal_repeat);
}

void transfer_decals(auto& io, auto& map) {
    io("the editor's counters", map.editor_counters);
    io.list("decals", map.decals, [&](auto& decal) {
        io("a decal", decal.id, decal.type);
        io.list("textures of a decal", decal.textures, [&](auto& path) { io.counted("bytes of a path", path); });
        io("a decal", decal.size, decal.corner, decal.rotation, decal.far_cutoff, decal.near_cutoff, decal.army);
    });
    io.list("decal groups", map.decal_groups, [&](auto& group) {
        io("a decal group", group.id, group.name);
        io.counted("decals of a group", group.decal_ids);
    });
}

void transfer_grids(auto& io, auto& map) {
    const auto picture = [&](auto& dds) { io.counted("bytes of a picture", dds); };
    io("a size", map.picture_cells);
    io.list("normal maps", map.normal_maps_dds, picture);
    if (map.version == 53) {
        io.list("masks", map.masks_dds, picture);
        io.require(!map.masks_dds.empty(), "a mask");
    } else {
        io.set_count(map.masks_dds, 2);
        for (auto& mask : map.masks_dds) picture(mask);
    }
    io.list("water maps", map.water_maps_dds, picture);

    const ivec2 cells = map.cells();
    for (auto* grid : {&map.foam, &map.flatness, &map.depth_bias})
        io.array("the water's grids", *grid, size_t(cells.x / 2) * size_t(cells.y / 2));
    io.array("terrain types", map.terrain_types, size_t(cells.x) * size_t(cells.y));
}

void transfer_sky(auto& io, auto& sky) {
    io("the sky dome", sky.dome, sky.planet_albedo, sky.planet_glow);
    io.counted("planets", sky.planets);
    io("the cirrus", sky.middle_color, sky.cirrus_multiplier, sky.cirrus_color, sky.cirrus_texture);
    io.counted("cirrus layers", sky.cirrus_layers);
    io("the end of the sky", sky.unknown);
}

void transfer(auto& io, auto& map) {
    transfer_heights(io, map);
    transfer_environment(io, map);
    transfer_water(io, map);
    transfer_strata(io, map);
    transfer_decals(io, map);
    transfer_grids(io, map);
    if (map.version == 60) transfer_sky(io, map.sky);
    io.list("props", map.props,
            [&](auto& prop) { io("a prop", prop.blueprint, prop.position, prop.axes, prop.scale); });
    io.rest(map.trailing);
}

} // namespace

void Scmap::resize(ivec2 new_cells) {
    const size_t quarter = size_t(new_cells.x / 2) * size_t(new_cells.y / 2);
    size = new_cells;
    picture_cells = new_cells;
    heights = content::Grid<uint16_t>(new_cells + 1);
    foam.assign(quarter, 0);
    flatness.assign(quarter, 255);
    depth_bias.assign(quarter, 127);
    terrain_types.assign(size_t(new_cells.x) * size_t(new_cells.y), 1);
}

Scmap parse_scmap(ByteSpan bytes, const std::string& name) {
    Scmap map;
    Reader reader(bytes, name);
    transfer(reader, map);
    return map;
}

Bytes encode_scmap(const Scmap& map) {
    Writer writer;
    transfer(writer, map);
    return writer.finish();
}

} // namespace hg::formats
