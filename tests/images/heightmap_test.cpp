#include "formats/heightmap/heightmap.h"

#include "formats/heightmap/height_samples.h"
#include "formats/heightmap/relief.h"
#include "formats/images/images.h"
#include "images/fixtures.h"
#include "support/files.h"

#include <nlohmann/json.hpp>

namespace hg::formats {
namespace {

using content::Grid, content::Image, content::Map, test::fails_with, test::pack, testing::ElementsAre;

template <typename T, typename Height> Grid<T> tabulate(ivec2 size, Height height) {
    Grid<T> grid(size);
    for (int y = 0; y < size.y; ++y)
        for (int x = 0; x < size.x; ++x) grid.at(x, y) = T(height(x, y));
    return grid;
}

template <typename T> Grid<T> hills(ivec2 size) {
    return tabulate<T>(size, [](int x, int y) { return int(9000 + 4000 * std::sin(x * 0.2) * std::cos(y * 0.15)); });
}

struct Tag {
    uint16_t type;
    uint32_t count;
    Bytes data;
};
using Tags = std::map<int, Tag>;

Tag shorts(const std::vector<uint16_t>& values) {
    return {3, uint32_t(values.size()), pack(values)};
}

/// GeoTIFF's model 1 is projected, and 2 is in degrees.
Tags survey_tags(uint16_t model, dvec2 pixel, double top = 0, uint16_t length_unit = 9001) {
    return {{33550, {12, 3, pack(pixel, 0.0)}},
            {33922, {12, 6, pack(dvec3(0), dvec3(0, top, 0))}},
            {34735, shorts({1, 1, 0, 2, 1024, 0, 1, model, 3076, 0, 1, length_unit})},
            {42113, {2, 4, {'-', '9', '9', 0}}}};
}

/// One strip, or one tile if the tags give its size. The samples come last, so that every truncation cuts them.
template <typename T> Bytes tiff(const Grid<T>& grid, Tags tags = {}) {
    const Bytes samples = pack(grid.values);
    const bool tiled = tags.contains(322);
    constexpr uint32_t values_offset = 256, samples_offset = 512;
    tags.insert({{256, shorts({uint16_t(grid.size.x)})},
                 {257, shorts({uint16_t(grid.size.y)})},
                 {258, shorts({8 * sizeof(T)})},
                 {262, shorts({1})},
                 {tiled ? 324 : 273, {4, 1, pack(samples_offset)}},
                 {tiled ? 325 : 279, {4, 1, pack(uint32_t(samples.size()))}},
                 {339, shorts({std::is_floating_point_v<T> ? 3
                               : std::is_signed_v<T>       ? 2
                                                           : 1})}});
    Bytes directory = pack(Bytes{'I', 'I', 42, 0}, 8, uint16_t(tags.size())), values;
    for (auto& [number, tag] : tags) {
        if (tag.data.size() > 4) {
            const auto offset = uint32_t(values_offset + values.size());
            values = pack(values, tag.data);
            tag.data = pack(offset);
        }
        tag.data.resize(4);
        directory = pack(directory, uint16_t(number), tag.type, tag.count, tag.data);
    }
    directory.resize(values_offset);
    values.resize(samples_offset - values_offset);
    return pack(directory, values, samples);
}

class Heightmap : public testing::Test {
protected:
    Map read(const std::string& name, const Bytes& bytes, const HeightmapOptions& options = {}) const {
        write_file(folder / name, bytes);
        return read_heightmap(folder / name, options);
    }

    Grid<float> heights(const std::string& name, const Bytes& bytes, const HeightmapOptions& options = {}) const {
        return read(name, bytes, options).terrain.heights_m;
    }

