#include "scenes/support.h"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace hg::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre, testing::HasSubstr;

Document bare_map() {
    return Document(NewMapDesc{.cells = {64, 64}, .layers = {}});
}

/// Version 1 as it was first written, which must always open.
TEST(SceneFile, OpensVersionOne) {
    const fs::path path = source_folder() / "tests/scenes/version1/cove.toml";
    const Document document(path);
    const SceneProperties& properties = document.properties();
    EXPECT_EQ(properties.name, "Cove");
    EXPECT_EQ(properties.water_level_m, 18);
    EXPECT_EQ(properties.hour, 17.5f);
    EXPECT_EQ(properties.downfall, Downfall::Rain);
    EXPECT_FLOAT_EQ(document.ground_height({32, 32}), 26);
    ASSERT_EQ(document.layer_count(), 2);
    EXPECT_EQ(document.layer_name(1), "sand");
    EXPECT_EQ(document.weights(1).values[0], 255);

    std::vector<Item::Kind> kinds;
    for (const ItemId id : document.placed_items()) kinds.push_back(document.item(id)->kind);
    using enum Item::Kind;
    EXPECT_THAT(kinds, ElementsAre(Prop, Decal, Road, Lamp, Effect, Start, Resource));
    EXPECT_FLOAT_EQ(document.item(document.placed_items()[0])->yaw, 1.5707964f);
    EXPECT_EQ(document.item(0)->asset.name, "boulder");
    EXPECT_FALSE(document.item(1));

    const std::unique_ptr<Stage> stage = open_stage(path);
    EXPECT_EQ(stage->camera("beach", {16, 9}).eye.y, 40);
    EXPECT_EQ(stage->tour_s, 6);
    EXPECT_THAT(inspect_stage(path).start_positions, ElementsAre(ElementsAre(2, 3)));
}

TEST(SceneFile, NamesTheLineAndTheCauseOfEachMistake) {
    const ScratchFolder folder;
    bare_map().save(folder / "a.toml");
    const std::string good = read_text(folder / "a.toml");
    const std::string line = fmt::format("a.toml:{}:", std::ranges::count(good, '\n') + 1);
    const auto opening = [&](const std::string& text) {
        write_text(folder / "a.toml", text);
        return [&] { return Document(folder / "a.toml"); };
    };
    EXPECT_THAT(opening(good + "huor = 3"), throws_error(line, "huor", "\"hour\""));
    EXPECT_THAT(opening(good + "[[props]]\nmodel = 'pien'\nat = [1, 2]"), throws_error(line, "pien", "pine"));
    EXPECT_THAT(opening(good + "[[props]]\nmodel = 'pine'\nyaw = 3\nat = [1, 2]"), throws_error("\"yaw_deg\""));
    EXPECT_THAT(opening(good + "[[props]]\nmodel = 'pine'"), throws_error(line, "at = [x, z]"));
    EXPECT_THAT(opening(good + "[[layers]]\nfile = 'absent.png'"), throws_error("absent.png"));
    EXPECT_THAT(opening(good + "hour = 31"), throws_error("a.toml", "0 to 24"));
    EXPECT_THAT(opening("version = 2\n[novelty]"), throws_error("a.toml:1:", "version 2", "newer"));
    EXPECT_THAT(opening("name = 'x'"), throws_error("version = 1"));
    EXPECT_THAT(opening("version = 1"), throws_error("[map]", "[ground]"));
}

TEST(SceneFile, IsStableAndKeepsWorkingWhenItsFolderMoves) {
    const ScratchFolder folder, elsewhere;
    Document document(write_supcom_map(elsewhere.path()));
    edit_everything(document, write_picture(elsewhere / "My Stripes.PNG"));
    document.add_item({.asset = {.file = folder / "first/models/absent.glb"}});
    document.save(folder / "first/Mein Hügel.toml");
    const formats::FileSet saved = read_folder(folder / "first");

    for (const fs::directory_entry& entry : fs::directory_iterator(elsewhere.path())) fs::remove_all(entry);
    fs::rename(folder / "first", folder / "second");
    Document moved(folder / "second/Mein Hügel.toml");
    EXPECT_THAT(moved.info().missing_assets, testing::Contains(HasSubstr("second/models/absent.glb")));
    moved.save(folder / "second/Mein Hügel.toml");
    EXPECT_EQ(read_text(folder / "second/Mein Hügel.toml"),
              std::string(saved.at("Mein Hügel.toml").begin(), saved.at("Mein Hügel.toml").end()));
    EXPECT_TRUE(read_folder(folder / "second") == saved);
}

TEST(SceneFile, RemovesOnlyImagesThatNoSceneNeeds) {
    const ScratchFolder folder;
    Document document = bare_map();
    document.save(folder / "a.toml");
    fs::copy_file(folder / "a.toml", folder / "backup.toml");
    write_text(folder / "a.files/notes.txt", "mine");
    for (int save = 0; save < 3; ++save) {
        document.raise({{50, 50}, 30}, 1);
        document.save(folder / "a.toml");
    }
    EXPECT_EQ(read_folder(folder / "a.files").size(), 3);
    EXPECT_EQ(Document(folder / "backup.toml").ground_height({50, 50}), 20);
}

