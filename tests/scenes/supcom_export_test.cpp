#include "scenes/support.h"

#include "core/text.h"
#include "formats/images/images.h"
#include "formats/lua/literal_parser.h"
#include "formats/map_copy.h"
#include "formats/supcom/scmap_pictures.h"

namespace hg::test {
namespace {

namespace fs = std::filesystem;
using formats::FileSet, formats::Scmap;
using testing::Contains, testing::ElementsAre, testing::HasSubstr, testing::Not;
using enum Item::Kind;

class SupcomExport : public testing::Test {
protected:
    FileSet exported(const std::string& name = "twin_hills.v0002") {
        report = document.export_supcom(folder / "out" / name, grey_preview);
        report.write();
        return read_folder(folder / "out" / name);
    }

    std::vector<std::string> changed(const FileSet& files) const {
        std::vector<std::string> names;
        for (const auto& [name, bytes] : files)
            if (!original.contains(name) || original.at(name) != bytes) names.push_back(name);
        return names;
    }

    static Scmap scmap(const FileSet& files) { return formats::parse_scmap(files.at("Twin.scmap"), ""); }
    static std::string text(const Bytes& bytes) { return std::string(as_text(bytes)); }

    const ScratchFolder folder;
    const fs::path source = write_supcom_map(folder.path());
    const FileSet original = read_folder(source);
    Document document{source};
    MapExport report;
};

TEST_F(SupcomExport, KeepsEveryByteThroughASceneAndThroughUndo) {
    EXPECT_EQ(document.supcom_folder_name(), "twin_hills.v0002");
    for (int step = edit_everything(document, write_picture(folder / "a.png")); step > 0; --step) document.undo();
    document.save(folder / "a.toml");
    fs::remove_all(source);
    document = Document(folder / "a.toml");
    EXPECT_TRUE(exported() == original);
    EXPECT_TRUE(report.notes.empty() && report.losses.empty());
}

TEST_F(SupcomExport, TakesNoOtherMapAlong) {
    document.export_supcom(source / "twin_hills.v0002", grey_preview).write();
    document = Document(source / "Twin.scmap");
    EXPECT_TRUE(exported() == original);

    fs::rename(source, folder / "twins");
    write_text(folder / "twins/Other.scmap", "another map");
    EXPECT_EQ(formats::copy_map(folder / "twins/Twin.scmap").find("Other.scmap"), "");
}

TEST_F(SupcomExport, ListsMarkersThatShareANameAsALoss) {
    write_text(folder / "a.toml", "version = 1\nmap.file = 'twin_hills.v0002'\n"
                                  "resources = [{at = [90, 90], name = 'Ore'}, {at = [190, 90], name = 'Ore'}]");
    document = Document(folder / "a.toml");
    exported();
    EXPECT_THAT(report.losses, Contains(HasSubstr("2 markers that are named \"Ore\"")));
}

TEST_F(SupcomExport, RegeneratesWhatSculptingOutdatesAndNothingElse) {
    document.raise({{16 * 20, 48 * 20}, 120}, 60);
    const FileSet files = exported();
    EXPECT_THAT(changed(files), ElementsAre("Twin.scmap", "Twin_save.lua"));

    std::string save = text(original.at("Twin_save.lua"));
    EXPECT_EQ(text(files.at("Twin_save.lua")), save.replace(save.find("20.25"), 5, "23.25"));

    const Scmap before = scmap(original);
    Scmap after = scmap(files);
    EXPECT_EQ(after.heights.at(16, 48), 128 * 23);
    EXPECT_EQ(after.props[0].position.y, 23.125f);
    EXPECT_NE(after.preview_dds, before.preview_dds);
    const content::Image normals = formats::decode_image(after.normal_maps_dds.at(0), "");
    EXPECT_GT(normals.at(19, 48).a, 170);
    EXPECT_LT(normals.at(16, 44).g, 85);

    after.heights = before.heights;
    after.props[0] = before.props[0];
    after.preview_dds = before.preview_dds;
    after.normal_maps_dds = before.normal_maps_dds;
    EXPECT_TRUE(formats::encode_scmap(after) == original.at("Twin.scmap"));
}

TEST_F(SupcomExport, WritesWaterPaintAndRemovalsIntoTheirOwnRecords) {
    document.set_properties({.name = document.properties().name, .water_level_m = 22 * 20});
    document.paint({{600, 600}, 100}, 1, 1);
    document.remove_item(document.find_items({16 * 20, 48 * 20}, 1).at(0));
    document.remove_item(document.find_items({18 * 20, 4 * 20}, 1).at(0));
    const FileSet files = exported();
    EXPECT_THAT(changed(files), ElementsAre("Twin.scmap"));

    const Scmap after = scmap(files);
    EXPECT_EQ(after.water.surface, 22);
    const content::Image water = formats::decode_image(after.water_maps_dds.at(0), "");
    EXPECT_NEAR(water.at(2, 2).g, 255 * 2 / 15.0, 4);
    EXPECT_GT(water.at(20, 15).b, 200);
    EXPECT_EQ(formats::decode_image(after.masks_dds[0], "").at(15, 15), u8vec4(0, 0, 255, 0));
    EXPECT_EQ(after.masks_dds[1], scmap(original).masks_dds[1]);
    ASSERT_EQ(after.props.size(), 1);
    EXPECT_EQ(after.props[0].position.x, 58);
    EXPECT_THAT(after.decal_groups[0].decal_ids, ElementsAre(1, 58));
}

TEST_F(SupcomExport, AMovedPropKeepsItsTiltThroughAScene) {
    Scmap tilted = scmap(original);
    tilted.props[0].axes = glm::mat3_cast(glm::angleAxis(2.0f, glm::normalize(vec3(0.2f, 1, -0.3f))));
    write_file(source / "Twin.scmap", formats::encode_scmap(tilted));
    document = Document(source);
    Item prop = document.item(0).value();
    prop.point.x += 40;
    document.change_item(0, prop);
    document.save(folder / "a.toml");
    document = Document(folder / "a.toml");

    const Scmap::Prop moved = scmap(exported()).props.back();
    EXPECT_EQ(moved.position.x, tilted.props[0].position.x + 2);
    for (int axis = 0; axis < 3; ++axis) EXPECT_LT(glm::distance(moved.axes[axis], tilted.props[0].axes[axis]), 1e-5);
}

TEST_F(SupcomExport, EditsMarkersAndArmiesInPlace) {
    const std::vector<ItemId> markers = document.placed_items();
    document.remove_item(markers.at(2));
    document.change_item(markers[0], {.kind = Start, .asset = {"ARMY_1"}, .point = {110, 130}});
    document.add_item({.kind = Start, .point = {1000, 210}});
    document.add_item({.kind = Resource, .asset = {"Hydrocarbon 01"}, .point = {300, 310}});
    document.set_properties({.name = "O'Neil \\ Hills", .water_level_m = document.properties().water_level_m});
    const FileSet files = exported();
    EXPECT_THAT(changed(files), ElementsAre("Twin_save.lua", "Twin_scenario.lua"));
    EXPECT_THAT(text(files.at("Twin_save.lua")),
                testing::AllOf(HasSubstr("-- the only one\n        ['Path 7']"), Not(HasSubstr("Mass"))));

    const Map map = load_map(folder / "out/twin_hills.v0002");
    EXPECT_EQ(map.info().name, "O'Neil \\ Hills");
    EXPECT_THAT(map.info().start_positions,
                ElementsAre(ElementsAre(5.5, 6.5), ElementsAre(53.5, 53.5), ElementsAre(50, 10.5)));
    EXPECT_EQ(map.markers().back().name, "Hydrocarbon 01");
    EXPECT_TRUE(formats::parse_lua_literals(files.at("Twin_save.lua"), "")["Scenario"]["Armies"]["ARMY_3"].is_table());
}

TEST_F(SupcomExport, FollowsANewFolderNameAndWarnsBeforeReplacing) {
    const FileSet files = exported("twin_hills.v0003");
    EXPECT_EQ(scmap(files).strata[0].albedo, "/maps/twin_hills.v0003/env/ground.dds");
    EXPECT_THAT(text(files.at("Twin_scenario.lua")), Not(HasSubstr("v0002")));

    document.raise({{100, 100}, 50}, 1e5f);
    const MapExport second = document.export_supcom(folder / "out/twin_hills.v0003/", grey_preview);
    EXPECT_THAT(second.notes, Contains(HasSubstr("Twin.scmap will be replaced")));
    EXPECT_THAT(second.losses, Contains(HasSubstr("cut off")));
    EXPECT_TRUE(read_folder(folder / "out/twin_hills.v0003") == files);
    EXPECT_THAT([&] { document.export_supcom(folder / "it's", grey_preview); }, throws_error("quotes"));
}

TEST_F(SupcomExport, TakesAnyMapAndListsWhatIsLost) {
    document = Document(NewMapDesc{.name = "Été", .cells = {100, 40}, .height_m = -5, .layers = {"grass", "sand"}});
    document.raise({{200, 80}, 70}, 40);
    edit_everything(document, write_picture(folder / "a.png"));
    document.add_item({.asset = {"cactus"}, .point = {9, 9}});
    document.add_item({.kind = Start, .asset = {"team 0"}, .point = {200, 100}});
    const FileSet files = exported("mine");
    EXPECT_THAT(text(files.at("mine_scenario.lua")), HasSubstr("{'ARMY_1', 'ARMY_2'}"));
    EXPECT_THAT(text(files.at("mine_save.lua")), HasSubstr("RECTANGLE( 0, 0, 128, 51 )"));
    for (const char* lost : {"lamps", "effects", "cactus", "time of day", "cameras", "sizes of 1 props"})
        EXPECT_THAT(report.losses, Contains(HasSubstr(lost)));
    for (const char* name : {"mine.scmap", "mine_scenario.lua", "mine_save.lua", "mine_script.lua"})
        EXPECT_TRUE(files.contains(name));

    const Map map = load_map(folder / "out/mine");
    constexpr double scale = 20 / (400.0 / 128);
    EXPECT_EQ(map.info().name, "Été");
    EXPECT_THAT(*map.info().cells, ElementsAre(128, 64));
    EXPECT_THAT(map.info().start_positions, ElementsAre(ElementsAre(32, 32), ElementsAre(64, 32)));
    EXPECT_EQ(map.info().layers, 3);
    EXPECT_THAT(map.info().missing_assets, Not(Contains(HasSubstr("/maps/"))));
    EXPECT_NEAR(map.ground_height({200 * scale, 80 * scale}) - map.ground_height({0, 0}),
                scale * (document.ground_height({200, 80}) - document.ground_height({0, 0})), 1);
}

std::vector<fs::path> sample_maps() {
    std::vector<fs::path> maps;
    for (const fs::directory_entry& entry : fs::directory_iterator(sample("supcom/maps"))) maps.push_back(entry);
    return maps;
}

TEST(SupcomSamples, SurviveASceneAndAnExportUnchanged) {
    SKIP_WITHOUT_SAMPLES();
    ASSERT_GE(sample_maps().size(), 9);
    for (const fs::path& path : sample_maps()) {
        SCOPED_TRACE(path.string());
        const ScratchFolder folder;
        Document(path).save(folder / "a.toml");
        const Document document(folder / "a.toml");
        document.export_supcom(folder / document.supcom_folder_name(), nullptr).write();

        // The samples lack their scripts.
        FileSet files = read_folder(folder / document.supcom_folder_name());
        const FileSet wanted = fs::is_directory(path) ? read_folder(path) : formats::copy_map(path).files;
        std::erase_if(files, [&](const auto& file) {
            return !wanted.contains(file.first) && lower_case(file.first).ends_with("_script.lua");
        });
        EXPECT_TRUE(files == wanted);
    }
}

/// The game's own editors made the samples' pictures.
TEST(SupcomSamples, HaveNormalAndWaterMapsLikeOurs) {
    SKIP_WITHOUT_SAMPLES();
    for (const fs::path& path : sample_maps()) {
        const formats::MapCopy copy = formats::copy_map(path);
        const Scmap map = formats::parse_scmap(copy.files.at(copy.map_file), "");
        const auto mean_error = [](const Bytes& ours, const Bytes& theirs) {
            const content::Image a = formats::decode_image(ours, ""), b = formats::decode_image(theirs, "");
            glm::dvec4 sum(0);
            for (size_t i = 0; a.size == b.size && i < a.values.size(); ++i)
                sum += glm::abs(ivec4(a.values[i]) - ivec4(b.values[i]));
            return a.size == b.size ? sum / double(a.values.size()) : glm::dvec4(255);
        };
        const glm::dvec4 normal = mean_error(formats::make_normal_map(map), map.normal_maps_dds.at(0));
        const glm::dvec4 water = mean_error(formats::make_water_map(map), map.water_maps_dds.at(0));
        EXPECT_LT(std::max(normal.g, normal.a), 4) << path;
        if (map.has_water) {
            EXPECT_LT(std::max({water.r, water.g, water.b, water.a}), 8) << path;
        }
    }
}

} // namespace
} // namespace hg::test