    test::ScratchFolder folder;
};

TEST_F(Heightmap, RealFilesAgreeWithTheirFacts) {
    SKIP_WITHOUT_SAMPLES();
    const nlohmann::json expected = nlohmann::json::parse(read_file(test::sample("expected.json")));
    int files = 0;
    testing::internal::CaptureStderr();
    for (const auto& [name, facts] : expected.items()) {
        if (!name.starts_with("heightmaps/")) continue;
        SCOPED_TRACE(name);
        ++files;
        const Map map = read_heightmap(test::sample(name));
        EXPECT_TRUE(is_heightmap_path(name));
        EXPECT_EQ(map.info.format, facts["format"].get<std::string>());
        EXPECT_THAT(*map.info.cells, testing::ElementsAreArray(facts["cells"].get<std::vector<int>>()));
        for (const size_t end : {0, 1}) EXPECT_NEAR((*map.info.height_range)[end], facts["height_range"][end], 1e-4);
        EXPECT_TRUE(std::ranges::all_of(map.terrain.heights_m.values, [](float m) { return m > -1 && m < 4000; }));
        EXPECT_TRUE(map.layers.empty() && !map.water);
    }
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
    EXPECT_EQ(files, 10);
    EXPECT_EQ(read_heightmap(test::sample("heightmaps/vinschgau_float32.tif")).terrain.cell_m, 250);
    EXPECT_NEAR(read_heightmap(test::sample("heightmaps/luxembourg_int16_nodata.tif")).terrain.size_m().y, 82'470, 300);
}

TEST_F(Heightmap, EveryFormatGivesTheSameLand) {
    const ivec2 size{20, 13};
    const Grid<float> land = heights("a.png", encode_png(hills<uint16_t>(size)));
    ASSERT_EQ(land.size, size);
    Grid<uint16_t> big_endian = hills<uint16_t>(size);
    for (uint16_t& value : big_endian.values) value = uint16_t(value << 8 | value >> 8);
    const Tags tile{{256, shorts({20})}, {257, shorts({13})}, {322, shorts({32})}, {323, shorts({16})}};
    const std::pair<std::string, Bytes> files[] = {{"Höhe 山.R16", pack(hills<uint16_t>(size).values)},
                                                   {"mac.raw", pack(big_endian.values)},
                                                   {"a.r32", pack(hills<float>(size).values)},
                                                   {"a.exr", encode_exr(hills<float>(size))},
                                                   {"u16.tif", tiff(hills<uint16_t>(size))},
                                                   {"i16.TIFF", tiff(hills<int16_t>(size))},
                                                   {"u32.tif", tiff(hills<uint32_t>(size))},
                                                   {"i64.tif", tiff(hills<int64_t>(size))},
                                                   {"f32.tif", tiff(hills<float>(size))},
                                                   {"misnamed.png", tiff(hills<double>(size))},
                                                   {"tile.tif", tiff(hills<float>({32, 16}), tile)}};
    for (const auto& [name, bytes] : files) {
        EXPECT_TRUE(is_heightmap_path(name));
        EXPECT_EQ(heights(name, bytes, {.raw_width = size.x}), land) << name;
    }
    EXPECT_FALSE(is_heightmap_path("a.scmap"));
}

TEST_F(Heightmap, RawSizesAreSquareOrNeedAWidth) {
    EXPECT_EQ(heights("a.raw", Bytes(2 * 6 * 6)).size, ivec2(6));
    EXPECT_EQ(heights("eight-bit.raw", Bytes(5 * 5)).size, ivec2(5));
    EXPECT_THAT([&] { read("a.raw", Bytes(64)); }, fails_with("a.raw", "raw width"));
    for (const int width : {5, 0, -1})
        EXPECT_THAT([&] { read("a.raw", Bytes(64), {.raw_width = width}); }, fails_with("a.raw", "whole rows"));
}

TEST_F(Heightmap, DefaultsGiveNaturalSlopesWhateverTheStoredRange) {
    for (const float unit : {1e-5f, 1.0f}) {
        Grid<float> land = hills<float>(ivec2(257));
        for (float& height : land.values) height *= unit;
        const Map map = read("a.exr", encode_exr(land));
        EXPECT_EQ(map.terrain.cell_m, 4);
        EXPECT_NEAR(measure_slopes(map.terrain.heights_m).everywhere / map.terrain.cell_m, 0.3, 0.001);
        EXPECT_EQ(map.detail_scale, 1);
    }
    const Grid<float> mesa = tabulate<float>(ivec2(257), [](int x, int) { return std::clamp(x, 100, 140); });
    EXPECT_NEAR(heights("mesa.exr", encode_exr(mesa)).at(256, 0), 40 * 4 * 0.9, 1);
    EXPECT_THAT(heights("flat.png", encode_png(Grid<uint16_t>(ivec2(2), 700))).values, testing::Each(0));
}

TEST_F(Heightmap, OptionsSetTheScaleAndTheSea) {
    const Bytes file = pack(std::array<uint16_t, 4>{1001, 2001, 3001, 5001});
    const Map map = read("a.r16", file, {.cell_m = 7, .height_span_m = 40, .sea_level_m = 5});
    EXPECT_EQ(map.terrain.cell_m, 7);
    EXPECT_THAT(map.terrain.heights_m.values, ElementsAre(0, 10, 20, 40));
    EXPECT_EQ(map.water->level_m, 5);
    EXPECT_DOUBLE_EQ(*map.info.water_level, 1501);
    EXPECT_DOUBLE_EQ(*map.info.metres_per_unit, 0.01);
    EXPECT_THAT([&] { read("a.r16", file, {.cell_m = 0}); }, fails_with("a.r16", "cell size"));
    EXPECT_THAT([&] { read("a.r16", file, {.height_span_m = NAN}); }, fails_with("a.r16", "height span"));
}

TEST_F(Heightmap, TerracesBecomeSlopesAndCliffsStay) {
    const auto level = [](int x) { return x / 10 + (x >= 100 ? 200 : 0); };
    const Image steps = tabulate<u8vec4>({160, 4}, [&](int x, int) { return u8vec4(glm::u8vec3(level(x)), 255); });
    const Grid<uint16_t> widened = tabulate<uint16_t>(steps.size, [&](int x, int) { return 257 * level(x); });
    for (const Bytes& file : {encode_png(steps), encode_png(widened)}) {
        const Grid<float> land = heights("a.png", file, {.height_span_m = 215});
        for (int x = 30; x < 70; ++x) EXPECT_NEAR(land.at(x + 1, 2) - land.at(x, 2), 0.1, 0.01);
        for (int x = 0; x < 160; ++x) EXPECT_NEAR(land.at(x, 2), level(x), 0.501);
    }
}

TEST_F(Heightmap, SurveysKeepTheirProportions) {
    const Grid<float> ramp = tabulate<float>({11, 11}, [](int x, int y) { return 100.25 + 3 * x + 8 * y; });
    const Map metric = read("a.tif", tiff(ramp, survey_tags(1, dvec2(30))));
    EXPECT_EQ(metric.terrain.cell_m, 30);
    EXPECT_EQ(metric.terrain.heights_m, ramp);

    const Map feet = read("a.tif", tiff(ramp, survey_tags(1, dvec2(10), 0, 9002)));
    EXPECT_DOUBLE_EQ(feet.terrain.cell_m, 3.048);
    EXPECT_FLOAT_EQ(feet.terrain.heights_m.at(0, 0), 100.25f * 0.3048f);
    EXPECT_EQ(heights("south-up.tif", tiff(ramp, survey_tags(1, {30, -30}))).at(0, 0), ramp.at(0, 10));

    // At 60° north a degree of longitude is half as long as one of latitude.
    const Map degrees = read("a.tif", tiff(ramp, survey_tags(2, dvec2(0.01), 60.055)));
    EXPECT_NEAR(degrees.terrain.cell_m, 556, 0.1);
    EXPECT_EQ(degrees.terrain.cells(), ivec2(10, 20));
    EXPECT_THAT(*degrees.info.cells, ElementsAre(10, 10));
    EXPECT_NEAR(degrees.terrain.heights_m.at(4, 9), 100.25 + 3 * 4 + 8 * 4.5, 1e-3);
    EXPECT_GT(degrees.detail_scale, 5);
}

TEST_F(Heightmap, InlandGapsAreSpannedAndCoastalOnesSink) {
    const auto ground = [](int x) { return 10.0f * float(x - 4) + 0.25f; };
    const Grid<float> land = tabulate<float>(ivec2(40), [&](int x, int y) {
        return x < 4 || glm::distance(vec2(x, y), vec2(25, 20)) < 9 ? -99 : ground(x);
    });
    const Map map = read("a.tif", tiff(land, survey_tags(1, dvec2(30))));
    EXPECT_THAT(*map.info.height_range, ElementsAre(ground(4), ground(39)));
    for (int x = 0; x < 40; ++x) EXPECT_NEAR(map.terrain.heights_m.at(x, 20), x < 4 ? -15 : ground(x), 5) << x;
}

TEST_F(Heightmap, WeightMapsBesideTheFileBecomeLayers) {
    write_file(folder / "Snowy_Splat.PNG", encode_png(Image(ivec2(3), {51, 51, 102, 51})));
    write_file(folder / "snowy-cliff.tif", tiff(Grid<uint16_t>(ivec2(5), 257 * 80)));
    write_file(folder / "snowy_normal.png", encode_png(Image(ivec2(3), u8vec4(255))));
    write_file(folder / "snowyland_rock.png", encode_png(Image(ivec2(3), u8vec4(255))));
    const Map map = read("snowy_height.r16", Bytes(8));
    std::vector<std::pair<std::string, int>> layers;
    for (const content::Layer& layer : map.layers) {
        EXPECT_TRUE(layer.missing);
        layers.emplace_back(layer.name, layer.weights.empty() ? 255 : layer.weights.at(0, 0));
    }
    using testing::Pair;
    EXPECT_THAT(layers, ElementsAre(Pair("grass", 255), Pair("rock", 128), Pair("dirt", 128), Pair("sand", 51),
                                    Pair("cliff", 80)));
}

TEST_F(Heightmap, GivenWeightMapsReplaceThoseBesideIt) {
    const Bytes mask = encode_png(Grid<uint16_t>(ivec2(2), 65535));
    write_file(folder / "a_rock.png", mask);
    write_file(folder / "dry mud.png", mask);
    const Map map = read("a.r16", Bytes(8), {.weight_maps = {folder / "dry mud.png"}});
    ASSERT_EQ(map.layers.size(), 2u);
    EXPECT_TRUE(map.layers[0].weights.empty());
    EXPECT_EQ(map.layers[1].name, "dry mud");
    EXPECT_THAT([&] { read("a.r16", Bytes(8), {.weight_maps = {folder / "gone.png"}}); }, fails_with("gone.png", ": "));
}

TEST_F(Heightmap, BadFilesGetOneClearError) {
    EXPECT_THAT([&] { read("a.exr", encode_exr(Grid<float>(ivec2(2), NAN))); }, fails_with("a.exr", "no sample"));
    EXPECT_THAT([&] { read("a.tif", tiff(hills<float>({9, 1}))); }, fails_with("a.tif", "at least 2×2"));
    const Tags huge{{256, shorts({30000})}, {257, shorts({30000})}};
    EXPECT_THAT([&] { read("a.tif", tiff(hills<float>({2, 2}), huge)); }, fails_with("a.tif", "past the limit"));
}

TEST_F(Heightmap, EveryTruncationIsAQuietError) {
    testing::internal::CaptureStderr();
    for (const Bytes& file :
         {tiff(hills<int16_t>(ivec2(3)), survey_tags(1, dvec2(30))), encode_exr(hills<float>(ivec2(3)))})
        for (size_t length = 4; length < file.size(); ++length)
            EXPECT_THAT([&] { read_deep_picture(ByteSpan(file).first(length), "cut"); }, fails_with("cut", ": "));
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

} // namespace
} // namespace hg::formats
