#include "battle/field.h"

#include <highground/briefing.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

namespace hg::test {
namespace {

TEST(Fog, AgreesWithCirclesAndTheirHistory) {
    constexpr int cells = 200, teams = 3, count = 30;
    constexpr double cell_m = 256.0 / cells;
    Field field;
    field.scene.set_fog(FogDesc{.cells = cells, .team_count = teams});
    field.scene.set_sight(field.tank, {.radius_m = 11});
    std::vector<UnitId> units;
    units.reserve(count);
    for (int i = 0; i < count; ++i)
        units.push_back(field.put(i < 4 ? field.scout : field.tank, {}, uint8_t(i % teams)));

    std::mt19937 random(5);
    std::uniform_real_distribution<double> place(-20, 276);
    std::vector<Sight> expected(size_t(teams) * cells * cells, Sight::Unexplored);
    for (int round = 0; round < 3; ++round) {
        std::vector<Position> positions;
        for (const UnitId unit : units) field.move(unit, positions.emplace_back(place(random), 0, place(random)));
        field.still();

        std::array<size_t, 3> agreeing{}, totals{};
        for (size_t i = 0; i < expected.size(); ++i) {
            const size_t row = i / cells % cells, team = i / cells / cells;
            const MapPoint centre{(double(i % cells) + 0.5) * cell_m, (double(row) + 0.5) * cell_m};
            expected[i] = std::min(expected[i], Sight::Explored);
            for (size_t unit = team; unit < count; unit += teams) {
                if (std::hypot(positions[unit].x - centre.x, positions[unit].z - centre.z) <= (unit < 4 ? 50 : 11))
                    expected[i] = Sight::Visible;
            }
            ++totals[size_t(expected[i])];
            agreeing[size_t(expected[i])] += field.scene.sight_at(int(team), centre) == expected[i];
        }
        EXPECT_GT(totals[size_t(round == 0 ? Sight::Visible : Sight::Explored)], 5000u);
        for (size_t sight = 0; sight < 3; ++sight) EXPECT_GE(double(agreeing[sight]), 0.99 * double(totals[sight]));
    }
}

TEST(Fog, IsClearGreyOrBlackWithSoftEdges) {
    Field field;
    const UnitId scout = field.put(field.scout, {60, 0, 190}, 0);
    field.scene.add_decals(std::array{DecalDesc{.centre = {128, 128}, .size_m = {300, 300}}});
    const Picture clear = field.still();
    field.scene.set_fog(FogDesc{.cells = 128});
    field.still();
    field.move(scout, {60, 0, 60});
    const Picture fogged = field.still();

    const auto lit = color_at(clear, 80, 80), grey = color_at(fogged, 80, 180);
    EXPECT_EQ(color_at(fogged, 80, 80), lit);
    EXPECT_EQ(color_at(fogged, 200, 128), (std::array{0, 0, 0}));
    EXPECT_GT(grey[1], lit[1] / 4);
    EXPECT_LT(grey[1], lit[1] * 3 / 4);
    EXPECT_LT(std::abs(grey[0] - grey[2]), (lit[0] - lit[2]) / 3);
    for (int x = 90; x < 130; ++x)
        EXPECT_LT(std::abs(color_at(fogged, x, 60)[0] - color_at(fogged, x + 1, 60)[0]), lit[0] / 3) << x;
}

TEST(Fog, BeyondTheEdgeHidesImagesOfUnexploredLandButNotAnIslandsSea) {
    std::vector<Sight> cells(128 * 128, Sight::Visible);
    for (int row = 8; row < 120; ++row) std::fill_n(cells.begin() + row * 128 + 8, 112, Sight::Unexplored);
    for (const bool is_island : {false, true}) {
        Field field(is_island ? make_map({64, 64}, 4, [](double, double) { return -5; }, 0.0f) : flat_map());
        field.scene.set_daylight({.hour = 12});
        field.shot.camera = Camera::top({{256, -20, 64}, {384, 60, 192}});
        field.shot.size = {64, 64};
        field.shot.settings.shadows = false;
        field.shot.settings.ssao = field.shot.settings.bloom = false;
        const int clear = color_at(field.still(), 16, 32)[1];
        field.scene.set_fog(FogDesc{.cells = 128});
        field.scene.set_sight_grid(0, cells);
        ASSERT_GT(clear, 20);
        const int fogged = color_at(field.still(), 16, 32)[1];
        if (is_island)
            EXPECT_NEAR(fogged, clear, 3);
        else
            EXPECT_LT(fogged, clear / 2); // The mist into which the land fades is not fogged.
    }
}

TEST(Fog, ABriefingTellsOfBuildingsOnExploredGroundOnce) {
    Field field;
    field.scene.set_sight(field.tower, {.is_remembered = true});
    field.scene.set_fog(FogDesc{.cells = 128});
    std::vector<Sight> cells(128 * 128, Sight::Unexplored);
    std::fill_n(cells.begin(), 64 * 128, Sight::Explored);
    field.scene.set_sight_grid(0, cells);
    for (const ModelId model : {field.tower, field.tank}) field.scene.set_symbols(model, {.icon = IconShape::Square});
    field.shot.settings.icon_px = 64;
    const auto shows = [&](int x, int z) {
        return value_at(field.still(Layer::Class), x, z) == float(SurfaceClass::Icon);
    };
    field.put(field.tower, {40, 0, 40}, 1);
    field.put(field.tower, {40, 0, 200}, 1);
    field.put(field.tank, {128, 0, 40}, 1);
    EXPECT_FALSE(shows(40, 40));

    brief_team(field.scene, 0);
    EXPECT_TRUE(shows(40, 40));
    EXPECT_FALSE(shows(40, 200)) << "unexplored";
    EXPECT_FALSE(shows(128, 40)) << "not a building";
    field.put(field.tower, {210, 0, 40}, 1);
    EXPECT_FALSE(shows(210, 40)) << "built since";
    EXPECT_TRUE(shows(40, 40));
    EXPECT_THROW(brief_team(field.scene, 8), Error);
}

TEST(Fog, FadesInALiveViewToWhatAStillShows) {
    Field field;
    field.scene.set_fog(FogDesc{.cells = 128, .fade_s = 0.5f});
    View view = renderer().create_view();
    view.render(field.scene, field.shot);
    field.put(field.scout, {60, 0, 60}, 0);
    std::vector<int> levels;
    for (int frame = 1; frame <= 6; ++frame) {
        field.shot.time_s = 0.1 * frame;
        view.render(field.scene, field.shot);
        levels.push_back(color_at(view.read_picture(), 80, 80)[1]);
    }
    for (size_t i = 1; i < 5; ++i) EXPECT_GT(levels[i], levels[i - 1]);
    EXPECT_EQ(levels.back(), color_at(field.still(), 80, 80)[1]);
}

TEST(Fog, EachLiveViewShowsItsOwnTeam) {
    Field field;
    field.scene.set_fog(FogDesc{.cells = 128});
    field.put(field.scout, {60, 0, 60}, 0);
    field.put(field.scout, {190, 0, 190}, 1);
    std::array views{renderer().create_view(), renderer().create_view()};
    for (int frame = 0; frame < 4; ++frame) {
        field.shot.team = frame % 2;
        views[size_t(frame % 2)].render(field.scene, field.shot);
    }
    for (size_t team = 0; team < 2; ++team) {
        const Picture picture = views[team].read_picture();
        EXPECT_EQ(color_at(picture, 70, 70)[1] > 0, team == 0);
        EXPECT_EQ(color_at(picture, 200, 200)[1] > 0, team == 1);
    }
}

TEST(Fog, TakesTheGamesGridAndAlliesSight) {
    Field field;
    field.scene.set_fog(FogDesc{.cells = 128});
    ASSERT_EQ(field.scene.fog_cells(), (Size{128, 128}));
    std::vector<Sight> grid(size_t(128) * 128);
    grid[10 * 128 + 37] = Sight::Visible;
    grid[90 * 128 + 5] = Sight::Explored;
    field.scene.set_sight_grid(2, grid);
    field.put(field.scout, {190, 0, 190}, 2);
    field.scene.set_allies(0, std::array{2});
    field.still();
    EXPECT_EQ(field.scene.sight_at(0, {75, 21}), Sight::Visible);
    EXPECT_EQ(field.scene.sight_at(0, {77, 21}), Sight::Unexplored);
    EXPECT_EQ(field.scene.sight_at(0, {11, 181}), Sight::Explored);
    EXPECT_EQ(field.scene.sight_at(0, {200, 200}), Sight::Visible);
    EXPECT_EQ(field.scene.sight_at(1, {200, 200}), Sight::Unexplored);

    field.scene.set_sight_grid(2, {});
    field.still();
    EXPECT_EQ(field.scene.sight_at(0, {75, 21}), Sight::Explored);
}

TEST(Fog, KeepsBuildingsAsLastSeen) {
    Field field;
    field.scene.set_fog(FogDesc{.cells = 128});
    field.scene.set_sight(field.tower, {.is_remembered = true});
    const UnitId tower = field.put(field.tower, {200, 0, 200}, 1), scout = field.put(field.scout, {60, 0, 60}, 0);
    field.put(field.tank, {200, 0, 180}, 1);
    const auto height_at = [&](int x, int y) { return value_at(field.still(Layer::Height), x, y); };
    EXPECT_NEAR(height_at(200, 200), 0, 0.1);
    field.move(scout, {180, 0, 200});
    EXPECT_NEAR(height_at(200, 180), 3, 0.1);
    field.move(scout, {60, 0, 60});
    EXPECT_NEAR(height_at(200, 180), 0, 0.1);
    const Picture remembered = field.still();

    const float damage = 0.9f;
    const Position moved{230, 0, 200};
    for (const double time_s : {1, 2})
        field.scene.submit_tick(time_s, {.count = 1, .ids = &tower, .positions = &moved, .damage = &damage});
    field.shot.time_s = 1.5;
    EXPECT_EQ(differing_pixels(field.still(), remembered), 0);

    // The tables also outgrow their buffers here.
    field.scene.remove_units({&tower, 1});
    field.scene.add_units(field.tank, 500);
    EXPECT_EQ(differing_pixels(field.still(), remembered), 0);
    EXPECT_NEAR(height_at(200, 200), 40, 0.1);

    field.move(scout, {180, 0, 200});
    EXPECT_NEAR(height_at(200, 200), 0, 0.1);
}

TEST(Fog, TheEffectsOfARememberedBuildingGoWithIt) {
    Field field;
    field.scene.set_sight(field.tower, {.is_remembered = true});
    const UnitId tower = field.put(field.tower, {200, 0, 200}, 1);
    field.scene.start_system({.effect = field.scene.add_effect({.emitters = {{}}, .loops = true}), .unit = tower});
    field.scene.remove_units({&tower, 1});
    field.still();
    EXPECT_EQ(field.scene.system_count(), 0u);
}

TEST(Fog, CostsNothingWhenUnused) {
    Field field;
    field.put(field.scout, {60, 0, 60}, 0);
    field.shot.settings.time_passes = true;
    field.still();
    ASSERT_FALSE(field.stats.passes.empty());
    for (const PassTime& pass : field.stats.passes) {
        for (const char* feature : {"fog", "symbols", "minimap"}) EXPECT_FALSE(pass.name.starts_with(feature));
    }
}

TEST(Fog, RefusesBadInput) {
    Field field;
    EXPECT_THROW(field.scene.set_sight_grid(0, {}), Error);
    EXPECT_THROW(field.scene.set_fog(FogDesc{.cells = 16}), Error);
    EXPECT_THROW(field.scene.set_fog(FogDesc{.team_count = 2, .player = 2}), Error);
    EXPECT_THROW(field.scene.set_sight(field.tank, {.radius_m = NAN}), Error);
    field.scene.set_fog(FogDesc{});
    EXPECT_THROW(field.scene.set_sight_grid(0, std::vector<Sight>(5)), Error);
    EXPECT_THROW(field.scene.set_allies(0, std::array{8}), Error);
    EXPECT_THROW(field.scene.paint_ground({}, 7), Error);
    field.shot.team = 8;
    EXPECT_THROW(field.still(), Error);
}

} // namespace
} // namespace hg::test
