#include "formats/map_copy.h"
#include "formats/map_file.h"
#include "formats/supcom/scmap.h"
#include "maps/packages.h"
#include "support/seeds.h"

namespace hg::formats {
namespace {

using namespace test;
using content::LayerBlend, content::Map;
using testing::ElementsAre, testing::Field, testing::IsEmpty;

Scmap blank_scmap(ivec2 cells = {8, 4}, int version = 56) {
    Scmap file{.version = version, .reflection_cubes = {{"", "/textures/cube.dds"}}};
    file.resize(cells);
    file.strata.resize(version == 53 ? 6 : 10);
    file.masks_dds.assign(version == 53 ? 1 : 2, plain_dds(u8vec4(0)));
    file.strata[0].albedo = "/maps/Old Name/env/Grass.dds";
    return file;
}

Files folder_of(const Scmap& file) {
    return {
        {"Isle.scmap", encode_scmap(file)},
        {"env/grass.dds", plain_dds({10, 20, 30, 255})},
        {"env/bumps.dds", plain_dds({50, 200, 255, 128})},
        {"Isle_scenario.lua", bytes_of(R"(ScenarioInfo = { name = "<LOC x>The Isle", save = '/maps/x/stale_save.lua',
                Configurations = { standard = { teams = { { armies = {'ARMY_10', 'ARMY_2'} } } } } })")},
        {"Isle_save.lua", bytes_of(R"(Scenario = { MasterChain = { ['_MASTERCHAIN_'] = { Markers = {
                ['Mass 01'] = { ['type'] = STRING( 'Mass' ), ['position'] = VECTOR3( 3, 0, 3 ) },
                ['ARMY_10'] = { ['position'] = VECTOR3( 7, 0, 1.5 ) },
                ['Mass 02'] = { ['type'] = STRING( 'Mass' ), ['position'] = VECTOR3( 3e38, 0, 3 ) },
                ['ARMY_3'] = { ['position'] = VECTOR3( 0, 0, 0 ) },
                ['ARMY_2'] = { ['position'] = VECTOR3( 1, 0, 2 ) } } } } })")}};
}

Map read_back(const Scmap& file, const MapOptions& options = {}) {
    const ScratchFolder scratch;
    return read_map(write_package(scratch / "isle", folder_of(file)), options);
}

auto names_are(const auto&... names) {
    return ElementsAre(Field(&content::Layer::name, names)...);
}

TEST(Scmap, EveryVersionSurvivesWritingAndRefusesEveryTruncation) {
    for (const int version : {53, 56, 60}) {
        Scmap file = blank_scmap({4, 2}, version);
        file.wave_generators = {{.texture = "wave"}};
        file.decals = {{.textures = {"a", ""}}};
        file.decal_groups = {{1, "group", {1, 2}}};
        file.sky.planets.resize(2);
        file.props = {{.blueprint = "tree"}};
        const Bytes bytes = keep_seed("whole.scmap", encode_scmap(file));
        EXPECT_EQ(encode_scmap(parse_scmap(bytes, "a")), bytes);
        for (size_t size = 0; size < bytes.size(); ++size)
            ASSERT_THAT([&] { parse_scmap(ByteSpan(bytes).first(size), "a.scmap"); }, fails_with("a.scmap: at byte"));
    }
}

TEST(Scmap, IsNotWrittenWithGridsOfTheWrongSize) {
    Scmap file = blank_scmap();
    file.terrain_types.pop_back();
    EXPECT_THAT([&] { encode_scmap(file); }, fails_with("terrain types"));
}

