// The water as pictures and the public calls show it.
#include "content/map.h"
#include "support/rendering.h"

#include <highground/error.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <complex>

namespace hg::test {
namespace {

constexpr double middle = 256;

Map sea_map(const std::function<double(double)>& height_at_x, const std::function<void(content::Water&)>& edit = {}) {
    content::Map map = *make_map({128, 128}, 4, [&](double x, double) { return height_at_x(x); }, 0.0f).content();
    if (edit) edit(*map.water);
    return Map(std::make_shared<const content::Map>(std::move(map)));
}

Map level_bed(double depth_m) {
    return sea_map([=](double) { return -depth_m; });
}

/// The waterline runs from north to south through the middle.
double beach_m(double x) {
    return std::clamp((x - middle) * 0.06, -12.0, 6.0);
}

Map beach() {
    return sea_map(beach_m);
}

Scene make_scene(const Map& map, float wind_mps) {
    Scene scene = renderer().create_scene(map);
    scene.set_daylight({.plain = PlainLight{}});
    scene.set_sea_wind({.speed_mps = wind_mps});
    return scene;
}

Camera from_above(double side_m) {
    const double half = side_m / 2;
    return Camera::top({{middle - half, -20, middle - half}, {middle + half, 20, middle + half}});
}

/// Of a pixel's centre in a picture from above.
double coordinate_m(int pixel, double side_m) {
    return middle + (pixel + 0.5 - 128) * side_m / 256;
}

double mean_of(const Picture& picture, ivec2 low, ivec2 high, int channel = 0) {
    double sum = 0;
    for (int y = low.y; y < high.y; ++y) {
        for (int x = low.x; x < high.x; ++x) sum += value_at(picture, x, y, channel);
    }
    return sum / ((high.x - low.x) * (high.y - low.y));
}

bool has_pass(const FrameStats& stats, std::string_view prefix) {
    return std::ranges::any_of(stats.passes, [&](const PassTime& pass) { return pass.name.starts_with(prefix); });
}

class Water : public testing::TestWithParam<const char*> {
protected:
    static Shot shot_of(const Camera& camera, double time_s = 0) {
        Shot shot = small_shot(camera);
        shot.time_s = time_s;
        shot.settings.shadows = false;
        shot.settings.shore = false;
        shot.settings.set("shading", GetParam());

        return shot;
    }

