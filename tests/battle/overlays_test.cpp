// Overlays against their shapes, worked out in double precision.
#include "battle/field.h"
#include "battle/hills.h"

#include <highground/overlays.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace hg::test {
namespace {

constexpr Color red{1, 0, 0}, magenta{1, 0, 1};

struct Marked : Field {
    explicit Marked(const Map& map = flat_map()) : Field(map) {
        shot.overlays = &overlays;
        shot.settings.shadows = false;
    }

    Picture bare() {
        shot.settings.overlays = false;
        Picture picture = still();
        shot.settings.overlays = true;
        return picture;
    }

    Overlays overlays;
};

/// How far grey has turned red or magenta.
double ink_at(const Picture& picture, int x, int y) {
    const std::array<int, 3> color = color_at(picture, x, y);
    return (color[0] - color[1]) / 255.0;
}

double ink_in_row(const Picture& picture, int y, int first, int end) {
    double sum = 0;
    for (int x = first; x < end; ++x) sum += ink_at(picture, x, y);
    return sum;
}

TEST(Rings, MergeIntoTheOutlineOfTheirUnion) {
    Marked field;
    std::mt19937 random(1);
    std::vector<Ring> rings(1500);
    for (size_t i = 0; i < rings.size(); ++i)
        rings[i] = {{double(random() % 2000) / 10 + 28, double(random() % 2000) / 10 + 28},
                    i % 100 == 0 ? 25.0f : 1.7f};
    field.overlays.set_rings(5, rings, {.color = red, .width = 2, .fill = 0});
    const Picture picture = field.still(), bare = field.bare();

    double worst = 0;
    for (int y = 0; y < 256; ++y) {
        for (int x = 0; x < 256; ++x) {
            double edge = 1e9;
            for (const Ring& ring : rings) {
                const double east = x + 0.5 - ring.centre.x, south = y + 0.5 - ring.centre.z;
                edge = std::min(edge, std::sqrt(east * east + south * south) - ring.radius_m);
            }
            const double expected = std::clamp(1.5 - std::abs(edge), 0.0, 1.0);
            worst = std::max(worst, std::abs(ink_at(picture, x, y) - (1 - expected) * ink_at(bare, x, y) - expected));
        }
    }
    EXPECT_LT(worst, 0.05);
}

TEST(Rings, OfTwoKindsCrossAndFollowTheDisplayScale) {
    Marked field;
    field.overlays.set_rings(0, std::array{Ring{{100, 128}, 50}}, {.color = red, .fill = 0});
    field.overlays.set_rings(7, std::array{Ring{{150, 128}, 50}}, {.color = red, .fill = 0});
    const Picture bare = field.bare();
    for (const float scale : {1.0f, 1.5f, 2.0f}) {
        field.overlays.set_scale(scale);
        const Picture picture = field.still();
        for (const int x : {100, 150})
            EXPECT_NEAR(ink_in_row(picture, 128, x - 5, x + 5), 2 * scale + ink_in_row(bare, 128, x - 3, x + 3), 0.25);
    }
}

TEST(Rings, LieOnHillsAndFollowTheirUnit) {
    Marked field(hilly_map());
    field.shot.camera = Camera::orbit({128, 0, 128}, 260, 0.5f, 0.8f);
    const UnitId unit = field.put(field.scout, {100, 0, 128}, 0);
    const Position later{156, 0, 128};
    field.scene.submit_tick(2, {.count = 1, .ids = &unit, .positions = &later});
    field.shot.time_s = 1;
    field.overlays.set_rings(0, std::array{Ring{.radius_m = 50, .unit = unit}}, {.color = red, .width = 3, .fill = 0});

    const Picture picture = field.still();
    for (int step = 0; step < 100; ++step) {
        for (const double radius_m : {44, 50, 56}) {
            const double x = 128 + radius_m * std::cos(step), z = 128 + radius_m * std::sin(step);
            const Vec2 at = field.shot.camera.project({x, hills(x, z), z}, field.shot.size).value_or(Vec2());
            EXPECT_NEAR(ink_at(picture, int(at.x), int(at.y)), radius_m == 50, 0.25) << step << " at " << radius_m;
        }
    }
}

TEST(Rings, LieOnTheSeaAndShowFaintlyThroughWhatStandsOnThem) {
    Marked field(make_map({64, 64}, 4, [](double, double) { return -15; }, 0));
    field.shot.settings.reflections = false;
    field.scene.add_props(std::array{PropDesc{field.tower, {178, 0, 128}}});
    field.overlays.set_rings(0, std::array{Ring{{128, 128}, 50}}, {.color = red, .width = 4, .fill = 0});
    const Picture picture = field.still();
    EXPECT_GT(ink_at(picture, 78, 128), 0.95);
    EXPECT_NEAR(ink_at(picture, 178, 128), 0.4, 0.1);
}

TEST(Selection, MarksLieAroundUnitsAndGoWithThem) {
    Marked field;
    const UnitId unit = field.put(field.tower, {100, 0, 100}, 0);
    field.overlays.set_selection({&unit, 1}, red);
    const Picture picture = field.still();
    EXPECT_GT(ink_in_row(picture, 100, 106, 112), 1.5);
    EXPECT_EQ(color_at(picture, 104, 104), color_at(field.bare(), 104, 104));

    field.scene.remove_units({&unit, 1});
    EXPECT_EQ(differing_pixels(field.still(), field.bare()), 0);
    ASSERT_EQ(field.put(field.tower, {100, 0, 100}, 0).index, unit.index);
    EXPECT_EQ(differing_pixels(field.still(), field.bare()), 0) << "the mark passed to the slot's next unit";
}

TEST(Selection, MarksLieOutsideTheIconsOfLeaders) {
    Marked field;
    field.shot.settings.icon_px = 6;
    field.scene.set_symbols(field.scout, {IconShape::Circle, 254});
    const UnitId unit = field.put(field.scout, {100, 0, 100}, 0);
    field.overlays.set_selection({&unit, 1}, red);

    // The icon is 18 px wide.
    EXPECT_GT(ink_in_row(field.still(), 100, 109, 116) - ink_in_row(field.bare(), 100, 109, 116), 1.5);
}

TEST(Paths, RunFromAUnitThroughWaypoints) {
    Marked field;
    Path path{
        .from = field.put(field.scout, {20.5, 0, 50.5}, 0), .points = {{200.5, 50.5}, {200.5, 200.5}}, .color = red};
    field.overlays.set_paths({&path, 1});
    const Picture solid = field.still();
    EXPECT_GT(ink_in_row(solid, 50, 30, 190), 159);
    EXPECT_NEAR(ink_in_row(solid, 150, 197, 204), 2, 0.25);
    EXPECT_LT(ink_at(solid, 206, 200), 0.1);

    path.dashed = path.waypoints = true;
    field.overlays.set_paths({&path, 1});
    const Picture dashed = field.still();
    EXPECT_NEAR(ink_in_row(dashed, 50, 30, 190) / 160, 0.62, 0.05);
    EXPECT_GT(ink_at(dashed, 206, 200), 0.9);
    field.shot.time_s = 1.0 / 6; // A quarter of a dash of 16 m.
    const Picture later = field.still();
    for (int x = 40; x < 60; ++x) EXPECT_NEAR(ink_at(later, x + 4, 50), ink_at(dashed, x, 50), 0.05);
}

TEST(Outlines, SurroundWhatShowsInBothShadingModes) {
    Marked field;
    const UnitId unit = field.put(field.tower, {100, 0, 100}, 0);
    const std::vector<PropId> props =
        field.scene.add_props(std::array{PropDesc{field.tower, {160, 0, 100}}, PropDesc{field.tower, {166, 10, 100}}});
    field.overlays.set_outlines(std::array{Outline{unit, {}, red}, Outline{{}, props[0], magenta}});
    for (const Shading shading : {Shading::Automatic, Shading::Forward}) {
        field.shot.settings.shading = shading;
        const Picture picture = field.still();
        for (const int x : {92, 93, 106, 107}) EXPECT_EQ(color_at(picture, x, 100), (std::array{255, 0, 0})) << x;
        for (const int x : {152, 153, 160, 161}) EXPECT_EQ(color_at(picture, x, 100), (std::array{255, 0, 255})) << x;
        for (const int x : {91, 94, 100, 108, 166, 167}) EXPECT_LT(ink_at(picture, x, 100), 0.2) << x;
    }
}

TEST(Silhouettes, ShowOnlyTheHiddenPartsOfTheChosenUnits) {
    Marked field;
    field.shot.settings.icon_px = 6;
    field.scene.add_props(std::array{PropDesc{field.tower, {100, 0, 100}}});
    field.put(field.tank, {106, 0, 100}, 1);
    field.put(field.tank, {97, 0, 97}, 0);
    field.put(field.tank, {50, -20, 50}, 1);
    field.put(field.scene.add_model(make_box({4, 4, 4})), {97, 0, 103}, 1);
    field.overlays.set_silhouettes({&field.tank, 1}, 0b10);
    const Picture picture = field.still();
    EXPECT_EQ(differing_pixels(picture, field.bare()), 2 * 4);
    EXPECT_GT(ink_at(picture, 105, 100), 0.3);
}

TEST(Ghosts, AreGreenOrRedAndCastNoShadow) {
    Marked field;
    field.shot.settings.shadows = true;
    field.overlays.set_ghosts(
        std::array{Ghost{field.tower, {100, 0, 100}}, Ghost{field.tower, {160, 0, 100}, {}, 2, true}});
    const Picture picture = field.still();
    EXPECT_EQ(differing_pixels(picture, field.bare()), 12 * 12 + 24 * 24);
    EXPECT_LT(ink_at(picture, 96, 100), -0.2);
    EXPECT_GT(ink_at(picture, 170, 110), 0.2);
}

TEST(Grids, ValuesTakeTheirRampsColours) {
    Marked field;
    const std::array values{10.0f, 30.0f, NAN, 99.0f};
    ValueLayer layer{{{20, 40}, 50, {2, 2}}, values, 10, 30, {{0, 0, 0}, red}, 1};
    field.overlays.set_values(layer);
    const Picture picture = field.still();
    for (int x = 45; x < 95; ++x) EXPECT_NEAR(ink_at(picture, x, 60), (x + 0.5 - 45) / 50, 0.01);
    EXPECT_EQ(differing_pixels(picture, field.bare()), 3 * 50 * 50);

    layer.smooth = false;
    field.overlays.set_values(layer);
    EXPECT_NEAR(ink_in_row(field.still(), 60, 20, 72), 2, 0.05);
}

TEST(Grids, NeighbouringTerritoriesEachHaveABorder) {
    Marked field;
    std::vector<uint8_t> owners(size_t(12) * 12);
    for (size_t i = 0; i < owners.size(); ++i) owners[i] = i % 12 < 5 ? 1 : i % 12 < 9 ? 0 : Territories::nobody;
    field.overlays.set_territories(Territories{{{0, 0}, 20, {12, 12}}, owners, 3, 0});
    const Picture picture = field.still(), bare = field.bare();
    EXPECT_GT(ink_at(picture, 98, 128), 0.8);
    for (const int x : {101, 178}) EXPECT_GT(color_at(picture, x, 128)[2] - color_at(picture, x, 128)[0], 200) << x;
    for (const int x : {50, 90, 140, 182, 230}) EXPECT_EQ(color_at(picture, x, 128), color_at(bare, x, 128)) << x;
}

TEST(Grids, ThePlacementGridShowsLinesAndBlockedCells) {
    Marked field;
    std::vector<uint8_t> blocked(100);
    blocked[4 * 10 + 5] = 1;
    field.overlays.set_placement_grid(PlacementGrid{{{20.5, 20.5}, 20, {10, 10}}, blocked});
    const Picture picture = field.still(), bare = field.bare();
    EXPECT_GT(ink_at(picture, 130, 110), 0.3);
    EXPECT_EQ(color_at(picture, 110, 130), color_at(bare, 110, 130));
    EXPECT_GT(color_at(picture, 100, 130)[2], color_at(bare, 100, 130)[2] + 10);
    EXPECT_EQ(color_at(picture, 40, 30), color_at(bare, 40, 30));
}

TEST(Overlays, CostNothingWhenEmptyAndUploadNothingWhileUnchanged) {
    Marked field;
    for (int still = 0; still < 2; ++still) field.bare(); // The first fills the scene's caches.
    const uint32_t bare_dispatches = field.stats.dispatches;
    field.still();
    EXPECT_EQ(field.stats.dispatches, bare_dispatches);

    field.overlays.set_rings(0, std::vector(1000, Ring{{50, 50}, 9}));
    View view = renderer().create_view();
    for (int frame = 0; frame < 3; ++frame) view.render(field.scene, field.shot);
    view.wait();
    EXPECT_LT(view.stats().uploaded_bytes, 1000 * sizeof(Ring)) << "the rings were sent again";
}

TEST(Overlays, TheTilesOfALargeStillAgreeWithAView) {
    Marked field;
    field.shot.size = {2100, 64};
    field.shot.camera = Camera::top({{0, -20, 124}, {256, 60, 132}});
    const UnitId unit = field.put(field.tank, {125.9, 0, 128}, 0);
    field.overlays.set_outlines(std::array{Outline{unit, {}, red}});
    field.overlays.set_selection({&unit, 1});
    View view = renderer().create_view();
    for (int frame = 0; frame < 3; ++frame) view.render(field.scene, field.shot);
    const Picture tiled = field.still();
    EXPECT_GT(ink_at(tiled, 1050, 32), 0.7);
    EXPECT_GT(psnr(tiled, view.read_picture()), 60);
}

TEST(Overlays, RefuseBadInputAndKeepWhatTheyHad) {
    Marked field;
    Overlays& overlays = field.overlays;
    overlays.set_rings(0, std::array{Ring{{50, 50}, 9}});
    const Picture before = field.still();
    const std::array<uint8_t, 1> owner{40};
    const std::array<float, 1> value{};
    EXPECT_THROW(overlays.set_scale(0), Error);
    EXPECT_THROW(overlays.set_rings(ring_kinds, {}), Error);
    EXPECT_THROW(overlays.set_rings(0, std::array{Ring{{50, 50}, NAN}}, {.color = red}), Error);
    EXPECT_THROW(overlays.set_paths(std::array{Path{.points = {{0, 0}, {NAN, 0}}}}), Error);
    EXPECT_THROW(overlays.set_outlines(std::vector<Outline>(max_outlines + 1)), Error);
    EXPECT_THROW(overlays.set_ghosts(std::array{Ghost{.model = field.tank, .scale = -1}}), Error);
    EXPECT_THROW(overlays.set_placement_grid(PlacementGrid{{{}, 1, {2, 2}}, owner}), Error);
    EXPECT_THROW(overlays.set_territories(Territories{{{}, 1, {1, 1}}, owner}), Error);
    EXPECT_THROW(overlays.set_values(ValueLayer{{{}, 0, {1, 1}}, value}), Error);
    EXPECT_THROW(overlays.set_values(ValueLayer{{{}, 1, {1, 1}}, value, 3, 3}), Error);
    EXPECT_EQ(differing_pixels(field.still(), before), 0);

    overlays.set_ghosts(std::array{Ghost{}});
    EXPECT_THROW(field.still(), Error);
}

} // namespace
} // namespace hg::test