TEST(SceneFile, TakesOnlyTheMapsFilesFromAFolderOfOthers) {
    const ScratchFolder folder;
    fs::rename(write_supcom_map(folder.path()), folder / "Downloads");
    write_text(folder / "Downloads/taxes.txt", "private");
    Document(folder / "Downloads/Twin.scmap").save(folder / "scene/a.toml");
    std::vector<std::string> names;
    for (const auto& [name, bytes] : read_folder(folder / "scene/a.files"))
        names.push_back(fs::path(name).filename().string());
    EXPECT_THAT(names, testing::UnorderedElementsAre("Twin.scmap", "Twin_scenario.lua", "Twin_save.lua",
                                                     "Twin_script.lua", "ground.dds"));
}

TEST(SceneFile, SparesTheUsersFilesThatAreNamedLikeItsOwn) {
    const ScratchFolder folder;
    Document document = bare_map();
    document.save(folder / "a.toml");
    const fs::path heights = fs::directory_iterator(folder / "a.files")->path();
    fs::create_directory(folder / "a.toml.drafts");
    const fs::path mine[] = {fs::path(heights) += ".bak",
                             fs::path(heights).replace_extension(".xcf"),
                             folder / "a.files/old-0123456789abcdef.exr",
                             folder / "a.toml.draft2",
                             folder / "a.toml.draft.old.part",
                             folder / "a.toml.drafts/first.txt"};
    for (const fs::path& file : mine) write_text(file, "mine");
    document.raise({{50, 50}, 30}, 1);
    document.save(folder / "a.toml");
    for (const fs::path& file : mine) EXPECT_TRUE(fs::exists(file)) << file;
    EXPECT_FALSE(fs::exists(heights));
}

TEST(SceneFile, OpensWithoutThePicturesThatItWasMadeFrom) {
    const ScratchFolder folder;
    Document document = bare_map();
    const fs::path picture = write_picture(folder / "rock.png");
    document.add_layer({{.file = picture}});
    document.add_item({.kind = Item::Kind::Decal, .asset = {.file = picture}});
    document.save(folder / "a.toml");
    const std::string bytes = read_text(picture);
    fs::remove(picture);
    EXPECT_EQ(read_text(Document(folder / "a.toml").layer(0).texture.file), bytes);
}

TEST(SceneFile, ListsWhatItsModelsReferToAmongItsFiles) {
    const ScratchFolder folder;
    write_text(folder / "hut.obj", "mtllib hut.mtl\nusemtl wall\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    write_text(folder / "hut.mtl", "newmtl wall\nmap_Kd wall.png\n");
    const auto companions = testing::IsSupersetOf({folder / "hut.mtl", write_picture(folder / "wall.png")});
    Document document = bare_map();
    document.add_item({.asset = {.file = folder / "hut.obj"}});
    document.save(folder / "a.toml");
    EXPECT_THAT(document.files(), testing::AllOf(companions, testing::Contains(folder / "hut.obj")));
    std::vector<fs::path> of_the_model;
    open_stage(folder / "hut.obj", {}, of_the_model);
    EXPECT_THAT(of_the_model, companions);
}

TEST(SceneFile, GivesNamelessMarkersNamesThatNoOtherHas) {
    const ScratchFolder folder;
    bare_map().save(folder / "a.toml");
    std::string text = read_text(folder / "a.toml");
    const std::string none = "starts = []";
    text.replace(text.find(none), none.size(),
                 "starts = [{at = [1, 1]}, {at = [2, 2]}, {at = [3, 3], name = 'ARMY_1'}]");
    write_text(folder / "a.toml", text);
    const Document document(folder / "a.toml");
    std::vector<std::string> names;
    for (const ItemId id : document.placed_items()) names.push_back(document.item(id)->asset.name);
    EXPECT_THAT(names, ElementsAre("ARMY_2", "ARMY_3", "ARMY_1"));
}

/// A limit on the size of files cuts a save short at any byte: by killing the process, or as a full disk does.
TEST(SceneFile, SurvivesASaveThatIsKilledOrRunsOutOfSpace) {
    const ScratchFolder folder;
    Document document = bare_map();
    document.save(folder / "a.toml");
    const formats::FileSet before = read_folder(folder.path());
    document.raise({{50, 50}, 30}, 1);
    for (int i = 0; i < 400; ++i) document.add_item({.kind = Item::Kind::Lamp, .point = {double(i), 0}});

    const auto save_within = [&](rlim_t most_bytes, bool is_killed) {
        const pid_t child = fork();
        if (child == 0) {
            std::signal(SIGXFSZ, is_killed ? +[](int) { kill(getpid(), SIGKILL); } : SIG_IGN);
            const rlimit limit{most_bytes, most_bytes};
            setrlimit(RLIMIT_FSIZE, &limit);
            try {
                document.save(folder / "a.toml");
            } catch (const Error&) {
                _exit(document.is_modified() ? 1 : 2);
            }
            _exit(0);
        }
        int status = 0;
        waitpid(child, &status, 0);
        return WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
    };

    // The first limit falls within the heights, and the second within the TOML file.
    for (const rlim_t most_bytes : {200, 30'000}) {
        EXPECT_EQ(save_within(most_bytes, false), 1);
        EXPECT_TRUE(read_folder(folder.path()) == before);
    }
    for (const rlim_t most_bytes : {200, 30'000}) {
        EXPECT_EQ(save_within(most_bytes, true), -SIGKILL);
        const Document survivor(folder / "a.toml");
        EXPECT_EQ(survivor.ground_height({52, 52}), 20);
        EXPECT_TRUE(survivor.placed_items().empty());
    }
    document.save(folder / "a.toml");
    EXPECT_EQ(Document(folder / "a.toml").placed_items().size(), 400);
    EXPECT_EQ(read_folder(folder.path()).size(), 2);
}

} // namespace
} // namespace hg::test
