#pragma once

#include "support/rendering.h"

#include <gtest/gtest.h>

#include <array>

namespace hg::test {

inline constexpr Color red{1, 0, 0}, green{0, 1, 0}, blue{0, 0, 1};

/// Columns of one colour each, from the left.
inline Picture stripes(const std::vector<std::array<uint8_t, 4>>& columns, int height) {
    Picture picture{.size = {int(columns.size()), height}};
    for (int y = 0; y < height; ++y) {
        for (const auto& column : columns) picture.rgba.insert(picture.rgba.end(), column.begin(), column.end());
    }
    return picture;
}

/// A soft disc whose radiance is its colour.
inline EmitterDesc glowing_disc(Color color, float width_m) {
    return {.life_s = {4}, .width_m = {width_m}, .color = {{0, color}}, .glow = {{0, 1}}, .lit = false, .softness = 0};
}

inline EmitterDesc glowing_square(Color color, float width_m) {
    EmitterDesc emitter = glowing_disc(color, width_m);
    emitter.flipbook = std::make_shared<Flipbook>(Flipbook{.color = stripes({{255, 255, 255, 255}}, 1)});
    return emitter;
}

/// The total of one channel, and its centre.
struct Blob {
    double sum = 0, x = 0, y = 0;

    explicit Blob(const Picture& picture, int channel = 0) {
        for (int row = 0; row < picture.size.height; ++row) {
            for (int column = 0; column < picture.size.width; ++column) {
                const double value = value_at(picture, column, row, channel);
                sum += value;
                x += value * (column + 0.5);
                y += value * (row + 0.5);
            }
        }
        x /= sum;
        y /= sum;
    }
};

/// Flat ground in the dark, seen from above with a pixel to the metre.
class Particles : public testing::Test {
protected:
    explicit Particles(const Map& map = flat_map(128)) : scene(renderer().create_scene(map)) {
        light({0, 0, 0}, {0, 0, 0});
        shot.size = {128, 128};
        shot.settings.shadows = false;
        shot.settings.shadow_size = 256;
        shot.camera = {.eye = {64, 200, 64}, .target = {64, 0, 64}, .orthographic_size_m = Vec2{128, 128}};
    }

    void light(Color sun, Color sky, Vec3 toward_sun = {1, 1, 0}) {
        scene.set_daylight({.plain = PlainLight{toward_sun, sun, sky, sky, {0, 0, 0}, 1}});
    }
    SystemId play(const EmitterDesc& emitter, SystemDesc system, bool loops = false) {
        system.effect = scene.add_effect({.emitters = {emitter}, .loops = loops});
        return scene.start_system(system);
    }
    Picture at(double time_s) {
        shot.time_s = time_s;
        return renderer().render_still(scene, shot, {.layer = Layer::Radiance, .stats = &stats});
    }
    void expect_centred_on(const Picture& picture, Position position, double tolerance_px = 0.5) const {
        const Blob blob(picture);
        const Vec2 expected = shot.camera.project(position, shot.size).value();
        EXPECT_NEAR(blob.x, expected.x, tolerance_px) << "at " << shot.time_s << " s";
        EXPECT_NEAR(blob.y, expected.y, tolerance_px) << "at " << shot.time_s << " s";
    }

    Scene scene;
    Shot shot;
    FrameStats stats;
};

} // namespace hg::test