TEST(SupcomMap, OblongAndLargestMapsKeepTheirCorners) {
    for (const ivec2 cells : {ivec2(256, 1024), ivec2(4096, 4096)}) {
        Scmap file = blank_scmap(cells);
        file.heights.at(cells.x, 0) = 128;
        file.heights.at(0, cells.y) = 256;
        const Map map = read_back(file);
        EXPECT_EQ(map.terrain.size_m(), dvec2(cells) * 20.0);
        EXPECT_EQ(map.terrain.heights_m.at(cells.x, 0), 20);
        EXPECT_EQ(map.terrain.heights_m.at(0, cells.y), 40);
        EXPECT_THAT(*map.info.height_range, ElementsAre(0, 2));
    }
}

TEST(SupcomMap, LayersFollowTheShaderAndTheMasks) {
    Scmap file = blank_scmap();
    for (size_t i = 1; i < 10; ++i) file.strata[i].albedo = std::to_string(i);
    file.strata[1] = {"1", "/maps/isle/env/bumps.dds", 3, 5};
    file.strata[3].albedo = "";
    file.masks_dds = {plain_dds({200, 128, 255, 0}), plain_dds({255, 0, 0, 255})};
    const std::string lower = file.strata[0].albedo;

    const Map map = read_back(file);
    ASSERT_THAT(map.layers, names_are(lower, "1", "5", "8", "9"));
    EXPECT_TRUE(map.half_range_weights);
    EXPECT_EQ(map.layers[0].albedo->at(0, 0), u8vec4(10, 20, 30, 255));
    EXPECT_FALSE(map.layers[0].missing);
    EXPECT_TRUE(map.layers[1].missing);
    EXPECT_EQ(map.layers[1].normal->at(0, 0), u8vec4(50, 55, 255, 128));
    EXPECT_EQ(map.layers[1].weights.at(0, 0), 200);
    EXPECT_EQ(map.layers[1].albedo_repeat_m, vec2(60));
    EXPECT_EQ(map.layers[1].normal_repeat_m, vec2(100));
    EXPECT_EQ(map.layers[4].blend, LayerBlend::Alpha);

    file.shader = "TTerrain";
    EXPECT_THAT(read_back(file).layers, names_are(lower, "1", "9"));
    file.shader = "Terrain100";
    EXPECT_THAT(read_back(file).layers, names_are(lower, "1", "2", "5"));
    EXPECT_FALSE(read_back(file).half_range_weights);
    file.shader = "Terrain152B";
    EXPECT_TRUE(read_back(file).half_range_weights);
}

TEST(SupcomMap, DecalsAndPropsLandInMetres) {
    Scmap file = blank_scmap();
    file.decals = {{.type = Scmap::DecalType::Normal,
                    .textures = {"/maps/isle/env/bumps.dds"},
                    .size = {2, 1, 3},
                    .corner = {4, 9, 1},
                    .rotation = {0, pi / 2, 0}},
                   {.type = Scmap::DecalType(4), .textures = {"/env/on_water.dds"}},
                   {.textures = {"/env/crater.dds"}}};
    file.props = {{"/env/Pine_prop.bp", {1, 2, 3}, mat3({0, 0, -1}, {0, 1, 0}, {1, 0, 0})},
                  {"/ENV/pine_prop.bp"},
                  {"/env/lost_prop.bp", vec3(NAN)}};
    const Map map = read_back(file);

    ASSERT_EQ(map.decals.size(), 2u);
    EXPECT_EQ(map.decals[0].corner_m, dvec2(80, 20));
    EXPECT_THAT(map.decals[0].u_axis_m, is_near(vec2(0, 40)));
    EXPECT_THAT(map.decals[0].v_axis_m, is_near(vec2(-60, 0)));
    EXPECT_EQ(map.decal_kinds[0].normal->at(0, 0), u8vec4(128, 55, 232, 50));
    EXPECT_TRUE(map.decal_kinds[map.decals[1].kind].missing);

    ASSERT_EQ(map.props.size(), 2u);
    EXPECT_EQ(map.prop_kinds.size(), 1u);
    EXPECT_EQ(map.props[0].position_m, vec3(20, 40, 60));
    EXPECT_THAT(map.props[0].rotation * vec3(0, 0, 1), is_near(vec3(1, 0, 0)));
    EXPECT_THAT(map.info.missing_assets, ElementsAre("/env/Pine_prop.bp", "/env/crater.dds"));
    EXPECT_EQ(read_back(file, {.facts_only = true}).info.missing_assets, map.info.missing_assets);
}

