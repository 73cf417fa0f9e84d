#include "procgen/stand_ins.h"

#include "core/color.h"
#include "procgen/canvas.h"
#include "procgen/ground_cover.h"
#include "procgen/names.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <map>
#include <ranges>

namespace hg::procgen {
namespace {

using content::Grid, content::Image, content::Layer, content::LayerBlend, content::Map;

/// The mean step between texel rows, or columns, `line − 1` and `line`.
double step_across(const Image& image, int line, int axis) {
    double sum = 0;
    for (int i = 0; i < image.size.x; ++i) {
        const auto texel = [&](int at) { return vec3(axis == 0 ? wrapped(image, at, i) : wrapped(image, i, at)); };
        sum += glm::distance(texel(line - 1), texel(line));
    }
    return sum / image.size.x;
}

void expect_tileable(const Image& image) {
    for (const int axis : {0, 1}) {
        double largest_inside = 0;
        for (int line = 1; line < image.size.x; ++line)
            largest_inside = std::max(largest_inside, step_across(image, line, axis));
        EXPECT_LE(step_across(image, 0, axis), 1.05 * largest_inside) << "axis " << axis;
    }
}

TEST(Ground, EveryKindTilesAndHasItsColourWithinTheAlbedoRange) {
    std::vector<Ground> grounds(ground_count);
    for (size_t i = 0; i < ground_count; ++i) grounds[i] = Ground(i);
    const std::vector<Layer> layers = make_ground_layers(grounds, 1);
    for (size_t i = 0; i < ground_count; ++i) {
        SCOPED_TRACE(layers[i].name);
        expect_tileable(*layers[i].albedo);
        expect_tileable(*layers[i].normal);
        const vec3 mean = mean_color(*layers[i].albedo);
        EXPECT_LT(glm::distance(mean, ground_color(Ground(i))), 0.02f);
        EXPECT_GT(luminance(mean), 0.03f);
        uint8_t brightest = 0;
        for (const u8vec4 texel : layers[i].albedo->values)
            brightest = std::max({brightest, texel.r, texel.g, texel.b});
        EXPECT_LE(brightest, srgb8_from_linear(0.8f));
        EXPECT_GT(step_across(*layers[i].albedo, 100, 0), 1.5) << "it has no detail";
    }
}

TEST(Ground, NormalsPointEastAndNorth) {
    const Canvas rising_south_east(16, [](int x, int y) { return Canvas::Texel{.height = float(x + y)}; });
    const u8vec4 normal = rising_south_east.normals(1).at(8, 8);
    EXPECT_LT(normal.r, 100);
    EXPECT_GT(normal.g, 156);
}

TEST(Names, ChooseGroundByTheFileAndNotItsFolder) {
    EXPECT_EQ(ground_named("/env/Evergreen2/Layers/EvGrass005a_albedo.dds"), Ground::Grass);
    EXPECT_EQ(ground_named("\\env\\RedRocks\\Layers\\RR_SandMed_albedo.DDS"), Ground::Sand);
    EXPECT_EQ(ground_named("/env/paradise/layers/lavarock_albedo.dds"), Ground::Rock);
    EXPECT_EQ(ground_named("/env/tropical/layers/trop_grassjung_albedo.dds"), Ground::ForestFloor);
    EXPECT_EQ(ground_named("/env/tundra/layers/tund_snow_albedo.dds"), Ground::Snow);
    EXPECT_EQ(ground_named("/env/lava/layers/macrotexture000_albedo.dds"), std::nullopt);
    EXPECT_EQ(ground_named("broadleaf_floor.dds"), Ground::ForestFloor);
    EXPECT_EQ(ground_named("pumice_ice.dds"), Ground::Ice);
    EXPECT_EQ(ground_named("pumice.dds"), std::nullopt);
}

TEST(Names, ChooseSpecies) {
    EXPECT_EQ(species_named("/env/Evergreen/props/Trees/Groups/Pine06_GroupA_prop.bp"), Species::Pine);
    EXPECT_EQ(species_named("/env/evergreen/props/trees/brch01_s2_prop.bp"), Species::Birch);
    EXPECT_EQ(species_named("/env/lava/props/trees/dead01_s3_prop.bp"), Species::DeadTree);
    EXPECT_EQ(species_named("/env/redrocks/props/trees/unheard_of_prop.bp"), Species::Broadleaf);
    EXPECT_EQ(species_named("/env/desert/props/rocks/des_boulder02_prop.bp"), Species::Boulder);
    EXPECT_EQ(species_named("TreeType1"), Species::Pine);
    EXPECT_EQ(species_named("TreeType12"), Species::Broadleaf);
    EXPECT_EQ(species_named("GeoVent"), Species::Vent);
}

// Both are natural enough to be kept as they are.
constexpr vec3 west_color(0.5f, 0.36f, 0.2f), east_color(0.11f, 0.16f, 0.04f);

/// Two nameless layers that fade into each other, under a coloured light, with a blue sea in the north.
Map two_layer_map(vec3 east = east_color) {
    constexpr ivec2 size(64, 64);
    Map map{.terrain = {make_grid(size + 1, [](int, int y) { return y < 20 ? -1.0f : 1.0f; }), 100}, .detail_scale = 3};
    map.water = content::Water{};
    map.light = content::MapLight{.toward_sun = {0.6f, 0.8f, 0}, .sun = {1.5f, 1, 0.8f}, .ambient = {0.1f, 0.1f, 0.2f}};
    const auto eastness = [](int x, int) { return to_byte(float(x - 16) / 32); };
    map.layers = {{.name = "a.dds", .missing = true},
                  {.name = "b.dds", .weights = make_grid(size, eastness), .missing = true}};
    map.preview = std::make_shared<Image>(make_grid(size, [&](int x, int y) {
        const vec3 lit = glm::mix(west_color, east, float(eastness(x, y)) / 255) * vec3(1.3f, 0.9f, 0.84f);
        return encode_color(y < 19 ? vec3(0, 0, 1) : lit);
    }));
    return map;
}

TEST(StandIns, RecoverLayerColoursFromALitPreviewAndChooseKindsByThem) {
    Map map = two_layer_map();
    add_stand_ins(map);
    ASSERT_EQ(map.layers.size(), 2u);
    EXPECT_LT(glm::distance(mean_color(*map.layers[0].albedo) * map.layers[0].tint, west_color), 0.015f);
    EXPECT_LT(glm::distance(mean_color(*map.layers[1].albedo) * map.layers[1].tint, east_color), 0.015f);

    const std::vector<Layer> expected = make_ground_layers(std::array{Ground::Sand, Ground::Grass}, 1);
    for (size_t i = 0; i < 2; ++i) {
        EXPECT_TRUE(*map.layers[i].albedo == *expected[i].albedo);
        EXPECT_EQ(map.layers[i].albedo_repeat_m, 3.0f * expected[i].albedo_repeat_m);
        EXPECT_TRUE(map.layers[i].scattered && !map.layers[i].missing);
    }
    EXPECT_FALSE(map.layers[1].weights.empty());
}

TEST(StandIns, MuteAPreviewsPureGreen) {
    Map map = two_layer_map({0.02f, 0.2f, 0.01f});
    add_stand_ins(map);
    const vec3 grass = mean_color(*map.layers[1].albedo) * map.layers[1].tint;
    EXPECT_NEAR(grass.g, 0.2f, 0.015f);
    EXPECT_GT(grass.r, 0.6f * grass.g);
    EXPECT_GT(grass.b, 0.2f * grass.g);
}

TEST(StandIns, DarkenTheGroundUnderTreesButNotUnderRocks) {
    Map map = two_layer_map();
    map.prop_kinds = {{.name = "pine_group_prop.bp"}, {.name = "rock01_prop.bp"}};
    for (int i = 0; i < 50; ++i) {
        const auto kind = uint32_t(i % 2);
        const ivec2 place(i / 2 % 5, i / 10);
        map.props.push_back({kind, vec3(2000 + 2000 * int(kind) + 30 * place.x, 1, 4000 + 30 * place.y)});
    }
    Map bare = two_layer_map();
    add_stand_ins(map);
    add_stand_ins(bare);
    const auto darkening = [&](float x_m) {
        const ivec2 texel(vec2(x_m, 4060) / 6400.0f * vec2(map.tint->size));
        return float(map.tint->at(texel.x, texel.y).g) / float(bare.tint->at(texel.x, texel.y).g);
    };
    EXPECT_LT(darkening(2060), 0.75f);
    EXPECT_EQ(darkening(4060), 1);
}

TEST(StandIns, TintADecalOnBlackGround) {
    Map map = two_layer_map();
    map.layers = {{.name = "black.dds", .albedo = std::make_shared<Image>(ivec2(4), u8vec4(0, 0, 0, 255))}};
    map.decal_kinds = {{.name = "mud004_albedo.dds", .missing = true}};
    map.decals = {{0, {0, 0}, {200, 0}, {0, 200}}};
    add_stand_ins(map);
    EXPECT_GT(luminance(vec3(map.decals.at(0).tint)), 0);
}

TEST(StandIns, KeepWhatWasFoundAndDropWhatCannotBeReplaced) {
    Map map = two_layer_map();
    const auto own = std::make_shared<Image>(ivec2(4), encode_color(west_color));
    map.layers[0] = {.name = "own.dds", .albedo = own};
    map.layers.push_back({.name = "macro.dds", .blend = LayerBlend::Alpha, .missing = true});
    map.decal_kinds = {{.name = "erosion018_normals.dds", .missing = true, .changes_normal = true},
                       {.name = "logo.dds", .missing = true},
                       {.name = "own.dds", .albedo = own},
                       {.name = "mud004_albedo.dds", .missing = true}};
    const auto decal = [](uint32_t kind, float side_m) {
        return content::Decal{kind, {0, 0}, {side_m, 0}, {0, side_m}};
    };
    map.decals = {decal(0, 200), decal(0, 6400), decal(1, 200), decal(2, 6400), decal(3, 200)};
    map.prop_kinds = {{.name = "oak01_prop.bp"}, {.name = "own", .model = std::make_shared<content::Model>()}};
    add_stand_ins(map);

    ASSERT_EQ(map.layers.size(), 2u);
    EXPECT_EQ(map.layers[0].albedo, own);
    EXPECT_EQ(map.layers[0].tint, vec3(1));
    ASSERT_EQ(map.decals.size(), 3u);
    EXPECT_EQ(ivec3(map.decals[0].kind, map.decals[1].kind, map.decals[2].kind), ivec3(0, 2, 3));
    EXPECT_TRUE(map.decal_kinds[0].normal && !map.decal_kinds[0].albedo && map.decal_kinds[3].albedo);
    EXPECT_GT(map.decals[0].feather.x, 0);
    EXPECT_EQ(map.decals[1].feather.x, 0);
    EXPECT_TRUE(map.prop_kinds[0].model->materials[0].foliage);
    EXPECT_EQ(map.prop_kinds[0].scale, 3);
    EXPECT_EQ(map.prop_kinds[1].scale, 1);
}

GroundCover cover_of(const Map& map) {
    std::vector<const Layer*> layers(map.layers.size());
    std::ranges::transform(map.layers, layers.begin(), [](const Layer& layer) { return &layer; });
    return {map, map.terrain, layers};
}

TEST(GroundCover, StandsOnDryGeneratedGroundAndIsThickestOnGrass) {
    Map map = two_layer_map();
    add_stand_ins(map);
    const GroundCover cover = cover_of(map);
    const auto count_in = [&](ivec2 tile) {
        const std::vector<content::Prop> props = cover.plant(2, tile);
        for (const content::Prop& prop : props) EXPECT_EQ(prop.position_m.y, 1);
        return props.size();
    };
    // Plants grow in colonies, so one tile says little.
    size_t in_west = 0, in_east = 0;
    for (int row = 8; row < 22; ++row) in_west += count_in({2, row}), in_east += count_in({20, row});
    EXPECT_GT(in_east, 3 * in_west);
    const ivec2 on_grass(20, 15);
    EXPECT_EQ(count_in({20, 2}), 0u) << "in the sea";
    EXPECT_EQ(count_in({23, 15}), 0u) << "beyond the map";

    for (const content::Prop& prop : cover.plant(0, 4 * on_grass) | std::views::take(3))
        EXPECT_GT(cover.make_model(prop.kind)->levels.size(), 1u);
    map.layers[1].scattered = false;
    EXPECT_THAT(cover_of(map).plant(2, on_grass), testing::IsEmpty()) << "on an author's layer";
}

TEST(GroundCover, KeepsOffTheOpaqueHalfOfPavingButNotOffMoss) {
    Map map{.terrain = {Grid<float>({2, 2}), 24}, .layers = make_ground_layers(std::array{Ground::Grass}, 1)};
    Image western_half({2, 1});
    western_half.at(0, 0).a = 255;
    const auto picture = std::make_shared<Image>(western_half);
    map.decal_kinds = {{"tarmac01.dds", picture}, {"moss01.dds", picture}};
    const auto west_and_east = [&](uint32_t kind) {
        const content::Decal decal{kind, {0, 0}, {24, 0}, {0, 24}};
        ivec2 counts(0);
        for (const content::Prop& prop : cover_of(map).plant(0, {0, 0}, {&decal, 1})) ++counts[prop.position_m.x > 12];
        return counts;
    };
    EXPECT_GT(west_and_east(1).x, 10);
    EXPECT_EQ(west_and_east(0), ivec2(0, west_and_east(1).y));
}

TEST(GroundCover, SetsCragsInACliffAndTalusAtItsFoot) {
    const auto step = [](int x, int) { return glm::clamp(8.0f * float(x - 30), 0.0f, 48.0f); };
    const Map map{.terrain = {make_grid({65, 65}, step), 4}, .layers = make_ground_layers(std::array{Ground::Rock}, 1)};
    const GroundCover cover = cover_of(map);
    const std::array tiers{cover.plant(3, {0, 0}), cover.plant(3, {0, 1}), cover.plant(4, {0, 0})};
    std::map<uint32_t, std::string> names;
    std::map<std::string, int> counts;
    for (const content::Prop& prop : tiers | std::views::join) {
        std::string& name = names[prop.kind];
        if (name.empty()) name = cover.make_model(prop.kind)->materials[0].name;
        ++counts[name];
        if (name == "crag") {
            EXPECT_NEAR(prop.position_m.x, 132, 12);
            EXPECT_LT((prop.rotation * vec3(0, 0, 1)).x, -0.8f) << "faces away from the cliff";
        } else {
            EXPECT_NEAR(prop.position_m.x, 116, 8);
        }
    }
    EXPECT_GT(counts["crag"], 15);
    EXPECT_GT(counts["rocks"], 2);
}

TEST(StandIns, GiveAGroundPictureADetailLayerThatKeepsItsBrightness) {
    Map map{.terrain = {Grid<float>({2, 2}), 100}, .ground_picture = std::make_shared<content::BlockImage>()};
    add_stand_ins(map);
    ASSERT_EQ(map.layers.size(), 1u);
    EXPECT_EQ(map.layers[0].blend, LayerBlend::Detail);
    EXPECT_NEAR(srgb_from_linear(mean_color(*map.layers[0].albedo).g), 0.5f, 0.01f);
}

} // namespace
} // namespace hg::procgen
