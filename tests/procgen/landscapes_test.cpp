#include "procgen/landscapes.h"

#include "procgen/dress.h"
#include "procgen/erosion.h"
#include "procgen/random.h"
#include "procgen/survey.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace hg::procgen {
namespace {

using content::Grid, content::Map, content::Prop;

vec2 ground_position(const Prop& prop) {
    return {prop.position_m.x, prop.position_m.z};
}

void expect_props_on_dry_ground(const Map& map, size_t stride = 1) {
    for (size_t i = 0; i < map.props.size(); i += stride) {
        const Prop& prop = map.props[i];
        ASSERT_GT(prop.position_m.y, map.water->level_m);
        ASSERT_NEAR(prop.position_m.y, map.terrain.height_at(ground_position(prop)), 0.1f);
        ASSERT_TRUE(map.prop_kinds.at(prop.kind).model);
    }
}

/// An oblong of 1,600 by 800 m.
template <typename Height> Map bare_map(const Height& height_m) {
    return {.terrain = {make_grid({201, 101}, [&](int x, int y) { return height_m(vec2(x, y) * 8.0f); }), 8}};
}

/// Sea in the west, then a gentle rise, with a wall at x = 1,200 m.
float coast_and_wall(vec2 xz) {
    return 0.08f * (xz.x - 300) + 120 * ramp(1170, 1230, xz.x);
}

float weight_of(const Map& map, std::string_view name, vec2 xz) {
    const auto layer = std::ranges::find(map.layers, name, &content::Layer::name);
    return layer == map.layers.end() ? 0 : sample_spanning(layer->weights, xz / vec2(map.terrain.size_m())) / 255;
}

TEST(Erosion, AllRainReachesTheFootOfASlope) {
    const Field areas =
        catchment_areas(make_grid({20, 20}, [](int x, int y) { return float(y + 3 * std::abs(x - 10)); }));
    float at_foot = 0;
    for (int x = 0; x < 20; ++x) at_foot += areas.at(x, 0) - 1;
    EXPECT_EQ(at_foot, 18 * 18);
}

TEST(Dressing, FollowsSlopeAndShore) {
    Map map = bare_map(coast_and_wall);
    dress_heightmap(map);
    ASSERT_TRUE(map.water);
    EXPECT_EQ(map.water->level_m, 0);
    EXPECT_GT(weight_of(map, "sand", {305, 400}), 0.9f);
    EXPECT_GT(weight_of(map, "cliff", {1200, 400}), 0.9f);
    for (const char* name : {"sand", "cliff", "snow"}) EXPECT_EQ(weight_of(map, name, {700, 400}), 0) << name;
    EXPECT_GT(map.props.size(), 2000u);
    expect_props_on_dry_ground(map);
    for (const Prop& prop : map.props) ASSERT_GT(std::abs(prop.position_m.x - 1200), 12) << "on the wall";
}

TEST(Dressing, KeepsTheMapsOwnLayersAndPlantsAnExactCountOffItsRock) {
    Map map = bare_map(coast_and_wall);
    const auto northern_half = [](int, int y) { return uint8_t(y < 32 ? 255 : 0); };
    map.layers = {{.name = "grass"}, {.name = "rock", .weights = make_grid({64, 64}, northern_half)}};
    dress_heightmap(map, {.prop_count = 1234});
    EXPECT_EQ(map.layers.size(), 2u);
    EXPECT_EQ(map.props.size(), 1234u);
    for (const Prop& prop : map.props)
        ASSERT_TRUE(prop.position_m.z > 370 || !map.prop_kinds[prop.kind].model->materials[0].foliage);
}

TEST(Dressing, SuggestsASeaOnlyWhereTheHeightsDo) {
    const auto mound = [](vec2 xz) { return 50 + 100 * ramp(350, 0, glm::distance(xz, vec2(800, 400))); };
    const std::optional sea = suggest_sea(bare_map(mound).terrain);
    ASSERT_TRUE(sea);
    EXPECT_NEAR(sea->level_m, 53, 2.9f);
    EXPECT_FALSE(suggest_sea(bare_map([](vec2 xz) { return 500 + 0.1f * xz.x; }).terrain));
    EXPECT_FALSE(suggest_sea(bare_map([](vec2) { return 0.0f; }).terrain));
}

TEST(Dressing, TakesTheSmallestAndThinnestMaps) {
    for (const ivec2 size : {ivec2(2, 2), ivec2(3000, 2)}) {
        Map map{.terrain = {Grid<float>(size), 1}};
        dress_heightmap(map);
        EXPECT_FALSE(map.layers.empty());
    }
}

void expect_open_level_start(const Map& map, vec2 start_m) {
    const float radius_m = 0.8f * start_clearing_m * map.detail_scale;
    Random random(1);
    for (int i = 0; i < 200; ++i) {
        const vec2 heading = direction(random.angle());
        const vec2 xz = start_m + heading * radius_m * std::sqrt(random.unit());
        ASSERT_GT(map.terrain.height_at(xz), 0.5f);
        ASSERT_GT(map.terrain.normal_at(xz).y, 0.96f);
    }
    for (const Prop& prop : map.props) ASSERT_GT(glm::distance(ground_position(prop), start_m), radius_m);
}

TEST(Island, HasDeepWaterAllRoundAndRoomForArmies) {
    for (const uint32_t seed : {1u, 2u, 3u}) {
        SCOPED_TRACE(seed);
        const Map map = make_island(seed);
        const Field& heights = map.terrain.heights_m;
        ASSERT_EQ(heights.size, ivec2(1025));
        for (int i = 0; i <= 1024; ++i)
            ASSERT_LT(std::max({heights.at(i, 0), heights.at(i, 1024), heights.at(0, i), heights.at(1024, i)}), -40);
        EXPECT_GT(std::ranges::max(heights.values), 70);
        EXPECT_GT(map.props.size(), 5000u);
        expect_props_on_dry_ground(map);
        ASSERT_EQ(map.markers.size(), 2u);
        for (const content::Marker& start : map.markers) expect_open_level_start(map, start.position_m);
    }
}

TEST(Island, DependsOnItsSeedAlone) {
    const Map first = make_island(7), second = make_island(7);
    EXPECT_TRUE(first.terrain.heights_m == second.terrain.heights_m);
    EXPECT_TRUE(std::ranges::equal(first.layers, second.layers, [](const auto& a, const auto& b) {
        return a.weights == b.weights && *a.albedo == *b.albedo;
    }));
    EXPECT_TRUE(std::ranges::equal(first.props, second.props, [](const Prop& a, const Prop& b) {
        return a.kind == b.kind && a.position_m == b.position_m && a.rotation == b.rotation;
    }));
    EXPECT_FALSE(first.terrain.heights_m == make_island(8).terrain.heights_m);
}

TEST(Continent, HasFourMillionPropsOnMostlyGentleLand) {
    const Map map = make_continent(1);
    EXPECT_EQ(map.terrain.size_m(), dvec2(81920));
    EXPECT_EQ(map.props.size(), 4'000'000u);
    expect_props_on_dry_ground(map, 37);
    Random random(1);
    int gentle = 0;
    for (int i = 0; i < 1000; ++i) {
        const vec2 xz = random.in_square() * 81920.0f;
        gentle += map.terrain.height_at(xz) > 0 && map.terrain.normal_at(xz).y > 0.97f;
    }
    EXPECT_GT(gentle, 500);
}

} // namespace
} // namespace hg::procgen
