// Uploads that are small, or cheap to make, and would cost all memory or time.
#include "formats/assets.h"
#include "formats/images/images.h"
#include "formats/map_file.h"
#include "formats/model_file.h"
#include "formats/supcom/scmap.h"
#include "maps/packages.h"

#include <random>
#include <sys/resource.h>

namespace hg::formats {
namespace {

using namespace test;

Scmap plain_scmap() {
    Scmap file{.has_water = 1};
    file.resize({8, 8});
    file.masks_dds.assign(2, plain_dds(u8vec4(200)));
    file.decals = {{.textures = {"/maps/a/0.png"}, .size = vec3(4)}};
    file.props = {{.blueprint = "tree"}};
    file.wave_generators = {{.texture = "wave"}};
    return file;
}

content::Map read_back(const Scmap& file, Files files = {}) {
    const ScratchFolder scratch;
    files["a.scmap"] = encode_scmap(file);
    return read_map(write_package(scratch / "upload", files));
}

TEST(Limits, RefuseAStackOfDecalsButNotAsManySideBySide) {
    Scmap file = plain_scmap();
    file.decals.resize(2001, file.decals[0]);
    EXPECT_THAT([&] { read_back(file); }, fails_with("upload", "2000 decals"));
    file.decals.back().corner.x = 4.5f;
    EXPECT_EQ(read_back(file).decals.size(), 2001u);
}

TEST(Limits, RefuseTooLongAListFromItsCount) {
    Scmap file = plain_scmap();
    file.props.clear();
    Bytes bytes = encode_scmap(file);
    bytes.resize(bytes.size() - 4);
    append(bytes, 1'000'001);
    bytes.resize(bytes.size() + 5'000'000);
    EXPECT_THAT([&] { parse_scmap(bytes, "a.scmap"); }, fails_with("a.scmap", "at most 1000000"));
}

TEST(Limits, RefuseAHugeFileUnread) {
    const ScratchFolder scratch;
    write_file(scratch / "a.r16", {});
    std::filesystem::resize_file(scratch / "a.r16", uintmax_t(8) << 30);
    EXPECT_THAT([&] { read_map(scratch / "a.r16"); }, fails_with("a.r16", "the limit is"));
}

/// Each of these would take gigabytes if it were believed.
TEST(LimitsDeathTest, RefuseUnderACapOfTwoGigabytes) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto refuse_all = [] {
        const rlimit cap{2'000'000'000, 2'000'000'000};
        setrlimit(RLIMIT_AS, &cap);
        const auto cause_of = [](const std::string& name, const Bytes& bytes) {
            const Storage pack({&name, 1}, [&](const std::string&) { return bytes; });
            try {
                is_model_file(name) ? void(read_model(name, {}, pack)) : void(read_map(name, {.storage = pack}));
            } catch (const Error& error) {
                std::fprintf(stderr, "%s; ", error.what());
            }
        };
        Bytes wide = plain_dds(u8vec4(0));
        wide[13] = wide[17] = 127;
        cause_of("wide.png", wide);
        cause_of("deep.gltf", Bytes(30'000'000, '['));
        cause_of("many.gltf", bytes_of(R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"componentType": 5126, "type": "VEC3", "count": 90000000}]})"));
        std::_Exit(0);
    };
    EXPECT_EXIT(refuse_all(), testing::ExitedWithCode(0), "wide.png.*past the limit.*deep.gltf.*values.*many.gltf");
}

TEST(Limits, CountThePixelsOfSoundPicturesOnly) {
    Bytes truncated = plain_dds(u8vec4(0));
    truncated[13] = truncated[17] = 63; // Over 16,000 pixels a side.
    Assets assets;
    for (int i = 0; i < 3; ++i) EXPECT_THAT([&] { assets.decode(truncated, "a.dds"); }, fails_with("a.dds: at byte"));
    EXPECT_NO_THROW(assets.check_pixel_limit("map"));

    const Bytes large = dds_of(content::Image({4096, 4096}));
    for (int i = 0; i < 32; ++i) assets.decode(large, "b.dds");
    EXPECT_THAT([&] { assets.decode(large, "b.dds"); }, fails_with("b.dds", "pixels"));
    EXPECT_THAT([&] { assets.check_pixel_limit("map"); }, fails_with("map", "pixels in all"));
}

TEST(Damage, ToAnyFileOfAPackageGivesASoundMapOrAnErrorThatNamesIt) {
    const ScratchFolder scratch;
    const Files files{{"a.scmap", encode_scmap(plain_scmap())},
                      {"0.png", encode_png(content::Image({4, 4}))},
                      {"a_scenario.lua", bytes_of("ScenarioInfo = { name = 'A', save = '/maps/a/a_save.lua' }")},
                      {"a_save.lua", bytes_of("Scenario = { MasterChain = { _MASTERCHAIN_ = { Markers = {"
                                              "ARMY_1 = { position = VECTOR3(1, 0, 2) } } } } }")}};
    const std::filesystem::path folder = write_package(scratch / "upload", files);
    std::vector<std::pair<std::filesystem::path, std::filesystem::path>> cases;
    for (const auto& [name, bytes] : files) cases.emplace_back(folder / name, folder);
    for (const char* name : {"upload.zip", "upload.sd7"})
        cases.emplace_back(write_package(scratch / name, files), scratch / name);

    std::mt19937 random(1);
    for (const auto& [file, package] : cases) {
        const Bytes sound = read_file(file);
        for (int trial = 0; trial < 200; ++trial) {
            Bytes damaged = sound;
            const size_t at = random() % sound.size();
            trial % 2 == 0 ? damaged.resize(at) : void(damaged[at] = uint8_t(random()));
            write_file(file, damaged);
            try {
                const content::Map map = read_map(package);
                for (const float height_m : map.terrain.heights_m.values) ASSERT_TRUE(std::isfinite(height_m));
                for (const content::Prop& prop : map.props) ASSERT_TRUE(std::isfinite(glm::length(prop.rotation)));
            } catch (const Error& error) {
                ASSERT_THAT(error.what(), testing::HasSubstr("upload")) << file << " at " << at;
            }
        }
        write_file(file, sound);
    }
}

} // namespace
} // namespace hg::formats
