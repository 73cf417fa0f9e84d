#include "api/import/battle/forces.h"
#include "content/map.h"
#include "support/rendering.h"

#include <highground/stage.hpp>

#include <gtest/gtest.h>

#include <set>

namespace hg::stages::battle {
namespace {

Stage& stage() {
    static const std::unique_ptr<Stage> made = open_stage("battle");
    return *made;
}

const Forces& forces() {
    static const Forces made(stage().map.content()->terrain, 1);
    return made;
}

TEST(Battle, AlwaysHasTwentyThousandUnitsOfEveryKindOnBothSides) {
    for (int time_s = 0; time_s < 3000; time_s += 47) {
        std::set<std::pair<int, UnitKind>> kinds;
        int standing = 0, wrecks = 0;
        for (size_t unit = 0; unit < forces().units().size(); ++unit) {
            const bool is_wreck = forces().pose(unit, time_s).is_wreck;
            ++(is_wreck ? wrecks : standing);
            if (!is_wreck) kinds.emplace(forces().units()[unit].team, forces().units()[unit].kind);
        }
        EXPECT_GE(standing, 20'000) << time_s;
        EXPECT_GT(wrecks, 300) << time_s;
        EXPECT_EQ(kinds.size(), 2 * procgen::unit_kind_count) << time_s;
    }
}

TEST(Battle, KeepsArmiesOnLandShipsAfloatAndAircraftAloft) {
    std::set<std::pair<int, int>> strays; // In hundreds of metres of the plan.
    for (int time_s = 0; time_s < 600; time_s += 23)
        for (size_t unit = 0; unit < forces().units().size(); ++unit) {
            const Pose pose = forces().pose(unit, time_s);
            const UnitKind kind = forces().units()[unit].kind;
            const vec3 at = pose.position_m;
            const float ground_m = stage().map.ground_height({at.x, at.z});
            const bool belongs = is_ship(kind) ? ground_m < -3
                                 : flies(kind) ? at.y > ground_m + 5
                                               : pose.is_wreck || (ground_m > 1 && std::abs(at.y - ground_m) < 0.15f);
            const vec2 place = procgen::theatre::on_plan({at.x, at.z}) / 100.0f;
            if (!belongs) strays.emplace(int(place.x), int(place.y));
        }
    EXPECT_EQ(strays, decltype(strays)());
}

TEST(Battle, TheTourRisesSmoothlyFromOneUnitToTheWholeMap) {
    const auto distance_m = [](double time_s) {
        const Camera camera = stage().camera("tour", {1920, 1080}, time_s);
        EXPECT_GT(camera.eye.y, stage().map.ground_height({camera.eye.x, camera.eye.z}) + 2);
        return std::hypot(camera.eye.x - camera.target.x, camera.eye.y - camera.target.y,
                          camera.eye.z - camera.target.z);
    };
    EXPECT_LT(distance_m(0), 30);
    EXPECT_GT(distance_m(stage().tour_s), stage().bounds.high.x);
    for (int frame = 0; frame < 30 * stage().tour_s; ++frame)
        ASSERT_NEAR(distance_m((frame + 1) / 30.0) / distance_m(frame / 30.0), 1.008, 0.008);
}

TEST(Battle, APictureDependsOnItsTimeAlone) {
    Scene scene = stage().create_scene(test::renderer());
    const auto picture_at = [&](double time_s) {
        Shot shot{stage().camera("battle", {320, 180}), time_s, {320, 180}, stage().settings};
        shot.settings.shore = false;
        shot.settings.shadow_size = 256;
        stage().prepare(scene, shot);
        return test::renderer().render_still(scene, shot).rgba;
    };
    const std::vector<uint8_t> direct = picture_at(31.35);
    EXPECT_TRUE(picture_at(400) != direct);
    for (int frame = 0; frame < 100; ++frame) stage().advance(scene, 28 + frame / 30.0);
    EXPECT_TRUE(picture_at(31.35) == direct);
}

} // namespace
} // namespace hg::stages::battle
