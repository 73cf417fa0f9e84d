#include "content/game_look.h"
#include "formats/map_copy.h"
#include "formats/map_file.h"
#include "formats/spring/smf.h"
#include "maps/packages.h"
#include "support/seeds.h"

namespace hg::formats {
namespace {

using namespace test;
using content::LayerBlend, content::Map;
using testing::ElementsAre, testing::IsEmpty;

/// 8×4 cells at half the range of heights, two tiles in reverse order, a tree and a steam vent.
Bytes small_smf() {
    constexpr int heights = 80, tiles = heights + 45 * 2, features = tiles + 35, minimap = features + 74;
    Bytes bytes;
    append(bytes, "spring map file", 1, 0, 8, 4, 8, 8, 32, 0.0f, 1.0f, heights, 0, tiles, minimap, 0, features, 0);
    for (int i = 0; i < 45; ++i) append(bytes, uint16_t(32768));
    append(bytes, 1, 2, 2, "C:\\me\\Vale.smt", 1, 0);
    append(bytes, 2, 2, "TreeType0", "GeoVent");
    append(bytes, Smf::Feature{0, {16, 999, 8}, 16384}, Smf::Feature{1, {8, 0, 8}});
    bytes.resize(minimap + 699'048, 0x77);
    return keep_seed("whole.smf", bytes);
}

/// Each block holds its own number.
Bytes small_smt() {
    Bytes bytes;
    append(bytes, "spring tilefile", 1, 0, 32, 1);
    for (uint64_t block = 0; block < 2 * 85; ++block) append(bytes, block);
    return keep_seed("whole.smt", bytes);
}

Files small_map(const std::string& settings = "") {
    return {{"maps/Vale.smf", small_smf()},
            {"maps/vale.SMT", small_smt()},
            {"MapInfo.lua",
             bytes_of("return { name = 'The Vale', smf = { minHeight = 0, maxHeight = 160 },"
                      "teams = { [0] = { startPos = { x = 8, z = 16 } }, { startPos = { x = 999, z = 0 } } }," +
                      settings + "}")}};
}

Map read_back(const Files& files) {
    const ScratchFolder scratch;
    return read_map(write_package(scratch / "vale.sdd", files));
}

TEST(SpringMap, OpensHoweverItIsPassedAround) {
    const ScratchFolder scratch;
    const Files files = small_map();
    for (const std::filesystem::path& path :
         {write_package(scratch / "a.sdd", files), scratch / "a.sdd/maps/Vale.smf",
          write_package(scratch / "a.sdz", files), write_package(scratch / "a.sd7", inside("Долина/", files))}) {
        SCOPED_TRACE(path);
        const Map map = read_map(path);
        EXPECT_EQ(map.info.name, "The Vale");
        EXPECT_EQ(map.terrain.size_m(), dvec2(8, 4));
        EXPECT_EQ(map.terrain.heights_m.at(8, 4), 10);
        EXPECT_THAT(map.info.start_positions, ElementsAre(ElementsAre(1, 2)));
        EXPECT_THAT(map.info.missing_assets, IsEmpty());
        EXPECT_FALSE(map.water);
    }
}

TEST(SpringMap, ACopyOfALooseOneLeavesTheUsersOtherFilesAlone) {
    const ScratchFolder scratch;
    const auto copied = [&](const std::string& root, const Files& files) {
        std::vector<std::string> names;
        for (const auto& [name, bytes] : copy_map(write_package(scratch / root, files) / "maps/Vale.smf").files)
            names.push_back(name);
        return names;
    };
    Files files = small_map();
    for (const char* name : {"Documents/diary.txt", "maps/Fine.bmp", "maps/e.bmp", "bitmaps/shine.png"})
        files[name] = {1};
    EXPECT_EQ(copied("unpacked", files).size(), files.size());

    files.erase("MapInfo.lua");
    files["maps/vale.smd"] = bytes_of("[MAP] { DetailTex=FINE.bmp; SpecularTex = bitmaps\\shine.png; }");
    EXPECT_EQ(copied("old.sdd", files).size(), files.size());
    EXPECT_THAT(copied("home", files),
                ElementsAre("bitmaps/shine.png", "maps/Fine.bmp", "maps/Vale.smf", "maps/vale.SMT", "maps/vale.smd"));
}

TEST(SpringMap, PatchesOfMetalBecomeSpotsAtTheirCentreOfMass) {
    Files files = small_map();
    Bytes& smf = files["maps/Vale.smf"];
    const auto offset = uint32_t(smf.size());
    std::memcpy(&smf[68], &offset, sizeof(offset));
    append(smf, std::array<uint8_t, 8>{30, 0, 0, 0, 0, 10, 0, 99});
    std::vector<vec2> spots;
    for (const Map map = read_back(files); const content::Marker& marker : map.markers)
        if (marker.name == "Metal") spots.push_back(marker.position_m);
    EXPECT_THAT(spots, ElementsAre(vec2(1.5, 1.5), vec2(7, 3)));
}

TEST(SpringMap, TilesMakeOnePictureAndTheMinimapStandsInForThem) {
    Files files = small_map();
    const auto levels = read_back(files).ground_picture->levels;
    ASSERT_EQ(levels.size(), 4u);
    EXPECT_EQ(levels[0].size, ivec2(16, 8));
    EXPECT_EQ(levels[0].at(1, 2), 85u + 17);
    EXPECT_EQ(levels[1].at(5, 1), 64u + 5);
    EXPECT_THAT(levels[3].values, ElementsAre(169, 84));

    files.erase("maps/vale.SMT");
    const Map map = read_back(files);
    EXPECT_EQ(map.ground_picture->levels[0].size, ivec2(256));
    EXPECT_THAT(map.info.missing_assets, ElementsAre("C:\\me\\Vale.smt"));
}

TEST(SpringMap, SplatsBecomeDetailLayers) {
    content::Image distribution({1, 2}, u8vec4(0));
    distribution.at(0, 1) = {100, 0, 200, 0};
    const std::string splats = "splats = { texScales = {0.01, 1, 0.5, 1}, texMults = {0.5, 1, 2, 1} },"
                               "resources = { splatDistrTex = 'where.dds', splatDetailTex = 'what.dds',";
    const auto read_with = [&](const std::string& resources) {
        Files files = small_map(splats + resources + "}");
        files["maps/where.dds"] = dds_of(distribution);
        files["maps/what.dds"] = plain_dds({10, 20, 30, 40});
        return read_back(files).layers;
    };

    const std::vector<content::Layer> patterns = read_with("");
    ASSERT_EQ(patterns.size(), 2u);
    EXPECT_EQ(patterns[0].blend, LayerBlend::Detail);
    EXPECT_THAT(patterns[0].weights.values, ElementsAre(50, 0));
    EXPECT_THAT(patterns[1].weights.values, ElementsAre(255, 0));
    EXPECT_THAT(patterns[0].albedo_repeat_m, is_near(vec2(12.5f)));
    EXPECT_EQ(patterns[1].albedo->at(0, 0), u8vec4(30, 30, 30, 255));

    const std::vector<content::Layer> normals =
        read_with("splatDetailNormalTex = {'what.dds', alpha = true}, detailNormalTex = 'maps/what.dds'");
    ASSERT_EQ(normals.size(), 2u);
    EXPECT_EQ(normals[0].normal_repeat_m, vec2(8, 4));
    EXPECT_EQ(normals[1].normal->at(0, 0), u8vec4(10, 235, 30, 40));
    EXPECT_EQ(normals[1].albedo->at(0, 0), u8vec4(40, 40, 40, 255));
}

TEST(SpringMap, FeaturesStandOnTheGround) {
    Files files = small_map();
    files["mapconfig/featureplacer/set.lua"] = bytes_of("return { objectlist = { {name = 'Fir', x = 8, z = 24, rot = "
                                                        "'32768'}, {name = 'odd', x = 0, z = 0, rot = -1} } }");
    files["features/firs.lua"] = bytes_of("return lowerkeys{ fir = { object = 'trees/fir' } }");
    files["features/broken.lua"] = bytes_of("return Game.version");
    const Map map = read_back(files);

    ASSERT_EQ(map.props.size(), 3u);
    EXPECT_EQ(map.props[0].position_m, vec3(2, 10, 1));
    EXPECT_THAT(map.props[0].rotation * vec3(0, 0, 1), is_near(vec3(1, 0, 0)));
    EXPECT_THAT(map.props[1].rotation * vec3(0, 0, 1), is_near(vec3(0, 0, -1)));
    EXPECT_EQ(map.prop_kinds[map.props[1].kind].name, "Fir");
    EXPECT_EQ(map.markers.back().kind, content::MarkerKind::Resource);
    EXPECT_THAT(map.info.missing_assets,
                ElementsAre("features/broken.lua", "features/odd.lua", "objects3d/trees/fir.s3o"));
}

TEST(SpringMap, AnOldDescriptorSaysTheSameAsANewOne) {
    Files files = small_map();
    files.erase("MapInfo.lua");
    files["maps/VALE.smd"] = bytes_of("\xEF\xBB\xBF// old\r\n[Map]\r\n{ DetailTex = fine.bmp; /* [TEAM1] { */\r\n"
                                      "[SMF] { MinHeight=-80; maxheight = 0; }\r\n"
                                      "[WATER] { WaterBaseColor=.5 .5 .5; WaterAbsorb=0.01 0.01 0.01; }\r\n"
                                      "[LIGHT] { SunDir=0 2 0; GroundAmbientColor=0 0 0; // none\r\n"
                                      "GroundSunColor=0.5 0.5 0.5; UnitSunColor=1 0.5 0;\r\n"
                                      "GroundShadowDensity=1\r\n}\r\n"
                                      "[TEAM0] { StartPosX=8; StartPosZ=16; } }");
    const Map map = read_back(files);
    EXPECT_EQ(map.info.name, "Vale");
    EXPECT_EQ(map.terrain.heights_m.at(0, 0), -5);
    EXPECT_NEAR(map.water.value().deep_m.value(), 50 / 8.0, 1e-3);
    EXPECT_THAT(map.light->sun, is_near(vec3(std::pow(0.5f * 210 / 255, 2.2f))));
    EXPECT_EQ(map.game_look->objects.sun, vec3(1, 0.5f, 0));
    EXPECT_THAT(map.info.start_positions, ElementsAre(ElementsAre(1, 2)));
    EXPECT_THAT(map.info.missing_assets, ElementsAre("fine.bmp"));

    files["maps/VALE.smd"] = bytes_of("[MAP] {\n[SMF] { a=1; }");
    EXPECT_THAT([&] { read_back(files); }, fails_with("VALE.smd: line 2"));
}

TEST(SpringMap, NamesComeOutAsUtf8) {
    EXPECT_EQ(read_back(small_map("name = 'Vall\xE9"
                                  "e'"))
                  .info.name,
              "Vallée");
    EXPECT_EQ(read_back(small_map("name = 'Vallée ❤'")).info.name, "Vallée ❤");
}

TEST(SpringMap, VoidWaterCutsTheGroundAway) {
    const Map map = read_back(small_map("voidWater = true, water = { forceRendering = true }"));
    EXPECT_FALSE(map.water);
    EXPECT_EQ(map.void_below_m, 0);
}

TEST(SpringMap, DamagedFilesAreNamed) {
    const Bytes smf = small_smf();
    for (size_t size = 0; size < smf.size(); size += size < 300 ? 1 : 50'000)
        ASSERT_THAT([&] { parse_smf(ByteSpan(smf).first(size), "a.smf"); }, fails_with("a.smf: at byte"));

    Files files = small_map();
    files["maps/vale.SMT"].pop_back();
    EXPECT_THAT([&] { read_back(files); }, fails_with("vale.SMT", "2 tiles"));
    files["MapInfo.lua"] = bytes_of("local info = {}");
    EXPECT_THAT([&] { read_back(files); }, fails_with("MapInfo.lua", "no table"));
}

} // namespace
} // namespace hg::formats
