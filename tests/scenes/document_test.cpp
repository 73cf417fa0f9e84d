#include "scenes/support.h"

#include "api/state.h"
#include "formats/images/images.h"
#include "support/probes.h"

#include <algorithm>
#include <cmath>

namespace hg::test {
namespace {

namespace fs = std::filesystem;
using enum Item::Kind;
using testing::ElementsAre;

constexpr double identical = INFINITY;

template <typename T> std::vector<T> copy_of(const GridPatch<T>& grid) {
    return {grid.values.begin(), grid.values.end()};
}

TEST(Document, ShowsGroundCoverThatMakesWayForRoadsAndPaint) {
    Document document = small_map();
    const std::unique_ptr<Stage> stage = document.make_stage();
    Scene scene = stage->create_scene(renderer());
    const auto count_near = [&](MapPoint point) {
        Shot shot{Camera::orbit({128, 20, 128}, 40, 0, 0.5f)};
        stage->prepare(scene, shot);
        return scene.find_props(point, 10).size();
    };
    const size_t on_the_way = count_near({128, 128}), aside = count_near({128, 160});
    EXPECT_GT(on_the_way, 20u);
    document.add_item({.kind = Item::Kind::Road, .point = {100, 128}, .onward = {{160, 128}}, .size_m = {22, 1}});
    EXPECT_EQ(count_near({128, 128}), 0u);
    EXPECT_EQ(count_near({128, 160}), aside);
    document.undo();
    EXPECT_EQ(count_near({128, 128}), on_the_way);
    scene.paint_ground({{128, 128}, 40}, 1);
    EXPECT_LT(count_near({128, 128}), on_the_way / 4) << "on sand";
}

TEST(Document, AStillDoesNotDependOnWhereTheCameraHasBeen) {
    Document document = small_map();
    const auto draw_after = [&](std::span<const Position> visits) {
        const std::unique_ptr<Stage> stage = document.make_stage();
        Scene scene = stage->create_scene(renderer());
        Shot shot{.time_s = 3, .size = {96, 96}, .settings = Settings::preset(Quality::Low)};
        for (const Position visit : visits) {
            shot.camera = Camera::orbit(visit, 40, 0, 0.4f);
            stage->prepare(scene, shot);
        }
        return renderer().render_still(scene, shot);
    };
    const std::array<Position, 4> visits{{{10, 20, 10}, {900, 20, 900}, {250, 20, 60}, {128, 20, 128}}};
    EXPECT_EQ(differing_share(draw_after(visits), draw_after(std::span(visits).last(1))), 0);
}

TEST(Document, GroundCoverNeedsNoOtherKernelsAndReusesItsSlots) {
    const std::unique_ptr<Stage> stage = small_map().make_stage();
    Scene scene = stage->create_scene(renderer());
    const auto look_from = [&](double distance_m) {
        Shot shot{Camera::orbit({128, 20, 128}, distance_m, 0, 0.5f)};
        stage->prepare(scene, shot);
    };
    const world::World& world = scene.state().world;
    look_from(9000);
    ASSERT_EQ(world.models.size(), 0u);
    const uint32_t flags = world.models.flags_in_use();
    look_from(40);
    EXPECT_GT(world.models.size(), 5u);
    EXPECT_EQ(world.models.flags_in_use(), flags);

    const size_t slots = world.props.limit().used;
    look_from(9000);
    EXPECT_EQ(world.props.tallest_m(), 0);
    look_from(40);
    EXPECT_EQ(world.props.limit().used, slots);
}

TEST(Document, EachStagesMapKeepsItsOwnBounds) {
    Document document(NewMapDesc{.cells = {8, 8}, .height_m = 20, .layers = {}});
    const Map level = document.make_stage()->map;
    for (const double top_m : {25, 30}) {
        document.raise({{16, 16}, 8}, 5);
        EXPECT_EQ(document.make_stage()->map.bounds().high.y, top_m);
        EXPECT_EQ(level.bounds().high.y, 20);
    }
}

TEST(Document, ReplantsSculptedGroundAsAFreshSceneWould) {
    Document document = small_map();
    const auto census = [](Stage& stage, Scene& scene) {
        Shot shot{Camera::orbit({128, 20, 128}, 90, 0, 0.9f)};
        stage.prepare(scene, shot);
        std::vector<size_t> counts;
        for (int x = 8; x < 256; x += 16) counts.push_back(scene.find_props({double(x), 128}, 12).size());
        return counts;
    };
    std::unique_ptr<Stage> stage = document.make_stage();
    Scene scene = stage->create_scene(renderer());
    const std::vector<size_t> level = census(*stage, scene);
    document.raise({{128, 128}, 40}, 35);
    const std::vector<size_t> sculpted = census(*stage, scene);
    EXPECT_NE(sculpted, level);
    scene = (stage = document.make_stage())->create_scene(renderer());
    EXPECT_EQ(census(*stage, scene), sculpted);
}

TEST(Document, ShowsEditsUndoAndRedoAsAFreshSceneWould) {
    const ScratchFolder folder;
    Document document = small_map();
    std::unique_ptr<Stage> stage = document.make_stage();
    Scene scene = stage->create_scene(renderer());
    const auto live = [&] {
        if (document.outdates_stage()) scene = (stage = document.make_stage())->create_scene(renderer());
        return draw(*stage, scene);
    };
    const Picture blank = live();
    const int steps = edit_everything(document, write_picture(folder / "stripes.png"));
    const Picture edited = live();
    EXPECT_LT(psnr(edited, blank), 25);

    // The last two steps need a new scene; the rest reach the one that is shown.
    for (int step = 0; step < 2; ++step) document.undo();
    const Picture before_layer = live();
    for (int step = 2; step < steps; ++step) document.undo();
    EXPECT_FALSE(document.outdates_stage());
    EXPECT_FALSE(document.is_modified());
    EXPECT_FALSE(document.undo_name());
    EXPECT_EQ(psnr(live(), blank), identical);

    for (int step = 2; step < steps; ++step) {
        document.redo();
        stage->advance(scene, 0);
    }
    EXPECT_EQ(psnr(live(), before_layer), identical);
    for (int step = 0; step < 2; ++step) document.redo();
    EXPECT_EQ(psnr(live(), edited), identical);

    document.save(folder / "all.toml");
    EXPECT_EQ(psnr(draw(Document(folder / "all.toml")), edited), identical);
}

TEST(ExactEdits, RefusePatchesThatDoNotFit) {
    Scene scene = renderer().create_scene(flat_map());
    const std::vector<float> heights_m{1, 2, 3, NAN};
    const std::vector<uint8_t> weights{9};
    EXPECT_THAT([&] { scene.set_ground_heights({-1, 0, {1, 1}, {heights_m.data(), 1}}); }, throws_error("not part of"));
    EXPECT_THAT([&] { scene.set_ground_heights({0, 0, {1, 1}, heights_m}); }, throws_error("cannot have 4"));
    EXPECT_THAT([&] { scene.set_ground_heights({0, 0, {2, 2}, heights_m}); }, throws_error("finite"));
    EXPECT_THAT([&] { scene.set_ground_weights(0, {0, 0, {1, 1}, weights}); }, throws_error("0x0"));
    EXPECT_EQ(scene.ground_height({0, 0}), 0);
}

TEST(Document, CountsAsModifiedByItsContents) {
    const ScratchFolder folder;
    Document document = small_map();
    document.raise({{50, 50}, 20}, 1);
    document.save(folder / "a.toml");
    EXPECT_FALSE(document.is_modified());

    document.raise({{50, 50}, 20}, 1);
    EXPECT_TRUE(document.is_modified());
    document.undo();
    EXPECT_FALSE(document.is_modified());
    document.undo();
    document.raise({{90, 50}, 20}, 1);
    EXPECT_TRUE(document.is_modified());
    EXPECT_FALSE(document.redo_name());

    document.save(folder / "a.toml");
    document.set_properties({.name = document.properties().name, .hour = 7});
    EXPECT_TRUE(document.is_modified());
    EXPECT_FALSE(document.is_map_modified());
}

TEST(Document, RefusesBadEditsAndChangesNothing) {
    Document document(NewMapDesc{.cells = {8, 4}, .layers = {}});
    EXPECT_THAT([&] { document.raise({{NAN, 0}, 5}, 1); }, throws_error("brush"));
    EXPECT_THAT([&] { document.paint({{0, 0}, 5}, 0, 1); }, throws_error("no layer 0"));
    EXPECT_THAT([&] { document.add_layer({{"grsas"}}); }, throws_error("grsas", "grass"));
    EXPECT_THAT([&] { document.add_layer({{.file = "absent.png"}}); }, throws_error("absent.png"));
    EXPECT_THAT([&] { document.add_item({.asset = {"oak"}}); }, throws_error("oak", "pine"));
    EXPECT_THAT([&] { document.add_item({.kind = Road, .onward = {{}}}); }, throws_error("two different points"));
    EXPECT_THAT([&] { document.remove_item(7); }, throws_error("no item"));
    EXPECT_THAT([&] { document.set_properties({.hour = 25}); }, throws_error("hour"));
    EXPECT_THAT([&] { document.set_properties({.tour = {{2}, {2}}}); }, throws_error("must rise"));
    EXPECT_THAT([&] { document.set_symmetry(Symmetry::QuarterTurn); }, throws_error("square"));
    EXPECT_FALSE(document.is_modified());
}

TEST(Document, DragsTwinsAlongAndLeavesStrangers) {
    Document document(NewMapDesc{.cells = {64, 64}, .layers = {}});
    const ItemId lone = document.add_item({.kind = Resource, .point = {40, 20}}),
                 stranger = document.add_item({.kind = Resource, .point = {216, 60}});
    document.set_symmetry(Symmetry::EastWest);
    const ItemId paired = document.add_item({.kind = Resource, .point = {40, 28}});
    for (const ItemId id : {lone, paired}) {
        document.start_step("Move");
        for (Item item = *document.item(id); item.point.z < 100;) {
            item.point.z += 4;
            document.change_item(id, item);
        }
    }
    EXPECT_EQ(document.item(stranger)->point.z, 60);
    EXPECT_EQ(document.item(lone)->point.z, 100);
    EXPECT_THAT(document.find_items({216, 100}, 1), ElementsAre(paired + 1));
}

TEST(Document, KeepsEverySymmetryAlsoAcrossItsAxis) {
    using Image = std::function<ivec2(int, int)>;
    const Image across = [](int x, int y) { return ivec2(32 - x, y); },
                down = [](int x, int y) { return ivec2(x, 32 - y); };
    const std::tuple<Symmetry, Image, size_t> cases[] = {
        {Symmetry::EastWest, across, 2},
        {Symmetry::NorthSouth, down, 2},
        {Symmetry::BothAxes, down, 4},
        {Symmetry::Diagonal, [](int x, int y) { return ivec2(y, x); }, 2},
        {Symmetry::HalfTurn, [](int x, int y) { return ivec2(32 - x, 32 - y); }, 2},
        {Symmetry::QuarterTurn, [](int x, int y) { return ivec2(32 - y, x); }, 4},
    };
    for (const auto& [symmetry, image, count] : cases) {
        Document document(NewMapDesc{.cells = {32, 32}, .cell_m = 1, .layers = {}});
        document.set_symmetry(symmetry);
        document.raise({{14.25, 12.5}, 9}, 5);
        document.smooth({{10.25, 12.5}, 9}, 1);
        const std::span<const float> heights = document.heights_m().values;
        EXPECT_GT(std::ranges::max(heights), 23);
        EXPECT_LE(std::ranges::max(heights), 25);
        for (int i = 0; i < 33 * 33; ++i) {
            const ivec2 other = image(i % 33, i / 33);
            ASSERT_NEAR(heights[size_t(i)], heights[size_t(other.y * 33 + other.x)], 1e-5) << int(symmetry);
        }

        const ItemId start = document.add_item({.kind = Start, .point = {3, 7}});
        ASSERT_EQ(document.placed_items().size(), count);
        EXPECT_EQ(document.item(start + 1)->asset.name, "ARMY_2");
        document.change_item(start, {.kind = Start, .asset = {"ARMY_1"}, .point = {4, 9}});
        EXPECT_EQ(document.find_items({double(image(4, 9).x), double(image(4, 9).y)}, 0.01f).size(), 1);
        document.remove_item(start);
        EXPECT_TRUE(document.placed_items().empty());
    }
}

TEST(Document, FliesItsTourThroughEachStopWithoutOvershooting) {
    Document document(NewMapDesc{.cells = {8, 8}, .layers = {}});
    document.set_properties(
        {.tour = {{0, {.eye = {0, 500, 0}}}, {1, {.eye = {10, 30, 0}}}, {5, {.eye = {90, 30, 0}}}}});
    const std::unique_ptr<Stage> stage = document.make_stage();
    const auto eye = [&](double time_s) { return stage->camera("tour", {16, 9}, time_s).eye; };
    EXPECT_EQ(stage->tour_s, 5);
    EXPECT_EQ(eye(1).x, 10);
    EXPECT_EQ(eye(9).x, 90);
    EXPECT_NEAR(eye(1.001).x - eye(1).x, eye(1).x - eye(0.999).x, 1e-4);
    for (int step = 0; step < 50; ++step) EXPECT_GE(eye(0.1 * step).y, 30);
}

TEST(Document, ExportsHeightsAndWeightsInSixteenBits) {
    const ScratchFolder folder;
    Document document = small_map();
    document.raise({{100, 60}, 50}, 30);
    document.paint({{60, 100}, 50}, 1, 1);
    EXPECT_THAT(document.export_heights(folder / "h.PNG"), ElementsAre(20, 50));
    document.export_heights(folder / "h.raw");
    EXPECT_THAT([&] { document.export_heights(folder / "h.jpg"); }, throws_error(".png"));

    const content::Grid<uint16_t> png = formats::decode_grey_png(read_file(folder / "h.PNG"), "");
    const Bytes raw = read_file(folder / "h.raw");
    ASSERT_EQ(raw.size(), 2 * 65 * 65);
    for (size_t i = 0; i < png.values.size(); ++i) {
        ASSERT_NEAR(20 + png.values[i] * 30.0 / 65535, document.heights_m().values[i], 3e-4);
        ASSERT_EQ(raw[2 * i] | raw[2 * i + 1] << 8, png.values[i]);
    }

    ASSERT_THAT(document.export_weights(folder / "w.png"), ElementsAre(folder / "w_1_sand.png"));
    const content::Grid<uint16_t> sand = formats::decode_grey_png(read_file(folder / "w_1_sand.png"), "");
    EXPECT_EQ(sand.at(15, 25), 65535);
    EXPECT_EQ(sand.at(40, 5), 0);
    EXPECT_EQ(fs::file_size(document.export_weights(folder / "w.r16").at(0)), 2 * 64 * 64);
}

TEST(Document, KeepsAHeightmapsLayersAndWoodsWithoutTheHeightmap) {
    const ScratchFolder folder;
    Document hills(NewMapDesc{.cells = {64, 64}, .layers = {}});
    hills.raise({{100, 60}, 90}, 30);
    hills.export_heights(folder / "hills.png");

    Document document(folder / "hills.png", {.heightmap = {.cell_m = 6, .height_span_m = 15}});
    const std::vector<ItemId> trees = document.find_items({192, 192}, 400);
    ASSERT_GT(trees.size(), 10);
    document.remove_item(trees[3]);
    document.save(folder / "hills.toml");
    fs::remove(folder / "hills.png");

    const Document reopened(folder / "hills.toml");
    EXPECT_EQ(reopened.info().props, int(trees.size()) - 1);
    EXPECT_FALSE(reopened.item(trees[3]));
    EXPECT_EQ(reopened.item(trees[4])->asset, document.item(trees[4])->asset);
    EXPECT_EQ(copy_of(reopened.heights_m()), copy_of(document.heights_m()));
    EXPECT_EQ(psnr(draw(reopened), draw(document)), identical);
}

} // namespace
} // namespace hg::test
