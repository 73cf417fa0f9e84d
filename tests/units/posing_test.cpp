// A cube at the end of an arm, found in pictures and compared with a reference in doubles.
#include "silhouettes.h"

#include <glm/gtc/matrix_transform.hpp>
#include <gtest/gtest.h>

#include <algorithm>
#include <thread>
#include <utility>

namespace hg::test {
namespace {

using glm::dmat4;

constexpr int hull = 0, turret = 1, barrel = 2, muzzle = 3;
constexpr int swing = 0, nod = 1;
constexpr double swing_s = 2, nod_s = 1;
constexpr double tolerance_m = 0.025; // Half a percent of the arm's reach.
const dvec3 home(100, 20, 100), ring(0.5, 1, 0), trunnion(0.5, 1.5, 1), tip(0.5, 1.5, 4.5);
const dvec3 up(0, 1, 0), east(1, 0, 0), south(0, 0, 1);

Vec3 to_vec3(dvec3 v) {
    return {float(v.x), float(v.y), float(v.z)};
}

JointPose make_pose(dvec3 translation, glm::dquat q) {
    return {to_vec3(translation), {float(q.x), float(q.y), float(q.z), float(q.w)}};
}

/// The clips turn the hull.
glm::dquat swing_turn(double time_s) {
    return glm::angleAxis(0.9 * std::sin(2 * std::numbers::pi * time_s / swing_s), up);
}

glm::dquat nod_turn(double time_s) {
    return glm::angleAxis(0.8 * std::clamp(time_s / nod_s, 0.0, 1.0), east);
}

/// Its joints have axes that have nothing to do with the model's. `hull_weight` of the cube stays with the hull.
Model make_arm(float hull_weight = 0) {
    const glm::dquat turret_axes = glm::angleAxis(1.1, glm::normalize(dvec3(1, 2, 3)));
    const glm::dquat barrel_axes = glm::angleAxis(2.3, glm::normalize(dvec3(-2, 1, 1)));
    ModelDesc desc{.turrets = {{turret, barrel}}};
    desc.joints = {
        {"hull"},
        {"turret", hull, make_pose(ring, turret_axes)},
        {"barrel", turret,
         make_pose(glm::inverse(turret_axes) * (trunnion - ring), glm::inverse(turret_axes) * barrel_axes)},
        {"muzzle", barrel, {to_vec3(glm::inverse(barrel_axes) * (tip - trunnion))}},
    };
    desc.clips = {{{"swing", float(swing_s)}}, {{"nod", float(nod_s), false}}};
    constexpr int frames = 60;
    for (int frame = 0; frame <= frames; ++frame) {
        desc.clips[swing].poses.push_back(make_pose({}, swing_turn(swing_s * frame / frames)));
        desc.clips[nod].poses.push_back(make_pose({}, nod_turn(nod_s * frame / frames)));
        for (ClipDesc& clip : desc.clips) {
            for (const JointDesc& joint : std::span(desc.joints).subspan(1)) clip.poses.push_back(joint.rest);
        }
    }
    std::vector<Vec3> corners;
    corners.reserve(8);
    for (int i = 0; i < 8; ++i) corners.push_back(to_vec3(tip + dvec3(i & 1, i >> 1 & 1, i >> 2) - 0.5));
    const std::array<uint32_t, 36> indices{0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                           2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    const std::array<uint8_t, 4> joints{hull, muzzle};
    const std::array<float, 4> weights{hull_weight, 1 - hull_weight};
    desc.meshes = {{.vertex_count = 8,
                    .positions = corners.data(),
                    .indices = indices,
                    .joints = {&joints, 0},
                    .weights = {&weights, 0}}};
    return Model(desc);
}

dmat4 turn_about(dvec3 pivot, double angle, dvec3 axis) {
    return glm::translate(glm::rotate(glm::translate(dmat4(1), pivot), angle, axis), -pivot);
}

/// Takes the cube from rest to where it is, within the model.
dmat4 arm_motion(glm::dquat hull_turn, double yaw, double pitch) {
    return glm::mat4_cast(hull_turn) * turn_about(ring, yaw, up) * turn_about(trunnion, -pitch, east);
}

dvec3 tip_at(glm::dquat hull_turn, double yaw = 0, double pitch = 0) {
    return arm_motion(hull_turn, yaw, pitch) * glm::dvec4(tip, 1);
}

const glm::dquat still(1, 0, 0, 0);

struct Posing : testing::Test {
    Scene scene = dark_scene();
    ModelId arm = scene.add_model(make_arm());
    UnitId unit = scene.add_units(arm, 1).front();

    void tick(double time_s, dvec3 at, UnitStates states = {}) {
        const Position position{at.x, at.y, at.z};
        states.count = 1;
        if (!states.ids) states.ids = &unit;
        states.positions = &position;
        scene.submit_tick(time_s, states);
    }

    /// How far from there the only thing in sight is.
    double miss_m(double time_s, dvec3 expected) {
        constexpr float width_m = 12;
        const auto offset_m = [&](const Camera& camera) {
            return (silhouette(scene, bare_shot(camera, time_s, 128)).centre_px / 128.0 - 0.5) * double(width_m);
        };
        return glm::length(dvec3(offset_m(from_above(expected, width_m)), offset_m(from_south(expected, width_m)).y));
    }

    dvec3 muzzle_of(UnitId id) {
        const Position p = scene.joint_position(id, muzzle);
        return {p.x, p.y, p.z};
    }
};

TEST_F(Posing, BlendsPlaceHeadingAndAimBetweenTicks) {
    const float yaws[] = {0.2f, 1.4f};
    const Aim aims[] = {{2.9f, 0.1f}, {-2.7f, 0.7f}}; // The short way passes through π.
    tick(1, home, {.yaws = &yaws[0], .aims = &aims[0]});
    tick(2, home + 8.0 * east, {.yaws = &yaws[1], .aims = &aims[1]});
    for (const double share : {0.0, 0.25, 0.8, 1.0}) {
        const double aim = glm::mix(2.9, 2 * std::numbers::pi - 2.7, share);
        const dvec3 expected =
            home + 8 * share * east + glm::angleAxis(0.2 + 1.2 * share, up) * tip_at(still, aim, 0.1 + 0.6 * share);
        EXPECT_LT(miss_m(1 + share, expected), tolerance_m) << share;
        if (share == 1) {
            EXPECT_LT(glm::distance(muzzle_of(unit), expected), 0.005);
        }
    }
}

TEST_F(Posing, PlaysAClipWithoutTicksForAWeek) {
    const ClipPlay play{.clip = swing, .start_s = 3, .speed = 1.5f, .offset_s = 0.25f};
    tick(3, home, {.clips = &play});
    for (const double time_s : {3.4, 604'800.31, 604'800.327}) {
        EXPECT_LT(miss_m(time_s, home + tip_at(swing_turn(0.25 + 1.5 * (time_s - 3)))), tolerance_m) << time_s;
    }
}

TEST_F(Posing, FadesIntoAClipThatHoldsItsEnd) {
    const ClipPlay first{.clip = swing}, second{.clip = nod, .start_s = 0.3, .fade_s = 0.8f};
    const Aim aim{0.5f, 0.2f};
    tick(0, home, {.aims = &aim, .clips = &first});
    tick(0.1, home, {.clips = &second});
    tick(0.5, home, {.clips = &second});
    const auto expected = [&](double time_s) {
        const double fade = std::clamp((time_s - 0.3) / 0.8, 0.0, 1.0);
        return home + tip_at(glm::slerp(swing_turn(time_s), nod_turn(time_s - 0.3), fade), 0.5, 0.2);
    };
    for (const double time_s : {0.2, 0.5, 0.9, 7.0}) EXPECT_LT(miss_m(time_s, expected(time_s)), tolerance_m) << time_s;
    EXPECT_LT(glm::distance(muzzle_of(unit), expected(0.5)), 0.005);
}

TEST_F(Posing, BlendsAVertexBetweenJoints) {
    unit = scene.add_units(scene.add_model(make_arm(0.4f)), 1, 2).front();
    const Aim aim{0.9f, 0.3f};
    tick(0, home, {.aims = &aim});
    EXPECT_LT(miss_m(0, home + 2.0 * glm::mix(tip_at(still, 0.9, 0.3), tip, 0.4)), 2 * tolerance_m);
}

TEST_F(Posing, SmallUnitsShowABakedFrame) {
    const ClipPlay play{.clip = swing};
    tick(0, home, {.clips = &play});
    Shot shot = bare_shot(from_above(home, 128), 0.5, 128);
    shot.settings.lod_error_px = 0;
    const dvec3 expected = tip_at(swing_turn(0.5));
    EXPECT_LT(glm::distance(silhouette(scene, shot).centre_px - 64.0, dvec2(expected.x, expected.z)), 0.4);
}

TEST_F(Posing, AJointKeepsThePoseThatWasSetUntilItIsGivenBack) {
    const glm::dquat turn = glm::angleAxis(0.7, south);
    tick(0, home);
    scene.set_joints(
        std::array{JointSetting{unit, hull, make_pose(up, still)}, JointSetting{unit, hull, make_pose(east, turn)}});
    EXPECT_LT(miss_m(0, home + east + tip_at(turn)), tolerance_m);
    EXPECT_LT(glm::distance(muzzle_of(unit), home + east + tip_at(turn)), 0.005);
    scene.set_joints(std::array{JointSetting{unit, hull}});
    EXPECT_LT(miss_m(0, home + tip), tolerance_m);
}

TEST_F(Posing, ARiderFollowsItsCarriersJointAndStaysWhereItIsSetDown) {
    const UnitId rider = scene.add_units(arm, 1, 3).front();
    const Aim aims[] = {{0.2f, 0}, {1, 0.4f}};
    tick(0, home, {.aims = &aims[0]});
    tick(1, home + 4.0 * south, {.aims = &aims[1]});
    scene.attach_units(std::array{Attachment{rider, unit, muzzle}});
    const auto expected = [](double share) {
        return home + 4 * share * south +
               dvec3(arm_motion(still, 0.2 + 0.8 * share, 0.4 * share) * glm::dvec4(4.0 * tip, 1));
    };
    EXPECT_LT(miss_m(0.5, expected(0.5)), 2 * tolerance_m);
    EXPECT_LT(glm::distance(muzzle_of(rider), expected(1)), 0.01);
    EXPECT_THROW(scene.attach_units(std::array{Attachment{unit, rider, hull}}), Error);

    scene.remove_units(std::array{unit});
    EXPECT_LT(miss_m(0.5, expected(1)), 2 * tolerance_m);
}

TEST_F(Posing, TeleportsAndSpawnsDoNotSmear) {
    const bool yes = true;
    tick(0, home);
    tick(1, home + 50.0 * east, {.teleported = &yes});
    EXPECT_LT(miss_m(0.5, home + 50.0 * east + tip), tolerance_m);

    scene.remove_units(std::array{unit});
    const UnitId old = std::exchange(unit, scene.add_units(arm, 1).front());
    ASSERT_EQ(unit.index, old.index);
    tick(2, home);
    EXPECT_LT(miss_m(1.5, home + tip), tolerance_m);
    EXPECT_THROW(tick(3, home, {.ids = &old}), Error);
}

TEST_F(Posing, AUnitThatTicksLeaveOutStaysPut) {
    const UnitId other = scene.add_units(arm, 2000).back();
    tick(0, home + 30.0 * east);
    tick(1, home);
    for (const double time_s : {2, 3, 4}) {
        tick(time_s, home + 60.0 * (east + up), {.ids = &other});
        EXPECT_LT(miss_m(time_s - 0.5, home + tip), tolerance_m) << time_s;
    }
}

TEST_F(Posing, ATickOnSeveralCoresMovesEveryUnitOrNone) {
    std::vector<UnitId> ids = scene.add_units(arm, 70'000);
    std::swap(ids[5], ids[60'000]);
    std::vector<Position> places(ids.size());
    for (size_t i = 0; i < ids.size(); ++i) places[i] = {double(i % 256), 0, std::floor(double(i) / 256)};
    scene.submit_tick(0, {.count = ids.size(), .ids = ids.data(), .positions = places.data()});

    scene.remove_units({&ids.back(), 1});
    EXPECT_THROW(scene.submit_tick(1, {.count = ids.size(), .ids = ids.data(), .positions = {places.data(), 0}}),
                 Error);
    size_t misplaced = 0;
    for (size_t i = 0; i + 1 < ids.size(); ++i) {
        const Position found = scene.joint_position(ids[i], hull);
        misplaced += found.x != places[i].x || found.z != places[i].z;
    }
    EXPECT_EQ(misplaced, 0u);
}

TEST_F(Posing, FramesNeverShowHalfATickFromAnotherThread) {
    scene.remove_units(std::array{unit});
    const std::vector<UnitId> stack = scene.add_units(arm, 600);
    const auto move_all = [&](int number) {
        const Position position{home.x + number % 5, home.y, home.z};
        scene.submit_tick(-1e6 + number, {.count = stack.size(), .ids = stack.data(), .positions = {&position, 0}});
    };
    move_all(0);
    const std::jthread game([&](const std::stop_token& stop) {
        for (int number = 1; !stop.stop_requested(); ++number) {
            move_all(number);
            std::this_thread::sleep_for(std::chrono::microseconds(300));
        }
    });
    for (int frame = 0; frame < 8; ++frame)
        EXPECT_NEAR(silhouette(scene, bare_shot(from_above(home, 16), 0, 128)).area_px, 64, 1);
}

TEST_F(Posing, ShadowsFollowThePose) {
    const Aim aim{1.3f, 0.5f};
    const dvec3 foot(100, 0, 100), cube = foot + tip_at(still, 1.3, 0.5), shadow = cube - cube.y * (up + east);
    tick(0, foot, {.aims = &aim});
    scene.set_daylight({.plain = PlainLight{.toward_sun = {1, 1, 0}}});
    const Picture picture =
        renderer().render_still(scene, {from_above(shadow, 32), 0, {128, 128}}, {.layer = Layer::Radiance});
    EXPECT_LT(value_at(picture, 64, 64), 0.5 * value_at(picture, 10, 10));
}

TEST_F(Posing, RefusesWhatTheModelLacks) {
    const Model model = make_arm();
    EXPECT_EQ(model.joint("Muzzle"), muzzle);
    EXPECT_EQ(model.clips().at(size_t(model.clip("swing"))).duration_s, swing_s);
    EXPECT_THROW(model.clip("dance"), Error);

    tick(0, home);
    const ClipPlay play{.clip = 2};
    EXPECT_THROW(tick(1, home + east, {.clips = &play}), Error);
    EXPECT_THROW(scene.set_joints(std::array{JointSetting{unit, 4}}), Error);
    EXPECT_THROW(scene.joint_position(unit, -1), Error);
    EXPECT_LT(glm::distance(muzzle_of(unit), home + tip), 0.005);
}

} // namespace
} // namespace hg::test
