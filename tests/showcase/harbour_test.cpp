#include "procgen/town/parts.h"
#include "procgen/town/town.h"
#include "support/rendering.h"

#include <highground/stage.hpp>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>

namespace hg::test {
namespace {

namespace town = procgen::town;
using town::Kind, town::Placement, town::Plot;

const town::Town& port() {
    static const town::Town made = town::make_town(1);
    return made;
}

Kind kind_of(const Placement& placement) {
    return port().catalogue.kind_of(placement.design);
}

Plot plot_of(const Placement& placement) {
    return {{placement.position_m.x, placement.position_m.z},
            port().catalogue[placement.design].size_m * placement.scale,
            placement.yaw};
}

/// How far two rectangles reach into each other, along the axis that separates them best.
float overlap_m(const Plot& a, const Plot& b) {
    float least_m = infinity;
    for (const float yaw : {a.yaw, a.yaw + pi / 2, b.yaw, b.yaw + pi / 2}) {
        const auto reach_m = [&](const Plot& plot) {
            return glm::dot(plot.size_m / 2.0f, glm::abs(vec2(std::sin(yaw - plot.yaw), std::cos(yaw - plot.yaw))));
        };
        const float apart_m = std::abs(glm::dot(a.centre_m - b.centre_m, vec2(std::sin(yaw), std::cos(yaw))));
        least_m = std::min(least_m, reach_m(a) + reach_m(b) - apart_m);
    }
    return least_m;
}

struct Showing {
    std::unique_ptr<Stage> stage = open_stage("harbour");
    Scene scene = stage->create_scene(renderer());

