// How single particles move, look and blend.
#include "effects/particles.h"

#include <algorithm>

namespace hg::test {
namespace {

constexpr double week_s = 7 * 86400;

TEST_F(Particles, FollowTheIntegratedMotionInATurnedAndScaledSystem) {
    shot.camera = {.eye = {64, 70, 190}, .target = {64, 25, 64}};
    EmitterDesc emitter = glowing_disc(red, 2);
    emitter.origin_m = {0, 2, 0};
    emitter.direction = {0, 3, 4};
    emitter.speed_mps = {20};
    emitter.drag_per_s = 0.7f;
    emitter.acceleration_mps2 = {0, -3, 1};
    play(emitter, {.position = {40, 10, 64}, .time_s = 10, .rotation = Rotation::from_yaw(pi / 2), .scale = 2});

    for (const double age_s : {2.9, 0.03, 1.3}) {
        dvec3 position(0, 2, 0), velocity(16, 12, 0);
        for (int step = 0; step < 100000; ++step) {
            velocity += (dvec3(0, -3, 1) - 0.7 * velocity) * (age_s / 100000);
            position += velocity * (age_s / 100000);
        }
        expect_centred_on(at(10 + age_s), {40 + 2 * position.x, 10 + 2 * position.y, 64 + 2 * position.z});
    }
    EXPECT_EQ(Blob(at(9.99)).sum, 0);
    EXPECT_EQ(Blob(at(14.01)).sum, 0);
}

TEST_F(Particles, TakeColourWidthAndRollFromTheirCurves) {
    EmitterDesc emitter = glowing_square(red, 10);
    emitter.color = {{0, red}, {1, {0, 1, 0, 0.2f}}};
    emitter.growth = {{0, 1}, {1, 5}};
    emitter.aspect = 3;
    emitter.spin_per_s = {pi / 4};
    play(emitter, {.position = {64, 10, 64}});

    const Picture picture = at(1);
    EXPECT_NEAR(value_at(picture, 64, 64, 0), 0.75 * 0.8, 0.005);
    EXPECT_NEAR(value_at(picture, 64, 64, 1), 0.25 * 0.8, 0.005);
    EXPECT_NEAR(Blob(picture).sum, 20 * 60 * 0.75 * 0.8, 25);
    EXPECT_GT(value_at(picture, 46, 46), 0) << "its top has turned anticlockwise";
    EXPECT_EQ(value_at(picture, 82, 46), 0);
}

TEST_F(Particles, SmallerThanAPixelKeepTheirLight) {
    play(glowing_disc({100, 0, 0}, 0.5f), {.position = {64.3, 10, 64.1}, .scale = 1, .end = Position{70, 10, 64}});
    EXPECT_NEAR(Blob(at(1)).sum, 100 * pi * 0.25 * 0.25 / 3, 0.6);
}

TEST_F(Particles, LoopAsSmoothlyAfterAWeekAndEndOnceStopped) {
    EmitterDesc emitter = glowing_disc(red, 8);
    emitter.direction = {1, 0, 0};
    emitter.speed_mps = {25};
    const SystemId system = play(emitter, {.position = {10, 10, 64}, .time_s = 0}, true);
    for (const double age_s : {1.0, 1.004, 1.008})
        expect_centred_on(at(week_s + age_s), {10 + 25 * age_s, 10, 64}, 0.02);

    scene.stop_systems({&system, 1}, 9);
    expect_centred_on(at(11), {85, 10, 64});
    EXPECT_EQ(Blob(at(12.5)).sum, 0);
}

TEST_F(Particles, PlayTheRightFrameOfTheirFlipbook) {
    Picture frames = stripes({{255, 0, 0, 255}, {0, 255, 0, 255}}, 2);
    std::ranges::copy(std::array<uint8_t, 8>{0, 0, 255, 255, 255, 255, 0, 255}, frames.rgba.begin() + 8);
    EmitterDesc emitter = glowing_disc({}, 20);
    emitter.life_s = {3};
    emitter.flipbook = std::make_shared<Flipbook>(Flipbook{.color = frames, .frames = {2, 2}});
    play(emitter, {.position = {64, 10, 64}});

    for (const auto& [time_s, color] :
         {std::pair{0.0, red}, {1.0, green}, {2.0, blue}, {2.75, {0.75f, 0.75f, 0.25f}}}) {
        const Picture picture = at(time_s);
        EXPECT_NEAR(value_at(picture, 56, 70, 0), color.r, 0.01) << time_s;
        EXPECT_NEAR(value_at(picture, 56, 70, 1), color.g, 0.01) << time_s;
        EXPECT_NEAR(value_at(picture, 56, 70, 2), color.b, 0.01) << time_s;
    }
}

TEST_F(Particles, MoveBetweenFramesAlongTheMotionMap) {
    std::vector<std::array<uint8_t, 4>> bar(64, {255, 255, 255, 0});
    for (const size_t column : {10, 11, 32 + 18, 32 + 19}) bar[column][3] = 255;
    EmitterDesc emitter = glowing_disc(red, 64);
    emitter.flipbook = std::make_shared<Flipbook>(Flipbook{.color = stripes(bar, 32),
                                                           .motion = stripes({64, {255, 128, 0, 255}}, 32),
                                                           .frames = {2, 1},
                                                           .motion_reach = 0.25f});
    play(emitter, {.position = {64, 10, 64}});

    const Picture halfway = at(2);
    EXPECT_NEAR(value_at(halfway, 32 + 2 * 15, 64), 1, 0.01);
    EXPECT_EQ(value_at(halfway, 32 + 2 * 11, 64), 0) << "a plain cross-fade would show the first frame's bar";
}

TEST_F(Particles, FadeIntoSurfacesAndHideBehindThem) {
    const ModelId box = scene.add_model(make_box({8, 1, 8}));
    for (const double top_m : {10, 20, 26, 40})
        scene.add_props(std::array{PropDesc{box, {30 + 1.5 * top_m, top_m - 1, 64}}});
    EmitterDesc emitter = glowing_square(red, 80);
    emitter.softness = 0.25f;
    play(emitter, {.position = {64, 22, 64}});

    const Picture picture = at(1);
    for (const auto& [top_m, shown] : {std::pair{10, 1.0}, {20, 0.6}, {26, 0.3}, {40, 0.0}})
        EXPECT_NEAR(value_at(picture, 30 + top_m * 3 / 2, 64), shown, 0.01) << top_m;
}

TEST_F(Particles, ReachIntoTheSkylinesOwnPixelsAndNoFurther) {
    scene.add_props(std::array{PropDesc{scene.add_model(make_box({200, 60.5f, 2})), {64, 0, 100}}});
    play(glowing_square(red, 80), {.position = {64, 60, 64}});
    shot.camera = {.eye = {64, 60, 200}, .target = {64, 60, 64}, .orthographic_size_m = Vec2{128, 128}};

    // The wall's top halves row 63.
    const Picture picture = at(1);
    EXPECT_NEAR(value_at(picture, 64, 62), 1, 0.01);
    EXPECT_NEAR(value_at(picture, 64, 63), 0.5, 0.15);
    EXPECT_EQ(value_at(picture, 64, 64), 0);
}

TEST_F(Particles, BlendInOrderOfDepthHoweverCrowdedTheTile) {
    constexpr int count = 5000;
    const EffectId effect = scene.add_effect({.emitters = {glowing_square({1, 1, 1, 1.0f / 32}, 6)}});
    const auto tint_at = [](int level) {
        return Color{float(level % 2), float(level % 7 == 0), float(level % 64 < 9)};
    };
    std::vector<SystemDesc> systems;
    for (int i = 0; i < count; ++i) {
        const int level = i * 1871 % count;
        systems.push_back({.effect = effect, .position = {72, 5 + level / 64.0, 72}, .tint = tint_at(level)});
    }
    scene.start_systems(systems);

    dvec3 expected(0);
    for (int level = 0; level < count; ++level)
        expected = glm::mix(expected, dvec3(tint_at(level).r, tint_at(level).g, tint_at(level).b), 1.0 / 32);
    const Picture picture = at(1);
    for (int channel = 0; channel < 3; ++channel)
        EXPECT_NEAR(value_at(picture, 72, 72, channel), expected[channel], 0.004);
    EXPECT_EQ(at(1).values, picture.values);
}

class ParticlesAtSea : public Particles {
protected:
    ParticlesAtSea() : Particles(make_map({32, 32}, 4, [](double, double) { return 0; }, 20)) {}
};

TEST_F(ParticlesAtSea, ShowAboveTheSurfaceOnly) {
    play(glowing_square(red, 10), {.position = {30, 22, 64}});
    play(glowing_square(red, 10), {.position = {90, 18, 64}});
    const Picture picture = at(1);
    EXPECT_NEAR(value_at(picture, 30, 64), 1, 0.01);
    EXPECT_LT(value_at(picture, 90, 64), 0.01);
}

/// A white square, 16 m wide, whose halves have those texels of a normal map.
EmitterDesc halved(std::array<uint8_t, 4> left, std::array<uint8_t, 4> right) {
    const Flipbook pictures{.color = stripes({2, {255, 255, 255, 255}}, 1), .normal = stripes({left, right}, 1)};
    return {.flipbook = std::make_shared<Flipbook>(pictures), .life_s = {4}, .width_m = {16}, .softness = 0};
}

EmitterDesc ridge() {
    return halved({37, 128, 255, 255}, {218, 128, 255, 255});
}

TEST_F(Particles, AreLitThroughTheirNormalsAndShadowed) {
    light({1, 0, 0}, {0, 0.25f, 0});
    shot.settings.shadows = true;
    scene.add_props(std::array{PropDesc{scene.add_model(make_box({4, 60, 40})), {80, 0, 32}}});
    for (const double z : {32, 96}) play(ridge(), {.position = {60, 10, z}});

    const Picture picture = at(1);
    EXPECT_EQ(value_at(picture, 66, 32, 0), 0) << "in the wall's shadow";
    EXPECT_NEAR(value_at(picture, 66, 32, 1), 0.25, 0.005) << "the sky still lights it";
    EXPECT_NEAR(value_at(picture, 66, 96, 0), 0.9, 0.02) << "facing the sun";
    EXPECT_NEAR(value_at(picture, 53, 96, 0), 0.34, 0.02) << "at right angles to it";
}

TEST_F(Particles, GlowOnlyWhereTheirNormalMapIsOpaque) {
    light({0, 0, 0}, {0, 0.25f, 0});
    EmitterDesc emitter = halved({128, 128, 255, 0}, {128, 128, 255, 255});
    emitter.glow = {{0, 0.5f}};
    play(emitter, {.position = {60, 10, 64}});

    const Picture picture = at(1);
    EXPECT_NEAR(value_at(picture, 53, 64, 0), 0, 0.005);
    EXPECT_NEAR(value_at(picture, 53, 64, 1), 0.25, 0.005) << "the sky still lights it";
    EXPECT_NEAR(value_at(picture, 66, 64, 0), 0.5, 0.005);
}

TEST_F(Particles, AreBrighterOnTheSideOfALamp) {
    scene.add_lamps(std::array{LampDesc{.position = {80, 10, 64}, .color = {4, 4, 4}, .range_m = 40}});
    play(ridge(), {.position = {60, 10, 64}});

    const Picture picture = at(1);
    EXPECT_GT(value_at(picture, 53, 64), 0);
    EXPECT_GT(value_at(picture, 66, 64), 5 * value_at(picture, 53, 64));
}

} // namespace
} // namespace hg::test