TEST(SupcomMap, LevelGroundIsAsBrightAsInTheGame) {
    Scmap file = blank_scmap();
    file.lighting = {
        .multiplier = 1.5f, .toward_sun = {0.8f, 0.6f, 0}, .ambient = vec3(0.1f), .shadow_fill = vec3(0.4f)};
    const auto game = [](float k) { return std::pow(1.5f * k + 0.4f * (1 - k), 2.2f); };
    const content::MapLight light = *read_back(file).light;
    EXPECT_THAT(light.ambient, is_near(vec3(game(0.1f))));
    EXPECT_THAT(light.ambient + light.sun * light.toward_sun.y, is_near(vec3(game(0.7f))));
}

TEST(SupcomMap, WaterNeedsItsFlag) {
    Scmap file = blank_scmap();
    file.ripples[0] = {0.1f, {0.01f, 0}, "/textures/waves.dds"};
    file.wave_generators = {{.position = {1, 0, 2}, .lifetime_ticks = {40, 60}, .period_s = {2, 4}}};
    EXPECT_FALSE(read_back(file).water);

    file.has_water = 1;
    const content::Water water = *read_back(file).water;
    EXPECT_EQ(water.level_m, 350);
    EXPECT_EQ(water.deep_m, 300);
    ASSERT_EQ(water.ripples.size(), 1u);
    EXPECT_FLOAT_EQ(water.ripples[0].repeat_m, 200);
    EXPECT_THAT(water.ripples[0].velocity_mps, is_near(vec2(-2, 0)));
    EXPECT_EQ(water.wave_generators.at(0).position_m, vec2(20, 40));
    EXPECT_EQ(water.wave_generators.at(0).lifetime_s, 5);
}

TEST(SupcomMap, TakesAssetsFromTheGamesArchives) {
    const ScratchFolder game;
    write_package(game / "gamedata/env.scd", {{"env/Desert/Sand.dds", plain_dds({9, 8, 7, 255})}});
    Scmap file = blank_scmap();
    file.strata[0].albedo = "\\ENV\\desert\\sand.DDS";
    const Map map = read_back(file, {.game_folders = {game.path()}});
    EXPECT_EQ(map.layers.at(0).albedo->at(0, 0), u8vec4(9, 8, 7, 255));
    EXPECT_THAT(map.info.missing_assets, IsEmpty());
    EXPECT_THAT([&] { read_back(file, {.game_folders = {game / "typo"}}); }, fails_with("typo", "No such file"));
}

TEST(SupcomMap, OpensHoweverItIsPassedAround) {
    const ScratchFolder scratch;
    const Files clean = folder_of(blank_scmap());
    Files windows, mac = inside("Downloads/Карта 1/", clean);
    for (auto [name, bytes] : clean) {
        if (name.ends_with(".lua")) {
            std::string text = "\xEF\xBB\xBF";
            for (const char c : as_text(bytes)) text += c == '\n' ? "\r\n" : std::string(1, c);
            bytes = bytes_of(text);
        }
        std::string shouted = "ISLE\\";
        for (const char c : name) shouted += c == '/' ? '\\' : char(std::toupper(c));
        windows[shouted] = bytes;
    }
    mac["__MACOSX/Isle.scmap"] = mac["Downloads/._Isle.scmap"] = mac[".DS_Store"] = {0, 5, 22, 7};

    for (const std::filesystem::path& path :
         {write_package(scratch / "isle", clean) / "Isle.scmap", scratch / "isle/", write_package(scratch / "mac", mac),
          write_package(scratch / "flat.zip", clean), write_package(scratch / "WINDOWS.ZIP", windows),
          write_package(scratch / "mac.zip", mac)}) {
        SCOPED_TRACE(path);
        EXPECT_TRUE(is_map_path(path));
        const Map map = read_map(path);
        EXPECT_EQ(map.info.name, "The Isle");
        EXPECT_THAT(map.info.start_positions, ElementsAre(ElementsAre(1, 2), ElementsAre(7, 1.5)));
        EXPECT_EQ(map.markers.back().position_m, vec2(60, 60));
        EXPECT_THAT(map.info.missing_assets, IsEmpty());
    }
}