    static Picture draw(Scene& scene, const Shot& shot, Layer layer = Layer::Radiance) {
        return renderer().render_still(scene, shot, {.layer = layer});
    }
};

INSTANTIATE_TEST_SUITE_P(Shading, Water, testing::Values("visibility", "forward"));

TEST_P(Water, AbsorbsByBeerAndLambert) {
    // The difference between a light and a dark plate is all that came through the water.
    const auto contrast = [&](double depth_m) {
        Scene scene = make_scene(level_bed(30), 0);
        const ModelId light = scene.add_model(make_box({20, 1, 40}, {.color = {0.8f, 0.8f, 0.8f}, .specular = 0}));
        const ModelId dark = scene.add_model(make_box({20, 1, 40}, {.color = {0.1f, 0.1f, 0.1f}, .specular = 0}));
        scene.add_props(std::array{PropDesc{light, {middle - 10, -depth_m - 1, middle}},
                                   PropDesc{dark, {middle + 10, -depth_m - 1, middle}}});
        const Picture picture = draw(scene, shot_of(from_above(40)));
        dvec3 difference;
        for (int i = 0; i < 3; ++i) difference[i] = value_at(picture, 64, 128, i) - value_at(picture, 192, 128, i);
        return difference;
    };
    const dvec3 kept = contrast(4) / contrast(2), per_clear_depth(13, 3.6, 3.2);
    for (int i = 0; i < 3; ++i)
        EXPECT_NEAR(kept[i] / std::exp(-per_clear_depth[i] * 2 / 18), 1, 0.03) << "channel " << i;
}

TEST_P(Water, RefractionTakesNothingFromTheBordersOrTheForeground) {
    Scene scene = make_scene(level_bed(2), 6);
    const ModelId red = scene.add_model(make_box({3, 1, 3}, {.color = {1, 0, 0}, .glow = 1}));
    Shot shot = shot_of(from_above(12));
    shot.settings.reflections = false;
    const Picture bare = draw(scene, shot);
    scene.add_props(std::array{PropDesc{red, {middle, 3, middle}}});
    const Picture picture = draw(scene, shot);

    const double green = mean_of(bare, {0, 0}, {256, 256}, 1);
    for (int y = 0; y < 256; ++y) {
        for (int x = 0; x < 256; ++x) {
            if (std::max(std::abs(x - 127.5), std::abs(y - 127.5)) < 33) continue;
            ASSERT_NEAR(value_at(picture, x, y), value_at(bare, x, y), 0.1) << x << ", " << y;
            ASSERT_GT(value_at(picture, x, y, 1), 0.4 * green) << x << ", " << y;
        }
    }
}

TEST_P(Water, MirrorsWhatIsAboveItAndNothingBelow) {
    Scene scene = make_scene(level_bed(60), 0);
    const ModelId marker = scene.add_model(make_sphere(1.5f, 8, {.color = {1, 0, 0}, .glow = 1}));
    scene.add_props(std::array{PropDesc{marker, {middle + 5, 6, middle}}, PropDesc{marker, {middle - 8, -5, middle}}});
    Shot shot = shot_of(Camera::orbit({middle, 0, middle}, 70, 0.3f, 0.25f));
    const Picture with = draw(scene, shot);
    shot.settings.reflections = false;
    const Picture without = draw(scene, shot);

    dvec3 moments(0);
    for (int y = 0; y < 256; ++y) {
        for (int x = 0; x < 256; ++x) {
            if (value_at(with, x, y) > value_at(without, x, y) + 0.1) moments += dvec3(x + 0.5, y + 0.5, 1);
        }
    }
    const Vec2 expected = shot.camera.project({middle + 5, -6, middle}, shot.size).value_or(Vec2{});
    ASSERT_GT(moments.z, 100);
    EXPECT_NEAR(moments.x / moments.z, expected.x, 2);
    EXPECT_NEAR(moments.y / moments.z, expected.y, 2);
}

TEST_P(Water, ReflectsTheSkyByFresnel) {
    Scene scene = make_scene(level_bed(60), 0);
    const Shot shot = shot_of({.eye = {middle, 5, middle}, .target = {middle, 5, 0}});
    for (const float hour : {12.0f, 17.5f}) {
        scene.set_daylight({.hour = hour, .weather = {.cloud_cover = 0, .haze = 0}});
        const Picture picture = draw(scene, shot);

        // At such flat angles the water's own colour adds little.
        const auto measured = [&](int below_horizon_px, int c) {
            return value_at(picture, 128, 128 + below_horizon_px, c) /
                   value_at(picture, 128, 128 - below_horizon_px, c);
        };
        const auto expected = [&](int below_horizon_px) {
            const double cosine = -shot.camera.ray({128, float(128 + below_horizon_px)}, shot.size).direction.y;
            return 0.02 + 0.98 * std::pow(1 - cosine, 5);
        };
        for (int c = 0; c < 3; ++c) {
            for (const int px : {20, 50}) EXPECT_NEAR(measured(px, c), expected(px), 0.2) << hour << " h, " << px;
            EXPECT_GT(measured(20, c) - measured(50, c), (expected(20) - expected(50)) / 2) << hour << " h";
        }
    }
}

TEST_P(Water, AsyncEqualsSerial) {
    Scene scene = make_scene(level_bed(20), 12);
    Shot shot = shot_of(from_above(100), 3);
    shot.size = {96, 96};
    const Picture overlapped = draw(scene, shot);
    shot.settings.barriers_everywhere = true;
    EXPECT_TRUE(overlapped.values == draw(scene, shot).values);
}

TEST_P(Water, AMapsRipplesSlideAtTheirSpeed) {
    const auto normals = std::make_shared<content::Image>(ivec2(64));
    for (int i = 0; i < 64 * 64; ++i)
        normals->values[size_t(i)] = {128 + 100 * std::sin(2 * pi * float(i % 64) / 64), 128, 230, 255};
    const auto add_ripples = [&](content::Water& water) { water.ripples = {{normals, 32, {1.5f, 0}}}; };
    Scene scene = make_scene(sea_map([](double) { return -60; }, add_ripples), 1);
    const auto phase_at = [&](double time_s) {
        const Picture picture = draw(scene, shot_of(from_above(128), time_s));
        std::complex<double> moment = 0;
        for (int x = 0; x < 256; ++x)
            moment += mean_of(picture, {x, 0}, {x + 1, 256}, 2) * std::polar(1.0, pi * x / 32.0);
        return moment;
    };
    EXPECT_NEAR(std::arg(phase_at(14) / phase_at(10)) / (2 * pi) * 32 / 4, 1.5, 0.05 * 1.5);
}

TEST_P(Water, TheGameGetsTheHeightsThatAreDrawn) {
    Scene scene = make_scene(level_bed(60), 20);

    // The layer shows a pixel's nearest sample, which lies above its centre; small pixels keep that bias down.
    Camera slanted = Camera::orbit({middle, 0, middle}, 120, 1, 0.5f);
    slanted.fov_y = 0.3f;
    for (const Camera& camera : {from_above(100), slanted}) {
        const Shot shot = shot_of(camera, 1234.5);
        const Picture drawn = draw(scene, shot, Layer::Height);
        double error = 0, energy = 0;
        for (int i = 0; i < 64; ++i) {
            const int x = 9 + 31 * (i % 8), y = 40 + 29 * (i / 8);
            const Ray ray = camera.ray({float(x) + 0.5f, float(y) + 0.5f}, shot.size);
            const double height_m = value_at(drawn, x, y), along = (height_m - ray.origin.y) / ray.direction.y;
            const MapPoint point{ray.origin.x + along * ray.direction.x, ray.origin.z + along * ray.direction.z};
            error += std::pow(scene.water_heights(shot.time_s, {&point, 1})[0] - height_m, 2) / 64;
            energy += height_m * height_m / 64;
        }
        EXPECT_GT(std::sqrt(energy), 0.4);
        EXPECT_LT(std::sqrt(error), 0.15 * std::sqrt(energy));
    }
}

TEST_P(Water, OnlyBoatsKeepTheirDecksDry) {
    Scene scene = make_scene(level_bed(30), 0);
    const Model plate = make_box({10, 1, 10}, {.color = {0.8f, 0.1f, 0.1f}});
    scene.add_props(std::array{PropDesc{scene.add_model(plate, {SurfaceClass::Boat}), {middle - 10, -3, middle}},
                               PropDesc{scene.add_model(plate), {middle + 10, -3, middle}}});
    Shot shot = shot_of(from_above(40));
    const Picture wet = draw(scene, shot);
    shot.settings.water = false;
    const Picture dry = draw(scene, shot);
    EXPECT_NEAR(value_at(wet, 64, 128), value_at(dry, 64, 128), 0.01);
    EXPECT_LT(value_at(wet, 192, 128), 0.5 * value_at(dry, 192, 128));
}

TEST_P(Water, PondsLieAtTheirOwnLevels) {
    Scene scene = make_scene(flat_map(512), 3);
    const PondId pond = scene.add_pond({.centre = {middle - 10, middle}, .size_m = {8, 24}, .level_m = 1});
    scene.add_pond({.centre = {middle + 10, middle}, .level_m = 3, .is_round = false, .fountain = 1});
    const Picture heights = draw(scene, shot_of(from_above(40)), Layer::Height);
    EXPECT_NEAR(value_at(heights, 64, 190), 1, 0.01);
    EXPECT_NEAR(value_at(heights, 100, 128), 0, 0.01);
    EXPECT_NEAR(value_at(heights, 220, 156), 3, 0.01);
    EXPECT_EQ(value_at(draw(scene, shot_of(from_above(40)), Layer::Class), 64, 190),
              float(SurfaceClass::BuildingWater));

    const std::array points{MapPoint{middle - 10, middle + 10}};
    EXPECT_EQ(scene.water_heights(0, points)[0], 1);
    scene.remove_pond(pond);
    EXPECT_TRUE(std::isnan(scene.water_heights(0, points)[0]));
    EXPECT_THROW(scene.remove_pond(pond), Error);
}

TEST_P(Water, ShipsRideTheWavesAndLeaveWakes) {
    Scene scene = make_scene(level_bed(60), 20);
    const UnitId unit = scene.add_units(scene.add_model(make_box({3, 3, 6}), {SurfaceClass::Boat}), 1)[0];
    for (const double time_s : {1.0, 3.0, 5.0}) {
        const std::array ships{Ship{unit, {middle, middle}, 0, 6, 3}};
        scene.sail(time_s, ships);
        EXPECT_NEAR(value_at(draw(scene, shot_of(from_above(40), time_s), Layer::Height), 128, 128),
                    scene.water_heights(time_s, {&ships[0].point, 1})[0] + 3, 0.35);
    }

    scene.set_sea_wind({.speed_mps = 0});
    for (int tick = 10; tick <= 20; ++tick)
        scene.sail(tick, std::array{Ship{unit, {middle + 4 * (tick - 20), middle}, pi / 2, 6, 3}});
    const Picture picture = draw(scene, shot_of(from_above(40), 20));
    EXPECT_GT(mean_of(picture, {60, 124}, {100, 132}), 3 * mean_of(picture, {160, 124}, {200, 132}));
}

TEST_P(Water, BreakersStayInTheSurfBandAndFollowEdits) {
    // A map with a generator of its own, here an idle one, gets none from its coast.
    Scene scene = make_scene(beach(), 7);
    Scene idle = make_scene(sea_map(beach_m, [](content::Water& water) { water.wave_generators.resize(1); }), 7);
    const auto offshore_foam_m = [&] {
        const Shot shot = shot_of(from_above(160), 3);
        const Picture with = draw(scene, shot), without = draw(idle, shot);
        std::vector<double> distances;
        for (int i = 0; i < 256 * 256; ++i) {
            if (value_at(with, i % 256, i / 256) > value_at(without, i % 256, i / 256) + 0.1)
                distances.push_back(middle - coordinate_m(i % 256, 160));
        }
        return distances;
    };
    const std::vector<double> foam_m = offshore_foam_m();
    EXPECT_GT(foam_m.size(), 100u);
    EXPECT_GE(double(std::ranges::count_if(foam_m, [](double m) { return m > -1 && m < 24; })),
              0.95 * double(foam_m.size()));

    for (Scene* edited : {&scene, &idle}) edited->flatten_ground({{middle, middle}, 200, 0.9f}, -10);
    EXPECT_TRUE(offshore_foam_m().empty());
}

TEST_P(Water, SurfRunsUpTheBeachTheSameWayInEveryStill) {
    Scene scene = make_scene(beach(), 12);
    const auto at = [&](double time_s) {
        Shot shot = shot_of(from_above(60), time_s);
        shot.settings.shore = true;
        return shot;
    };
    std::vector<double> reach_m;
    for (const double time_s : {3600.0, 3603.3, 3606.6, 3609.9}) {
        const Picture classes = draw(scene, at(time_s), Layer::Class);
        reach_m.push_back(60 * (mean_of(classes, {0, 0}, {256, 256}) / double(SurfaceClass::Sea) - 0.5));
    }
    EXPECT_GT(std::ranges::max(reach_m), 1);
    EXPECT_GT(std::ranges::max(reach_m) - std::ranges::min(reach_m), 1);

    // The last two lie on either side of a step.
    Shot serial = at(3600);
    serial.settings.barriers_everywhere = true;
    const Picture picture = draw(scene, at(3600), Layer::Color);
    EXPECT_EQ(picture.rgba, draw(scene, serial, Layer::Color).rgba);
    EXPECT_GT(psnr(picture, draw(scene, at(3599.999), Layer::Color)), 40);
}

TEST_P(Water, SurvivesJumpsOfTheCameraAndOfTime) {
    Scene scene = make_scene(beach(), 25);
    View view = renderer().create_view();
    Shot shot = shot_of(from_above(60));
    shot.settings.shore = true;
    shot.size = {64, 64};
    const auto fly = [&](double time_s, double z) {
        shot.time_s = time_s;
        shot.camera = Camera::orbit({middle, 0, z}, 80, 0, 1.2f);
        view.render(scene, shot);
    };
    for (int frame = 0; frame < 24; ++frame) fly(std::pow(-1.5, frame), frame * 97 % 500);

    // The slowest rates at which no step is skipped.
    const int rate = renderer().is_software() ? 2 : 5;
    for (int frame = 1; frame <= 30 * rate; ++frame) fly(100 + double(frame) / rate, middle + 2.0 * frame / rate);
    EXPECT_GT(psnr(view.read_picture(), draw(scene, shot, Layer::Color)), 30);
}

TEST_P(Water, AViewWithoutWaterHasNoPassForIt) {
    Scene scene = make_scene(beach(), 7);
    for (const double x : {middle, middle + 150}) {
        Shot shot = shot_of(Camera::orbit({x, 6, middle}, 60, 0, 1));
        shot.settings.time_passes = true;
        FrameStats stats;
        renderer().render_still(scene, shot, {.stats = &stats});
        EXPECT_EQ(has_pass(stats, "water"), x == middle);
        EXPECT_EQ(has_pass(stats, "mirror"), x == middle);
    }
}

TEST(Sea, IsNotMirroredWhileAllOfItInViewIsFarAway) {
    // Level land with a lake in the north, on a map so large that its edges are out of reach.
    const auto height_m = [](double, double z) { return z > 500 && z < 2000 ? -10 : 2; };
    Scene scene = make_scene(make_map({128, 128}, 64, height_m, 0.0f), 7);
    for (const double south_m : {2100, 5000}) {
        Shot shot = small_shot({.eye = {4096, 30, south_m}, .target = {4096, 25, south_m - 50}});
        shot.settings.time_passes = true;
        shot.settings.shadows = shot.settings.shore = false;
        FrameStats stats;
        renderer().render_still(scene, shot, {.stats = &stats});
        EXPECT_TRUE(has_pass(stats, "water.shade"));
        EXPECT_EQ(has_pass(stats, "mirror"), south_m == 2100);
    }
}

TEST(Sea, RefusesBadInput) {
    Scene scene = renderer().create_scene(level_bed(5));
    EXPECT_THROW(scene.set_sea_wind({.speed_mps = -1}), Error);
    EXPECT_THROW(scene.set_sea_wind({.speed_mps = NAN}), Error);
    EXPECT_THROW(scene.add_pond({.size_m = {0, 1}}), Error);
    EXPECT_THROW(scene.sail(0, std::array{Ship{}}), Error);
    EXPECT_THROW(scene.water_heights(0, std::array{MapPoint{NAN, 0}}), Error);
}

} // namespace
} // namespace hg::test
