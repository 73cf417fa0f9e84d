#include "apps/process.h"

#include "core/text.h"
#include "formats/images/images.h"
#include "formats/supcom/scmap.h"

#include <highground/files.hpp>
#include <highground/import.hpp>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace hg::test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json, testing::ElementsAre, testing::Field, testing::HasSubstr;

/// 64×32 cells of dark ground, with sea in the west, a start at (40.5, 8.25) and mass at (50, 20.5).
fs::path write_map(const fs::path& folder, uint8_t shade = 60) {
    formats::Scmap file{.has_water = 1};
    file.resize({64, 32});
    for (size_t i = 0; i < file.heights.values.size(); ++i) file.heights.values[i] = i % 65 < 16 ? 0 : 3000;
    file.masks_dds.assign(2, formats::encode_png(content::Image({2, 2}, u8vec4(0))));
    file.strata[0].albedo = "/maps/a/env/ground.png";
    fs::create_directories(folder / "env");
    write_file(folder / "a.scmap", encode_scmap(file));
    write_file(folder / "env/ground.png", formats::encode_png(content::Image({2, 2}, u8vec4(shade, 40, 30, 255))));
    write_file(folder / "a_scenario.lua", as_bytes("ScenarioInfo = { name = 'Cove' }"));
    write_file(folder / "a_save.lua", as_bytes(R"(Scenario = { MasterChain = { _MASTERCHAIN_ = { Markers = {
        ARMY_1 = { position = VECTOR3(40.5, 0, 8.25) }, M = { type = 'Mass', position = VECTOR3(50, 0, 20.5) } } } } })"));
    return folder;
}

Words preview(const fs::path& input, const fs::path& output, const Words& more = {}) {
    Words words{"preview", input, "-o", output, "--size", "256x256", "--set", "shadows=off", "--set", "shore=off"};
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

/// Of the change that markers make within nine pixels of a point.
dvec2 centre_of_change(const Picture& marked, const Picture& bare, ivec2 near) {
    dvec3 sum(0);
    for (int y = near.y - 9; y <= near.y + 9; ++y) {
        for (int x = near.x - 9; x <= near.x + 9; ++x) {
            const size_t green = 4 * size_t(y * marked.size.width + x) + 1;
            if (std::abs(marked.rgba[green] - bare.rgba[green]) > 12) sum += dvec3(x + 0.5, y + 0.5, 1);
        }
    }
    return dvec2(sum) / sum.z;
}

TEST(Preview, HasTheMapsAspectItsWaterAndMarkersInPlace) {
    const ScratchFolder folder;
    const fs::path map = write_map(folder / "cove");
    const Outcome outcome = run_highground(preview(map, folder / "out", {"--validate"}));
    ASSERT_EQ(outcome.status, 0) << outcome.error;
    EXPECT_THAT(outcome.out, HasSubstr("[1/1]"));
    const json entry = json::parse(read_file(folder / "out/index.json")).at(0);
    EXPECT_EQ(entry["name"], "Cove");
    EXPECT_EQ(entry["picture"], "cove.png");
    EXPECT_EQ(entry["starts"][0]["pixel"], json({162, 33}));
    EXPECT_EQ(entry["resources"][0]["position_m"], json({1000, 410}));

    const Picture marked = load_picture(folder / "out/cove.png");
    ASSERT_EQ(marked.size, (Size{256, 128}));
    const size_t sea = size_t(4) * (64 * 256 + 20), land = size_t(4) * (64 * 256 + 120);
    EXPECT_GT(marked.rgba[sea + 2], marked.rgba[sea]);
    EXPECT_LT(marked.rgba[land + 2], marked.rgba[land]);

    EXPECT_THAT(run_highground(preview(map, folder / "out", {"--set", "ui=off"})).out, HasSubstr("1 drawn"));
    const Picture bare = load_picture(folder / "out/cove.png");
    EXPECT_LT(glm::distance(centre_of_change(marked, bare, {162, 33}), dvec2(162, 33)), 0.5);
    EXPECT_LT(glm::distance(centre_of_change(marked, bare, {200, 82}), dvec2(200, 82)), 0.5);
}

TEST(Preview, GoesOnPastBadMapsResumesAndSplits) {
    const ScratchFolder folder;
    const fs::path vault = folder / "vault", whole = folder / "whole", split = folder / "split";
    write_map(vault / "old/cove");
    write_map(vault / "new/Cove", 120);
    write_file(vault / "broken.zip", as_bytes("PK"));
    const Outcome outcome = run_highground(preview(vault, whole));
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.error, HasSubstr("broken.zip"));
    EXPECT_EQ(std::ranges::count(outcome.error, '\n'), 1);
    const json index = json::parse(read_file(whole / "index.json"));
    ASSERT_EQ(index.size(), 3u);
    EXPECT_TRUE(index[0].contains("error"));
    const std::string first = index[1]["picture"], second = index[2]["picture"];
    EXPECT_NE(lower_case(first), lower_case(second));
    EXPECT_NE(read_file(whole / first), read_file(whole / second));

    Process one(highground(preview(vault, split, {"--shard", "1/2"})));
    EXPECT_THAT(run_highground(preview(vault, split, {"--shard", "2/2"})).out, HasSubstr("1 drawn"));
    EXPECT_THAT(one.finish().out, HasSubstr("1 drawn"));
    for (const std::string& name : {first, second, std::string("index.json")})
        EXPECT_EQ(read_file(split / name), read_file(whole / name)) << name;

    EXPECT_THAT(run_highground(preview(vault, whole), {"VK_DRIVER_FILES=none"}).out,
                HasSubstr("0 drawn, 2 up to date"));
    write_map(vault / "old/cove", 61);
    fs::resize_file(whole / first, 100);
    EXPECT_THAT(run_highground(preview(vault, whole)).out, HasSubstr("2 drawn"));
    EXPECT_EQ(read_file(whole / first), read_file(split / first));
}

TEST(Preview, NeverOverwritesWhatItDidNotWrite) {
    const ScratchFolder folder;
    const fs::path out = folder / "out";
    fs::create_directories(out);
    write_file(out / "cove.png", as_bytes("mine"));
    for (const char* map : {"a/cove", "b/cove"})
        ASSERT_EQ(run_highground(preview(write_map(folder / map), out)).status, 0);
    EXPECT_EQ(as_text(read_file(out / "cove.png")), "mine");
    EXPECT_EQ(json::parse(read_file(out / "index.json")).size(), 2u);
}

TEST(FindMaps, TakesHeightmapsOnlyWhereThereAreNoMaps) {
    const ScratchFolder folder;
    for (const char* name : {"alps.png", "alps_rock.png", "._alps.png", "notes.txt"}) write_file(folder / name, {});
    const std::vector<FoundMap> heightmaps = find_maps(folder.path());
    ASSERT_THAT(heightmaps, ElementsAre(Field(&FoundMap::name, "alps")));
    EXPECT_EQ(heightmaps[0].files.size(), 2u);

    write_map(folder / "deep/cove.v2");
    fs::create_directory_symlink(folder.path(), folder / "deep/loop");
    const std::vector<FoundMap> maps = find_maps(folder.path());
    ASSERT_THAT(maps, ElementsAre(Field(&FoundMap::name, "cove.v2")));
    EXPECT_EQ(maps[0].files.size(), 4u);
}

} // namespace
} // namespace hg::test