TEST(SupcomMap, NeedsNoLuaFilesButMustBeUnambiguous) {
    const ScratchFolder scratch;
    const Bytes bytes = encode_scmap(blank_scmap());
    write_package(scratch / "two", {{"A.scmap", bytes}, {"B.scmap", bytes}, {"empty/notes.txt", {}}});
    EXPECT_EQ(read_map(scratch / "two/B.scmap").info.name, "B");
    EXPECT_THAT([&] { read_map(scratch / "two"); }, fails_with("2 maps", "a.scmap", "b.scmap"));
    EXPECT_THAT([&] { read_map(scratch / "two/empty"); }, fails_with("empty", "no .scmap"));
    EXPECT_THAT([&] { read_map(scratch / "absent.scmap"); }, fails_with("absent.scmap", "No such file"));
    EXPECT_FALSE(is_map_path("tank.glb"));
}

TEST(SupcomMap, ACopyHasAllOfTheFolderThatItsScenarioNames) {
    const ScratchFolder scratch;
    const Files files{{"Strait.scmap", {}},
                      {"Strait_scenario.lua", bytes_of("ScenarioInfo = { map = '/maps/Two Shores/Strait.scmap' }")},
                      {"decals/ford.dds", {1}}};
    const auto copied = [&](const char* folder) {
        return copy_map(write_package(scratch / folder, files) / "Strait.scmap").files.size();
    };
    EXPECT_EQ(copied("two shores"), 3u);
    EXPECT_EQ(copied("Downloads"), 2u);
}

TEST(SupcomMap, NeverLosesItsStartsSilently) {
    const ScratchFolder scratch;
    const std::filesystem::path folder = write_package(scratch / "isle", folder_of(blank_scmap()));
    for (const char* text : {"", "\r\n", "Scenario = { MasterChain = {", "<html>404</html>"}) {
        write_file(folder / "Isle_save.lua", bytes_of(text));
        EXPECT_THAT([&] { read_map(folder); }, fails_with("Isle_save.lua")) << text;
    }
    write_file(folder / "Isle_save.lua", bytes_of("Scenario = {}"));
    EXPECT_THAT(read_map(folder).info.missing_assets, ElementsAre(testing::HasSubstr("Markers")));
    std::filesystem::remove(folder / "Isle_save.lua");
    EXPECT_THAT(read_map(folder).info.missing_assets, ElementsAre("/maps/x/stale_save.lua"));
    write_file(folder / "Isle_scenario.lua", {});
    EXPECT_THAT(read_map(folder).info.missing_assets, ElementsAre("isle_scenario.lua: ScenarioInfo"));
}

TEST(SupcomMap, PathsCannotLeaveItsFolder) {
    const ScratchFolder scratch;
    Scmap file = blank_scmap();
    file.strata[0].albedo = "/maps/isle/../secret.dds";
    file.strata[0].normal = (scratch / "secret.dds").string();
    write_file(scratch / "secret.dds", plain_dds(u8vec4(1)));
    const Map map = read_map(write_package(scratch / "isle", folder_of(file)));
    EXPECT_FALSE(map.layers.at(0).albedo || map.layers.at(0).normal);
    EXPECT_EQ(map.info.missing_assets.size(), 2u);
}

} // namespace
} // namespace hg::formats
