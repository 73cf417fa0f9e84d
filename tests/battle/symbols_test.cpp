#include "battle/field.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace hg::test {
namespace {

constexpr std::array blue{0, 0, 255}, red{255, 0, 0};

int icon_pixels(Field& field) {
    return int(std::ranges::count(field.still(Layer::Class).values, float(SurfaceClass::Icon)));
}

TEST(Icons, HaveTheirShapeColourAndClass) {
    Field field;
    field.shot.settings.icon_px = 40;
    field.put(field.tank, {100.3, 0, 80.2}, 1);
    EXPECT_EQ(icon_pixels(field), 0);

    const std::array<std::pair<IconShape, double>, 7> areas{{{IconShape::Circle, std::numbers::pi * 17 * 17},
                                                             {IconShape::Diamond, 2 * 20 * 20},
                                                             {IconShape::Triangle, 34 * 34 / std::sqrt(3)},
                                                             {IconShape::Wedge, 34 * 34 / std::sqrt(3)},
                                                             {IconShape::Hexagon, 2 * std::sqrt(3) * 17 * 17},
                                                             {IconShape::Cross, 2 * 36 * 16 - 16 * 16},
                                                             {IconShape::Square, 28 * 28}}};
    for (const auto& [shape, area] : areas) {
        field.scene.set_symbols(field.tank, {.icon = shape});
        EXPECT_NEAR(icon_pixels(field), area, 0.06 * area) << int(shape);
    }
    const Picture with = field.still();
    EXPECT_EQ(color_at(with, 100, 80), red);
    EXPECT_LT(color_at(with, 86, 80)[0], 20) << "the outline";
    field.shot.settings.icons = false;
    EXPECT_EQ(differing_pixels(with, field.still()), 28 * 28) << "crisp edges";
}

TEST(Icons, LieInOrderOfPriorityWhateverTheirUnitsOrder) {
    for (const double apart_m : {0.0, 4.0}) {
        Field field;
        field.put(field.tank, {100, 0, 100}, 1);
        field.put(field.scout, {100 + apart_m, 0, 100}, 0);
        field.scene.set_symbols(field.scout, {IconShape::Square, 5});
        field.scene.set_symbols(field.tank, {IconShape::Square, 6});
        EXPECT_EQ(color_at(field.still(), 101, 100), red);
        field.scene.set_symbols(field.tank, {IconShape::Square, 4});
        EXPECT_EQ(color_at(field.still(), 101, 100), blue);
    }
}

TEST(Icons, FadeInAsTheUnitShrinks) {
    Field field;
    field.put(field.scout, {128, 0, 128}, 1);
    field.scene.set_symbols(field.scout, {.icon = IconShape::Square});
    std::vector<int> redness;
    for (int step = 0; step < 14; ++step) {
        const float side_m = 21.5f * std::pow(1.06f, float(step));
        field.shot.camera.orthographic_size_m = Vec2{side_m, side_m};
        const auto color = color_at(field.still(), 128, 128);
        redness.push_back(color[0] - color[2]);
    }
    EXPECT_LT(redness.front(), 20);
    EXPECT_EQ(redness.back(), 255);
    for (size_t i = 1; i < redness.size(); ++i) EXPECT_NEAR(redness[i] - redness[i - 1], 27, 30);
}

/// The sizes of the separate patches of icons, in pixels.
std::vector<int> icon_patches(Field& field) {
    Picture classes = field.still(Layer::Class);
    const auto take = [&](int at) {
        const bool is_inside = at >= 0 && at < int(classes.values.size());
        return is_inside && std::exchange(classes.values[size_t(at)], 0) == float(SurfaceClass::Icon);
    };
    std::vector<int> sizes;
    for (int first = 0; first < int(classes.values.size()); ++first) {
        if (!take(first)) continue;
        std::vector<int> patch{first};
        for (size_t i = 0; i < patch.size(); ++i)
            for (const int step : {1, -1, classes.size.width, -classes.size.width})
                if (take(patch[i] + step)) patch.push_back(patch[i] + step);
        sizes.push_back(int(patch.size()));
    }
    return sizes;
}

TEST(Icons, OfACrowdStandApartAndFillIt) {
    Field field;
    field.scene.set_symbols(field.scout, {.icon = IconShape::Square});
    for (int x = 30; x < 230; x += 5)
        for (int z = 30; z < 230; z += 5) field.put(field.scout, {double(x), 0, double(z)}, 0);
    const std::vector<int> patches = icon_patches(field);
    EXPECT_THAT(patches, testing::Each(10 * 10));
    EXPECT_GT(patches.size(), 70u) << "about half of what would fit in rows";

    field.scene.set_symbols(field.tank, {IconShape::Square, 254});
    field.put(field.tank, {128, 0, 128}, 0);
    EXPECT_THAT(icon_patches(field), testing::Contains(16 * 16));
}

TEST(Icons, AsPipsKeepTheirRanksBesideALargeLeader) {
    Field field;
    field.shot.settings.icon_px = 6;
    field.scene.set_symbols(field.scout, {.icon = IconShape::Square});
    for (int x = 30; x < 80; x += 5)
        for (int z = 30; z < 80; z += 5) field.put(field.scout, {double(x), 0, double(z)}, 0);
    EXPECT_EQ(icon_patches(field), std::vector(100, 4 * 4));

    field.scene.set_symbols(field.tank, {IconShape::Square, 254});
    field.put(field.tank, {128, 0, 128}, 0);
    EXPECT_THAT(icon_patches(field), testing::Contains(12 * 12));

    const int before = icon_pixels(field);
    for (int x = 160; x < 200; x += 4)
        for (int z = 160; z < 200; z += 4) field.put(field.scout, {double(x), 0, double(z)}, 0);
    EXPECT_EQ(icon_pixels(field) - before, 8 * 8 * 4 * 4) << "one for each square of 5 px";
}

TEST(Icons, NeverStandInForAnotherTeams) {
    Field field;
    field.scene.set_symbols(field.scout, {IconShape::Square, 9});
    field.scene.set_symbols(field.tank, {IconShape::Square, 1});
    field.put(field.scout, {100, 0, 100}, 0);
    field.put(field.tank, {108, 0, 100}, 1);
    EXPECT_EQ(color_at(field.still(), 108, 100), red);
}

TEST(Icons, TakeTheModelsPlace) {
    Field field;
    field.shot.settings.icon_px = 40;
    field.put(field.tank, {128, 0, 128}, 1);
    field.scene.set_symbols(field.tank, {.icon = IconShape::Square});
    field.still();
    const uint64_t with_icon = field.stats.triangles;
    field.shot.settings.icons = false;
    field.still();
    EXPECT_LT(with_icon, field.stats.triangles);
}

TEST(Icons, FollowTheZoomAndLeaveTheHorizonClear) {
    Field field;
    field.put(field.scout, {128, 0, 10}, 1);
    field.scene.set_symbols(field.scout, {.icon = IconShape::Square});
    field.shot.camera = {.eye = {128, 20, 250}, .target = {128, 0, 10}};
    EXPECT_GT(icon_pixels(field), 0);
    field.shot.camera.target = {128, 16, 202}; // On the same line of sight, but nearer.
    EXPECT_EQ(icon_pixels(field), 0);
}

TEST(Icons, AgreeAcrossTheTilesOfAStill) {
    Field field;
    field.shot.size = {2200, 64};
    field.shot.camera.orthographic_size_m = Vec2{2200, 64};
    field.scene.set_symbols(field.tank, {.icon = IconShape::Square});
    field.put(field.tank, {130, 0, 128}, 1);
    EXPECT_EQ(icon_pixels(field), 10 * 10);
}

TEST(Bars, AreAsLongAsHealthAndProgress) {
    Field field;
    const UnitId tower = field.put(field.tower, {128, 0, 128}, 1);
    field.scene.set_symbols(field.tower, {});
    EXPECT_EQ(icon_pixels(field), 0);

    for (const float damage : {0.1f, 0.5f, 0.83f}) {
        const float progress = damage / 2;
        field.scene.submit_tick(0, {.count = 1, .ids = &tower, .build_progress = &progress, .damage = &damage});
        const Picture classes = field.still(Layer::Class), picture = field.still();
        const auto corner = int(std::ranges::find(classes.values, float(SurfaceClass::Icon)) - classes.values.begin());
        ASSERT_LT(corner, 256 * 128);
        for (const auto& [row, share] : {std::pair{2, 1 - damage}, std::pair{6, progress}}) {
            int width = -2, filled = 0;
            for (int x = corner % 256, y = corner / 256 + row; value_at(classes, x, y) > 0; ++x, ++width)
                filled += std::ranges::max(color_at(picture, x, y)) > 150;
            EXPECT_GE(width, 30);
            EXPECT_NEAR(filled, share * float(width), 1);
        }
    }
    field.shot.settings.bars = false;
    EXPECT_EQ(icon_pixels(field), 0);
}

TEST(Minimap, ShowsDotsFogAndTheCameraWhereItSays) {
    Field field;
    field.scene.set_fog(FogDesc{.cells = 128});
    field.put(field.scout, {60, 0, 180}, 0);
    field.put(field.tank, {90, 0, 170}, 1);
    field.shot.camera = Camera::orbit({180, 0, 80}, 100, 0.4f, 1.1f);
    const Picture without = field.still();
    const Minimap minimap{.x = 100, .y = 20, .size = {128, 128}};
    field.shot.minimap = minimap;
    const Picture picture = field.still();
    const auto color_of = [&](MapPoint point) {
        const Vec2 pixel = minimap.pixel_of(point, field.scene.bounds());
        return color_at(picture, int(pixel.x), int(pixel.y));
    };
    EXPECT_EQ(color_of({60, 180}), blue);
    EXPECT_EQ(color_of({90, 170}), red);
    EXPECT_GT(color_of({50, 200})[1], 80);
    EXPECT_EQ(color_of({220, 220})[1], 0);
    EXPECT_EQ(color_at(picture, 99, 100), color_at(without, 99, 100));
    for (const Vec2 edge : {Vec2{128, 0}, Vec2{0, 128}, Vec2{256, 128}, Vec2{128, 256}}) {
        const Position ground = field.scene.cast_ray(field.shot.camera.ray(edge, field.shot.size)).value();
        EXPECT_GT(color_of({ground.x, ground.z})[1], 90);
    }

    const MapPoint point = minimap.point_at({130, 110}, field.scene.bounds()).value();
    EXPECT_DOUBLE_EQ(point.x, 60);
    EXPECT_DOUBLE_EQ(point.z, 180);
    EXPECT_FALSE(minimap.point_at({99, 110}, field.scene.bounds()));
}

TEST(Minimap, RedrawsOnlyWhatChanged) {
    Field field;
    field.shot.minimap = Minimap{};
    View view = renderer().create_view();
    const auto redrawn_px = [&] {
        view.render(field.scene, field.shot);
        view.wait();
        return view.stats().minimap_redrawn_px;
    };
    EXPECT_EQ(redrawn_px(), 256u * 256);
    field.put(field.tank, {30, 0, 30}, 1);
    EXPECT_EQ(redrawn_px(), 0u);
    const Picture before = view.read_picture();

    field.scene.raise_ground({{150, 70}, 12}, -6);
    field.scene.add_road({.points = {{140, 85}, {165, 85}}});
    EXPECT_NEAR(redrawn_px(), 4000, 3000);
    EXPECT_GT(differing_pixels(view.read_picture(), before), 300);
    EXPECT_GT(psnr(view.read_picture(), field.still()), 50);
}

TEST(Symbols, RefuseBadInput) {
    Field field;
    EXPECT_THROW(field.scene.set_symbols(field.tank, {.priority = 255}), Error);
    EXPECT_THROW(field.scene.set_symbols({}, {}), Error);
    field.shot.minimap = Minimap{.size = {0, 10}};
    EXPECT_THROW(field.still(), Error);
}

} // namespace
} // namespace hg::test