    Picture still(std::string_view camera, double time_s, const StillOptions& options = {}, Size size = {256, 144}) {
        Shot shot{stage->camera(camera, size, time_s), time_s, size, stage->settings};
        stage->prepare(scene, shot);
        return renderer().render_still(scene, shot, options);
    }
};

TEST(Harbour, HasFifteenHundredBuildingsOfEveryKind) {
    std::map<Kind, int> buildings;
    int total = 0;
    for (const Placement& placement : port().placements) {
        if (!is_building(kind_of(placement))) continue;
        ++buildings[kind_of(placement)];
        ++total;
    }
    RecordProperty("buildings", total);
    EXPECT_GE(total, 1500);
    EXPECT_EQ(buildings.size(), size_t(Kind::Lighthouse) + 1);
    EXPECT_GE(buildings.size(), 12U);
    for (const Kind kind : {Kind::Quay, Kind::Pier, Kind::Crane, Kind::Fountain})
        EXPECT_GE(std::ranges::count(port().placements, kind, kind_of), 3) << int(kind);
}

TEST(Harbour, BuildingsStandOnDryLandBesideTheStreets) {
    const town::Plan plan = town::make_plan(1);
    for (const Placement& building : port().placements) {
        if (!is_building(kind_of(building)) || kind_of(building) == Kind::Lighthouse) continue;
        const Plot plot = plot_of(building);
        SCOPED_TRACE(testing::Message() << "at " << plot.centre_m.x << ", " << plot.centre_m.y);
        for (const vec2 corner : plot.corners()) {
            const float ground_m = port().map.terrain.height_at(corner);
            ASSERT_GT(ground_m, 1);
            ASSERT_LT(building.position_m.y - town::footing_m * building.scale, ground_m)
                << "its footing does not reach the ground";
        }
        for (const town::Street& street : plan.streets)
            if (glm::distance(street.plot.centre_m, plot.centre_m) < 100) {
                ASSERT_LT(overlap_m(plot, street.plot), 0.05f);
            }
    }
}

TEST(Harbour, VesselsLieAfloatAndBridgesCrossWater) {
    int afloat = 0;
    for (const Placement& placement : port().placements) {
        if (!is_vessel(kind_of(placement)) && kind_of(placement) != Kind::Bridge) continue;
        const Plot plot = plot_of(placement);
        for (const float along : {-0.4f, 0.0f, 0.4f})
            EXPECT_LT(port().map.terrain.height_at(plot.at({0, along * plot.size_m.y})), -2)
                << "at " << plot.centre_m.x << ", " << plot.centre_m.y;
        ++afloat;
    }
    EXPECT_GE(afloat, 30);
}

TEST(Harbour, TheNewRoadIsDryAndTheSeaHasSlidingNormalMaps) {
    ASSERT_GT(port().new_road_m.size(), 20U);
    for (const vec2 point : port().new_road_m) EXPECT_GT(port().map.terrain.height_at(point), 1);
    const std::vector<content::Ripples> ripples = port().map.water.value_or(content::Water{}).ripples;
    ASSERT_FALSE(ripples.empty());
    for (const content::Ripples& layer : ripples) EXPECT_TRUE(layer.normal && layer.velocity_mps != vec2(0));
}

TEST(Harbour, BedsOfRockHugTheCliffsAndKeepOutOfThePort) {
    const content::Map& map = port().map;
    int vertices = 0, alpine = 0, close = 0;
    for (const content::Prop& prop : map.props) {
        if (map.prop_kinds[prop.kind].name != "cliff") continue;
        for (const content::Vertex& vertex : map.prop_kinds[prop.kind].model->levels[0].meshes.at(0).vertices) {
            const vec3 at = prop.position_m + vertex.position;
            const vec2 place = town::to_bay({at.x, at.z});
            ASSERT_FALSE(std::abs(place.x) < town::town_reach && place.y < 350);
            close += int(std::abs(at.y - map.terrain.height_at({at.x, at.z})) < 4);
            alpine += int(at.y > 150);
            ++vertices;
        }
    }
    EXPECT_GT(close, vertices / 2);
    EXPECT_GT(alpine, 5000);
    EXPECT_LT(vertices, 200'000) << "they are drawn in full at any distance of play";
}

TEST(Harbour, TheSeedDecidesTheTown) {
    const town::Town same = town::make_town(1);
    EXPECT_TRUE(same.placements == port().placements);
    EXPECT_TRUE(same.map.terrain.heights_m == port().map.terrain.heights_m);
    EXPECT_TRUE(std::ranges::equal(same.map.props, port().map.props, {}, &content::Prop::position_m,
                                   &content::Prop::position_m));
    EXPECT_FALSE(town::make_town(2).placements == port().placements);
}

TEST(Harbour, ShowsItsClassesLampsRoadworksAndAnyTimeInAnyOrder) {
    Showing showing;
    const Picture first = showing.still("battle", 40.1);
    EXPECT_LT(psnr(showing.still("battle", 1e5), first), 35);
    showing.still("battle", 3);
    EXPECT_TRUE(showing.still("battle", 40.1).rgba == first.rgba);

    const Picture classes = showing.still("battle", 0, {.layer = Layer::Class}, {640, 360});
    using enum SurfaceClass;
    for (const SurfaceClass shown : {Boat, Sea, Building, BuildingWater, Icon})
        EXPECT_GT(std::ranges::count(classes.values, float(shown)), 0) << int(shown);

    // The road's last piece but three is grey once it is paved, and earth again if time runs back.
    const vec2 late = port().new_road_m[port().new_road_m.size() - 4];
    const auto redness = [&](double time_s) {
        const Picture road = showing.still(fmt::format("{},{},12,0,89", late.x, late.y), time_s, {}, {16, 16});
        double red = 0, blue = 0;
        for (size_t i = 0; i < road.rgba.size(); i += 4) {
            red += road.rgba[i];
            blue += road.rgba[i + 2];
        }
        return red / blue;
    };
    const double paved = redness(1000);
    EXPECT_GT(redness(0), 1.15 * paved);

    FrameStats stats;
    showing.scene.set_daylight({.hour = 22});
    showing.still("strategic", 0, {.stats = &stats});
    EXPECT_GT(stats.visible_lamps, 2000U);
    EXPECT_EQ(stats.dropped_lamps, 0U);
}

} // namespace
} // namespace hg::test
