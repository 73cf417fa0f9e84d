// Real maps, against facts from independent readers and against the pictures that their authors embedded.
#include "content/bc1.h"
#include "formats/map_file.h"
#include "formats/supcom/scmap.h"
#include "maps/packages.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <numeric>

namespace hg::formats {
namespace {

using namespace test;
using content::Grid, content::Map;
using nlohmann::json;

json expected_maps() {
    const json all = json::parse(read_file(sample("expected.json")));
    json maps;
    for (const auto& [name, facts] : all.items()) {
        if (facts["format"] == "scmap" || facts["format"] == "smf") maps[name] = facts;
    }
    return maps;
}

json facts_of(const FileInfo& info) {
    const auto of = [](const auto& value) { return value ? json(*value) : json(); };
    return {{"format", info.format},     {"version", of(info.version)},
            {"cells", of(info.cells)},   {"height_range", of(info.height_range)},
            {"layers", of(info.layers)}, {"water_level", of(info.water_level)},
            {"decals", of(info.decals)}, {"start_positions", info.start_positions},
            {"props", of(info.props)}};
}

bool agree(const json& a, const json& b) {
    if (a.is_array() && b.is_array()) return std::equal(a.begin(), a.end(), b.begin(), b.end(), agree);
    return a.is_number() && b.is_number() ? std::abs(double(a) - double(b)) < 1e-4 : a == b;
}

constexpr int side = 64;

/// Point samples of `value(texel)` on a common grid, less their mean, with unit length.
template <typename T> std::vector<double> signature(const Grid<T>& grid, const auto& value) {
    std::vector<double> values;
    for (int i = 0; i < side * side; ++i) {
        const ivec2 at = (2 * ivec2(i % side, i / side) + 1) * grid.size / (2 * side);
        values.push_back(value(grid.at(at.x, at.y)));
    }
    const double mean = std::reduce(values.begin(), values.end()) / double(values.size());
    for (double& v : values) v -= mean;
    const double length = std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0));
    for (double& v : values) v /= length;
    return values;
}

/// The correlation must reach `least`, and beat that of every mirror image and turn.
void expect_aligned(const std::vector<double>& a, const std::vector<double>& b, double least) {
    std::array<double, 8> correlations{};
    for (size_t way = 0; way < 8; ++way) {
        for (size_t i = 0; i < a.size(); ++i) {
            const size_t x = way & 1 ? side - 1 - i % side : i % side, y = way & 2 ? side - 1 - i / side : i / side;
            correlations[way] += a[i] * b[way & 4 ? x * side + y : y * side + x];
        }
    }
    EXPECT_GT(correlations[0], least);
    EXPECT_EQ(correlations[0], std::ranges::max(correlations));
}

TEST(SampleMaps, AgreeWithIndependentReaders) {
    SKIP_WITHOUT_SAMPLES();
    const json maps = expected_maps();
    ASSERT_FALSE(maps.empty());
    for (const auto& [name, expected] : maps.items()) {
        const FileInfo info = read_map(sample(name), {.facts_only = true}).info;
        const json facts = facts_of(info);
        for (const auto& [key, value] : expected.items())
            EXPECT_TRUE(agree(facts[key], value)) << name << ": " << key << " is " << facts[key] << ", not " << value;

        const Map whole = read_map(sample(name));
        EXPECT_EQ(facts_of(whole.info), facts) << name;
        EXPECT_TRUE(std::ranges::includes(whole.info.missing_assets, info.missing_assets)) << name;
    }
}

TEST(SampleMaps, SurviveReadingAndWritingByteForByte) {
    SKIP_WITHOUT_SAMPLES();
    const json maps = expected_maps();
    for (const auto& [name, facts] : maps.items()) {
        if (!name.ends_with(".scmap")) continue;
        const Bytes bytes = read_file(sample(name));
        const Scmap file = parse_scmap(bytes, name);
        EXPECT_TRUE(file.trailing.empty()) << name;
        EXPECT_TRUE(encode_scmap(file) == bytes) << name;
    }
}

TEST(SampleMaps, BringTheirOwnProps) {
    SKIP_WITHOUT_SAMPLES();
    const Map map = read_map(sample("supcom/maps/Proptopia"));
    const auto has_model = [](const content::PropKind& kind) { return kind.model != nullptr; };
    EXPECT_EQ(std::ranges::count_if(map.prop_kinds, has_model), 2);
    EXPECT_THAT(map.info.missing_assets, testing::Contains(testing::EndsWith("treewinter_01_albedo.dds")));
}

TEST(SampleMaps, WaterLiesWhereThePreviewIsBlue) {
    SKIP_WITHOUT_SAMPLES();
    for (const char* name : {"supcom/maps/SCCA_Coop_E04", "spring/maps/quicksilver.sdd"}) {
        SCOPED_TRACE(name);
        const Map map = read_map(sample(name));
        expect_aligned(signature(map.terrain.heights_m, [&](float height_m) { return height_m < map.water->level_m; }),
                       signature(*map.preview, [](u8vec4 texel) { return texel.b - texel.r; }), 0.4);
    }
}

TEST(SampleMaps, TilesShowWhatTheMinimapShows) {
    SKIP_WITHOUT_SAMPLES();
    const Map map = read_map(sample("spring/maps/red_comet.sd7"));
    const auto brightness = [](u8vec4 texel) { return texel.r + texel.g + texel.b; };
    expect_aligned(signature(content::decode_bc1(map.ground_picture->levels.at(3)), brightness),
                   signature(*map.preview, brightness), 0.7);
}

TEST(SampleMaps, MapWideNormalsLeanDownhill) {
    SKIP_WITHOUT_SAMPLES();
    const Map map = read_map(sample("spring/maps/map_blueprint.sdd"));
    Grid<vec3> normals(map.terrain.cells());
    for (int y = 0; y < normals.size.y; ++y)
        for (int x = 0; x < normals.size.x; ++x) normals.at(x, y) = map.terrain.normal_at(dvec2(x, y) + 0.5);
    const content::Image& picture = *map.layers.at(0).normal;
    expect_aligned(signature(normals, [](vec3 n) { return n.x; }), signature(picture, [](u8vec4 t) { return t.r; }),
                   0.3);
    expect_aligned(signature(normals, [](vec3 n) { return -n.z; }), signature(picture, [](u8vec4 t) { return t.g; }),
                   0.3);
}

} // namespace
} // namespace hg::formats
