// Whole systems: what carries them, their shapes, and what they cost.
#include "effects/particles.h"
#include "procgen/war/army.h"

#include <highground/import.hpp>

#include <gmock/gmock.h>

#include <algorithm>

namespace hg::test {
namespace {

using testing::HasSubstr, testing::ThrowsMessage;

TEST_F(Particles, RideOnUnitsOrStayBehindThem) {
    const std::vector<UnitId> units = scene.add_units(scene.add_model(make_box({1, 1, 1})), 1, 2);
    EmitterDesc trailing = glowing_disc(green, 3);
    trailing.left_behind = true;
    for (const EmitterDesc& emitter : {glowing_disc(red, 3), trailing})
        play(emitter, {.position = {0, 3, 5}, .unit = units[0]});
    EXPECT_EQ(Blob(at(1)).sum, 0) << "the unit has no place yet";

    const float yaw = pi / 2;
    for (const double time_s : {0, 2}) {
        const Position position{40, 0, 20 + 30 * time_s};
        scene.submit_tick(time_s, {.count = 1, .ids = units.data(), .positions = &position, .yaws = &yaw});
    }
    const Picture picture = at(1.5);
    expect_centred_on(picture, {50, 6, 65});
    EXPECT_NEAR(Blob(picture, 1).y, 20, 0.5);

    scene.remove_units(units);
    EXPECT_EQ(Blob(at(1.5)).sum, 0);
    EXPECT_EQ(scene.system_count(), 0);
}

TEST_F(Particles, StayWhereTheyWereLeftWhenTheirUnitTurns) {
    const UnitId unit = scene.add_units(scene.add_model(make_box({1, 1, 1})), 1)[0];
    EmitterDesc puff = glowing_disc(red, 3);
    puff.left_behind = true;
    play(puff, {.position = {0, 3, -8}, .time_s = 0.6, .unit = unit});
    for (int tick = 0; tick <= 40; ++tick) {
        // South for a second, and then east.
        const double time_s = tick / 10.0;
        const Position position{20 + 25 * std::max(time_s - 1, 0.0), 0, 30 + 25 * std::min(time_s, 1.0)};
        const float yaw = time_s > 1 ? pi / 2 : 0;
        scene.submit_tick(time_s, {.count = 1, .ids = &unit, .positions = &position, .yaws = &yaw});
        if (tick % 10 == 0 && tick > 0) expect_centred_on(at(time_s - 0.05), {20, 3, 30 + 25 * 0.6 - 8});
    }
}

TEST_F(Particles, RideOnAJointAsItAims) {
    const Model tank(procgen::make_unit(procgen::UnitKind::Tank));
    const UnitId unit = scene.add_units(scene.add_model(tank), 1, 4)[0];
    EmitterDesc spark = glowing_disc(red, 1);
    spark.color = {{0, {100, 0, 0}}}; // Outshines the tank's lamps.
    play(spark, {.position = {0, 0, 2}, .unit = unit, .joint = tank.joint(procgen::muzzle_joint)});

    const Position position{64, 0, 64};
    for (const float yaw : {0.0f, 1.0f, -2.0f}) {
        const Aim aim{.yaw = yaw};
        scene.submit_tick(1, {.count = 1, .ids = &unit, .positions = &position, .aims = &aim});
        // The ring is 0.1 m ahead of the tank's middle, and the muzzle 5.8 m ahead of the ring.
        const Blob blob(at(1));
        EXPECT_NEAR(blob.x, 64 + 4 * 7.8 * std::sin(yaw), 0.5);
        EXPECT_NEAR(blob.y, 64.4 + 4 * 7.8 * std::cos(yaw), 0.5);
    }
}

TEST_F(Particles, AgreeAcrossTheTilesOfAStill) {
    light({1, 1, 1}, {0.3f, 0.3f, 0.3f});
    for (const char* name : {"explosion", "scorch", "shield", "beam", "rain"})
        scene.start_system({.effect = scene.add_effect(built_in_effect(name)),
                            .position = {64, 0, 64},
                            .time_s = 0,
                            .scale = 3,
                            .end = Position{100, 9, 70}});
    shot.camera = Camera::orbit({64, 0, 64}, 150, 0, 0.6f);
    const Picture whole = at(0.4);

    // The same view, in the middle of a picture so wide that a seam runs through it.
    shot.size.width = 4096;
    const Picture wide = at(0.4);
    shot.size.width = 128;
    shot.settings.effects = false;
    const Picture bare = at(0.4);
    double across_tiles = 0, of_effects = 0;
    for (int y = 0; y < 128; ++y)
        for (int x = 0; x < 128; ++x) {
            across_tiles += std::abs(value_at(whole, x, y) - value_at(wide, x + 1984, y));
            of_effects += std::abs(value_at(whole, x, y) - value_at(bare, x, y));
        }
    EXPECT_LT(across_tiles, 0.03 * of_effects);
}

TEST_F(Particles, CarryALightThatDiesAwayAndLightsOtherParticles) {
    const EffectLight flash{.color = red, .range_m = 40, .origin_m = {0, 10, 0}, .duration_s = 2};
    const EffectId effect =
        scene.add_effect({.emitters = {{.life_s = {4}, .origin_m = {20, 10, 0}, .width_m = {8}}}, .light = flash});
    scene.start_system({.effect = effect, .position = {64, 0, 64}, .time_s = 1});

    const Picture first = at(1);
    EXPECT_GT(value_at(first, 64, 64), 0.02);
    EXPECT_NEAR(value_at(first, 84, 64), 0.6 * 0.75 * 0.75 / 3, 0.01);
    EXPECT_NEAR(value_at(at(2), 64, 64), value_at(first, 64, 64) / 4, 0.002);
    EXPECT_EQ(Blob(at(0.9)).sum, 0);
    EXPECT_EQ(Blob(at(3.1)).sum, 0);
}

TEST_F(Particles, TravelTheArcToTheSystemsEndAtItsSpeed) {
    shot.camera = {.eye = {64, 30, 250}, .target = {64, 30, 64}};
    EmitterDesc emitter = glowing_disc(red, 5);
    emitter.path = ParticlePath::Travel;
    play(emitter, {.position = {20, 10, 64}, .speed = 2, .end = Position{100, 10, 40}, .arc_m = 40});
    expect_centred_on(at(0.5), {40, 40, 58});
    EXPECT_EQ(Blob(at(2.01)).sum, 0);
}

TEST_F(Particles, BeamsNarrowWithDistanceAndPassBehindThings) {
    shot.camera = {.eye = {64, 20, 140}, .target = {64, 20, 0}, .fov_y = 1};
    EmitterDesc emitter = glowing_square(red, 4);
    emitter.shape = ParticleShape::Beam;
    play(emitter, {.position = {54, 20, 200}, .end = Position{94, 20, 0}});
    scene.add_props(std::array{PropDesc{scene.add_model(make_box({128, 60, 1})), {64, 0, 39.5}}});

    const Picture picture = at(1);
    const double focal_px = 64 / std::tan(0.5);
    const auto column_at = [&](double depth_m) { return int(64 + focal_px * (2 + 0.2 * depth_m) / depth_m); };
    const auto width_px = [&](int column) {
        double sum = 0;
        for (int row = 0; row < 128; ++row) sum += value_at(picture, column, row);
        return sum;
    };
    for (const int column : {column_at(15), column_at(40)}) {
        const double depth_m = 2 / ((column + 0.5 - 64) / focal_px - 0.2);
        EXPECT_NEAR(width_px(column), 4 * focal_px / depth_m, 1.1);
    }
    EXPECT_EQ(width_px(column_at(120)), 0);
}

TEST_F(Particles, MarksLieOnTheGroundAndNotOnWhatStandsThere) {
    scene.add_props(std::array{PropDesc{scene.add_model(make_box({6, 4, 6})), {64, 0, 64}}});
    EmitterDesc emitter = glowing_square(red, 12);
    emitter.shape = ParticleShape::Track;
    play(emitter, {.position = {24, 0, 64}, .end = Position{104, 0, 64}});
    const Picture picture = at(1);
    EXPECT_NEAR(Blob(picture).sum, 80 * 12 - 6 * 6, 15);
    EXPECT_EQ(value_at(picture, 64, 64), 0);
}

TEST_F(Particles, CarryALightThatReachesFurtherAtNight) {
    const EffectLight blaze{.color = {8, 0, 0}, .range_m = 20, .origin_m = {0, 10, 0}, .duration_s = 2};
    const EffectId effect = scene.add_effect({.emitters = {{}}, .light = blaze});
    const auto gain_beyond_its_range = [&](float hour) {
        scene.set_daylight({.hour = hour});
        const float unlit = value_at(at(1), 64 + 19, 64);
        const SystemId system = scene.start_system({.effect = effect, .position = {64, 0, 64}, .time_s = 1});
        const float lit = value_at(at(1), 64 + 19, 64);
        scene.remove_systems({&system, 1});
        return lit - unlit;
    };
    EXPECT_NEAR(gain_beyond_its_range(12), 0, 0.002);
    EXPECT_GT(gain_beyond_its_range(23), 0.05);
}

TEST_F(Particles, DomesAreClearButBrightWhereTheyCutTheGround) {
    EmitterDesc emitter = glowing_disc(red, 100);
    emitter.shape = ParticleShape::Dome;
    play(emitter, {.position = {64, 30, 64}});
    const Picture picture = at(1);
    EXPECT_GT(value_at(picture, 64 + 40, 64), 0.7);
    for (const int radius_px : {0, 20, 33})
        EXPECT_THAT(value_at(picture, 64 + radius_px, 64), testing::FloatNear(0.11f, 0.1f));
    EXPECT_EQ(value_at(picture, 64 + 51, 64), 0);
}

TEST_F(Particles, WeatherFillsTheViewAnywhereAndStaysInTheWorld) {
    EmitterDesc flakes = glowing_disc(red, 0.5f);
    flakes.count = 16;
    scene.start_system({.effect = scene.add_effect({{flakes}, true, {}, Precipitation{40, 32}})});
    const auto seen_from = [&](double x) {
        shot.camera = {.eye = {x, 500, 9000}, .target = {x, 500, 9100}, .orthographic_size_m = Vec2{16, 16}};
        return at(1);
    };
    const Picture first = seen_from(-7000), moved = seen_from(-7002);
    EXPECT_GT(Blob(first).sum, 100);
    double difference = 0;
    for (int i = 0; i < 128 * 100; ++i)
        difference += std::abs(value_at(first, i % 100 + 16, i / 100) - value_at(moved, i % 100, i / 100));
    EXPECT_LT(difference, 0.01 * Blob(first).sum);
}

TEST_F(Particles, ShowWhereverAChunkOfSystemsReachesIntoTheView) {
    const EffectId effect = scene.add_effect({.emitters = {glowing_disc(red, 40)}});
    const std::vector<SystemId> far = scene.start_systems(std::vector(200, SystemDesc{effect, {-900, 5, 64}}));
    EXPECT_EQ(Blob(at(1)).sum, 0);

    scene.remove_systems({&far[130], 1});
    scene.start_system({.effect = effect, .position = {-50, 5, 64}, .scale = 4});
    EXPECT_GT(Blob(at(1)).sum, 1) << "it took the free slot, and only its rim is in view";
    EXPECT_EQ(stats.sprites, 1u);
}

TEST_F(Particles, CostTheSameDispatchesAndUploadsForOneSystemOrAHundredThousand) {
    at(1);
    at(1); // The first also baked the ground.
    const uint32_t bare = stats.dispatches;
    const EffectId effect = scene.add_effect({.emitters = {glowing_disc(red, 3)}});
    std::vector<SystemDesc> systems(100'000, {.effect = effect});
    for (size_t i = 0; i < systems.size(); ++i)
        systems[i].position = {double(i % 400) * 2, 5, std::floor(double(i) / 400) * 2};

    View view = renderer().create_view({});
    const auto settled_frame = [&] {
        for (int frame = 0; frame < 3; ++frame) view.render(scene, shot);
        view.wait();
        return view.stats();
    };
    scene.start_system(systems[0]);
    const FrameStats one = settled_frame();
    scene.start_systems(systems);
    const FrameStats many = settled_frame();
    EXPECT_EQ(many.dispatches, one.dispatches);
    EXPECT_EQ(many.uploaded_bytes, one.uploaded_bytes);
    EXPECT_THAT(many.sprites, testing::AllOf(testing::Ge(64 * 64), testing::Le(70 * 70))) << "the rest are culled";

    at(5);
    EXPECT_EQ(stats.dispatches, bare) << "all are over";
    scene.start_system({.effect = effect, .time_s = 5});
    EXPECT_EQ(scene.system_count(), 1);
}

TEST_F(Particles, AllShowWhenTheFirstListsAreTooSmall) {
    EmitterDesc emitter = glowing_square({1, 0, 0, 0.5f}, 200);
    emitter.count = 2100;
    for (int i = 0; i < 2; ++i) play(emitter, {.position = {64, 10, 64}});
    EXPECT_NEAR(Blob(at(1)).sum, 128 * 128, 128);
    EXPECT_EQ(stats.sprite_entries, 4200 * 64);
}

TEST_F(Particles, EveryBuiltInEffectShows) {
    light({1, 1, 1}, {0.3f, 0.3f, 0.3f});
    shot.camera = {.eye = {64, 20, 90}, .target = {64, 0, 64}};
    const Picture bare = at(0);
    for (const std::string& name : built_in_effects()) {
        const SystemId system = scene.start_system(
            {.effect = scene.add_effect(built_in_effect(name)), .position = {60, 0.3, 64}, .end = Position{70, 1, 64}});
        const Picture picture = at(0.4);
        EXPECT_NE(picture.values, bare.values) << name;
        EXPECT_TRUE(std::isfinite(Blob(picture).sum)) << name;
        scene.remove_systems({&system, 1});
    }
    EXPECT_EQ(at(0.4).values, bare.values);
}

TEST_F(Particles, BadInputIsRefusedAndChangesNothing) {
    EXPECT_THAT([&] { scene.add_effect({}); }, ThrowsMessage<Error>(HasSubstr("at least one emitter")));
    const EffectDesc backwards{.emitters = {{}, {.life_s = {2, 1}}}};
    EXPECT_THAT([&] { scene.add_effect(backwards); }, ThrowsMessage<Error>(HasSubstr("emitter 2: life_s")));
    const EffectId effect = scene.add_effect({.emitters = {{}}});
    for (const SystemDesc& bad :
         {SystemDesc{}, SystemDesc{effect, {std::nan(""), 0, 0}}, SystemDesc{.effect = effect, .speed = 0},
          SystemDesc{.effect = effect, .team = 32}, SystemDesc{.effect = effect, .unit = {3, 1}}}) {
        EXPECT_THROW(scene.start_systems(std::array{SystemDesc{effect}, bad}), Error);
    }
    EXPECT_EQ(scene.system_count(), 0);
}

} // namespace
} // namespace hg::test
