#include "formats/assets.h"

#include "maps/packages.h"

#include <algorithm>

namespace hg::formats {
namespace {

using namespace test;
using testing::ElementsAre;

struct Container {
    const char* name;
    const char* options = "";
};

class AssetsIn : public testing::TestWithParam<Container> {
protected:
    Assets mounted(const Files& files) const {
        Assets assets;
        assets.mount(write_package(scratch / GetParam().name, files, GetParam().options), "Root");
        return assets;
    }

    ScratchFolder scratch;
};

INSTANTIATE_TEST_SUITE_P(Containers, AssetsIn,
                         testing::Values(Container{"folder"}, Container{"a.zip"}, Container{"a.sd7"},
                                         Container{"a.scd", "compression=store"}, Container{"a.sdz", "zip64"}));

TEST_P(AssetsIn, FindsNamesHoweverTheyAreTyped) {
    const Assets assets =
        mounted({{"Env/Rock A.DDS", {1, 2}}, {"Env/Карта ❤.txt", {3}}, {"Env/._x", {4}}, {"empty", {}}});
    EXPECT_EQ(assets.read("root/env/Карта ❤.txt"), Bytes{3});
    for (const char* name : {"/root/env/rock a.dds", "ROOT\\ENV\\Rock A.dds", "root//x/.././Env/Rock A.DDS"})
        EXPECT_EQ(assets.read(name), (Bytes{1, 2})) << name;
    EXPECT_EQ(assets.read("root/empty"), Bytes{});
    EXPECT_THAT(assets.list("/Root/ENV/"), ElementsAre("root/env/rock a.dds", "root/env/Карта ❤.txt"));
    for (const char* name : {"root/env", "env/rock a.dds", "rootenv/rock a.dds", ""})
        EXPECT_FALSE(assets.contains(name)) << name;
}

TEST_P(AssetsIn, DecodesOnceAndListsWhatIsAbsentOrDamaged) {
    Assets assets = mounted({{"good.dds", plain_dds({1, 2, 3, 4})}, {"bad.dds", bytes_of("DDS ")}});
    ASSERT_TRUE(assets.image("root/good.dds"));
    EXPECT_EQ(assets.image("root/good.dds"), assets.image("ROOT\\Good.dds"));
    for (const char* name : {"root/none.dds", "root/bad.dds", "root/NONE.dds", ""}) EXPECT_FALSE(assets.image(name));
    EXPECT_THAT(assets.missing(), ElementsAre("root/NONE.dds", "root/bad.dds"));
}

TEST(Assets, NeverLeadOutsideWhatWasMounted) {
    const ScratchFolder scratch;
    write_package(scratch.path(), {{"secret", {1}}, {"map/own", {2}}});
    std::filesystem::create_symlink("../secret", scratch / "map/file_link");
    std::filesystem::create_symlink("..", scratch / "map/folder_link");
    std::filesystem::create_symlink("own", scratch / "map/inner_link");
    Assets assets;
    assets.mount(scratch / "map");
    assets.mount(write_package(scratch / "a.zip", {{"../climber", {3}}}));

    EXPECT_EQ(assets.read("inner_link"), Bytes{2});
    EXPECT_FALSE(assets.contains((scratch / "secret").string()));
    for (const char* name : {"../secret", "a\\..\\..\\secret", "file_link", "folder_link/secret", "../climber"})
        EXPECT_FALSE(assets.contains(name)) << name;
}

TEST(Assets, PatchesHideTheGamesArchives) {
    const ScratchFolder game;
    write_package(game / "GameData/env.SCD", {{"env/a", {1}}, {"env/b", {1}}});
    write_package(game / "GameData/patch.nx2", {{"env/a", {2}}});
    write_package(game / "games/bar.sdd", {{"env/c", {3}}});
    Assets assets;
    assets.mount_game(game.path());
    EXPECT_EQ(assets.read("/env/a"), Bytes{2});
    EXPECT_EQ(assets.read("/env/b"), Bytes{1});
    EXPECT_EQ(assets.read("/env/c"), Bytes{3});
}

TEST(Assets, ReadOneEntryOfAZipWithoutTouchingTheOthers) {
    const ScratchFolder scratch;
    Bytes zip = read_file(write_package(scratch / "a.zip", {{"first", Bytes(99, 1)}, {"second", Bytes(99, 2)}}));
    std::fill_n(zip.begin(), 40, 0);
    write_file(scratch / "a.zip", zip);
    Assets assets;
    assets.mount(scratch / "a.zip");
    EXPECT_EQ(assets.read("second"), Bytes(99, 2));
    EXPECT_THAT([&] { assets.read("first"); }, fails_with("a.zip: first"));
}

TEST(Assets, RefuseEntriesThatAreTooLargeOrLieAboutTheirSize) {
    const ScratchFolder scratch;
    Bytes zip = read_file(write_package(scratch / "a.zip", {{"bomb", Bytes(1 << 20)}}));
    const auto read_with_size = [&](uint32_t size) {
        std::memcpy(&zip[as_text(zip).rfind("PK\1\2") + 24], &size, sizeof(size));
        write_file(scratch / "a.zip", zip);
        Assets assets;
        assets.mount(scratch / "a.zip");
        assets.read("bomb");
    };
    EXPECT_THAT([&] { read_with_size(3u << 30); }, fails_with("bomb", "the limit is 1024 MiB"));
    EXPECT_THAT([&] { read_with_size(10); }, fails_with("bomb", "larger than"));
}

TEST(Assets, RefuseTruncatedArchives) {
    const ScratchFolder scratch;
    for (const char* name : {"a.zip", "a.sd7"}) {
        const Bytes whole = read_file(write_package(scratch / name, {{"file", Bytes(500, 7)}}));
        const size_t padding =
            size_t(std::ranges::find_if(whole.rbegin(), whole.rend(), std::identity()) - whole.rbegin());
        for (size_t size = 0; size + padding + 8 < whole.size(); size += 7) {
            write_file(scratch / name, ByteSpan(whole).first(size));
            EXPECT_THAT([&] { Assets().mount(scratch / name); }, fails_with(name)) << size;
        }
    }
}

} // namespace
} // namespace hg::formats
