#include "content/map.h"
#include "shadows/measure.h"

#include <algorithm>
#include <random>

namespace hg::test {
namespace {

using ShadedLamps = EachShading;
INSTANTIATE_TEST_SUITE_P(, ShadedLamps, shadings);

constexpr int cluster_count = 32 * 18 * 16;

/// The red light that the lamps bring to level ground, as the public header describes it.
double red_light(std::span<const LampDesc> lamps, dvec3 point) {
    double sum = 0;
    for (const LampDesc& lamp : lamps) {
        const double east = lamp.position.x - point.x, up = lamp.position.y, south = lamp.position.z - point.z;
        const double square = (east * east + up * up + south * south) / (lamp.range_m * lamp.range_m);
        if (square >= 1) continue;
        const dvec3 to_lamp = glm::normalize(dvec3(east, up, south));
        double beam = 1;
        if (const std::optional<LampCone>& cone = lamp.cone) {
            const dvec3 axis = glm::normalize(dvec3(cone->direction.x, cone->direction.y, cone->direction.z));
            const double outer = std::cos(cone->outer_angle), inner = std::cos(cone->inner_angle);
            beam = std::clamp((-glm::dot(axis, to_lamp) - outer) / (inner - outer), 0.0, 1.0);
        }
        sum += lamp.color.r * std::pow(1 - square, 2) / (1 + 8 * square) * beam * beam * to_lamp.y;
    }
    return sum;
}

Map matte_map() {
    auto map = std::make_shared<content::Map>(*flat_map().content());
    map->layers.at(0).specular = 0;
    return Map(std::move(map));
}

/// Flat ground with no light but that of lamps.
struct DarkField {
    DarkField() {
        Daylight light = sun_alone({0, 1, 0}, 0);
        light.plain->sky = light.plain->ground = {1, 1, 1};
        scene.set_daylight(light);
        albedo = value_at(radiance(scene, small_shot(Camera::top(scene.bounds()))), 128, 128);
        scene.set_daylight(sun_alone({0, 1, 0}, 0));
    }

    /// The greatest difference of any pixel within 100 m from the sum over all lamps.
    double error(const Shot& shot, std::span<const LampDesc> lamps) {
        const Picture picture = radiance(scene, shot, &stats);
        double worst = 0, brightest = 0;
        for_ground_pixels(shot, [&](int x, int y, dvec3 point) {
            if (std::max(std::abs(point.x - 128), std::abs(point.z - 128)) > 100) return;

            // At a grazing angle a pixel is shaded at several points, none of them its centre.
            const Position eye = shot.camera.eye;
            if (std::hypot(point.x - eye.x, point.z - eye.z) > 5 * eye.y && !shot.camera.orthographic_size_m) return;
            const double expected = albedo * red_light(lamps, point);
            brightest = std::max(brightest, expected);
            worst = std::max(worst, std::abs(value_at(picture, x, y) - expected));
        });
        EXPECT_TRUE(lamps.empty() || brightest > 0.05);
        return worst;
    }

    Scene scene = renderer().create_scene(matte_map());
    double albedo = 0;
    FrameStats stats;
};

std::vector<LampDesc> scattered_lamps(size_t count) {
    std::mt19937 random(5);
    const auto between = [&](float low, float high) { return low + (high - low) * float(random() % 4096) / 4096; };
    std::vector<LampDesc> lamps(count);
    for (size_t i = 0; i < count; ++i) {
        lamps[i] = {
            {between(0, 256), between(1.5f, 4), between(0, 256)}, {between(0.3f, 1), 0.5f, 0.2f}, between(5, 12)};
        if (i % 5 < 2) lamps[i].cone = LampCone{{between(-1, 1), -1, between(-1, 1)}, 0.1f, between(0.5f, 1.5f)};
    }
    return lamps;
}

Shot above(Shot shot) {
    shot.camera = Camera::orbit({128, 0, 128}, 60, 0.4f, 0.9f);
    return shot;
}

TEST_P(ShadedLamps, ClustersEqualTheSumOverEveryLamp) {
    DarkField field;
    const std::vector<LampDesc> lamps = scattered_lamps(2048 + 1365);
    field.scene.add_lamps(lamps);
    for (const Camera& camera :
         {Camera::orbit({128, 0, 128}, 150, 0.4f, 0.8f), Camera::orbit({128, 0, 128}, 30, 2, 0.3f),
          Camera::top({{64, 0, 40}, {192, 10, 216}})}) {
        Shot shot = shot_of(camera);
        shot.size = {160, 90};
        EXPECT_LE(field.error(shot, lamps), 1 / 255.0);
        EXPECT_EQ(field.stats.dropped_lamps, 0u);
        EXPECT_GT(field.stats.visible_lamps, 300u);
        EXPECT_LT(field.stats.listed_lamps / double(cluster_count), field.stats.visible_lamps / 10.0);
    }
}

TEST_P(ShadedLamps, FullClustersDropAndCountTheFaintest) {
    DarkField field;
    std::vector<LampDesc> lamps(600, {{128, 3, 128}, {1e-6f, 1e-6f, 1e-6f}, 6});
    for (size_t i = 0; i < 200; ++i) lamps[3 * i + 2].color = {0.01f, 0.01f, 0.01f};
    field.scene.add_lamps(lamps);
    const Shot shot = above(shot_of({}));
    EXPECT_LE(field.error(shot, lamps), 1 / 255.0);
    EXPECT_GT(field.stats.dropped_lamps, 0u);
    EXPECT_EQ(field.stats.dropped_lamps * 255, field.stats.listed_lamps * (600 - 255));

    Shot serial = shot;
    serial.settings.barriers_everywhere = true;
    EXPECT_EQ(radiance(field.scene, shot).values, radiance(field.scene, serial).values);
}

TEST(Lamps, MoveGoOutAndCostNothingOnceGone) {
    DarkField field;
    const Shot shot = above(small_shot({}));
    field.error(shot, {});
    field.error(shot, {});
    const uint32_t plain_dispatches = field.stats.dispatches;

    std::vector<LampDesc> lamps(max_lamps, {{5000, 3, 0}});
    const std::vector<LampId> ids = field.scene.add_lamps(lamps);
    EXPECT_THROW(field.scene.add_lamps(std::array{LampDesc()}), Error);
    const LampDesc moved{{130, 3, 125}, {1, 0, 0}, 9};
    field.scene.change_lamps({.count = 1,
                              .ids = &ids.back(),
                              .positions = &moved.position,
                              .colors = &moved.color,
                              .ranges_m = &moved.range_m});
    EXPECT_LE(field.error(shot, {&moved, 1}), 1 / 255.0);
    EXPECT_EQ(field.stats.visible_lamps, 1u);

    field.scene.remove_lamps(ids);
    EXPECT_EQ(field.error(shot, {}), 0);
    EXPECT_EQ(field.stats.dispatches, plain_dispatches);
    EXPECT_THROW(field.scene.remove_lamps(ids), Error);
}

TEST(Lamps, RideOnAUnitUntilItIsRemoved) {
    DarkField field;
    Scene& scene = field.scene;
    const ModelId model = scene.add_model(make_box({1, 1, 1}));
    const auto spawn = [&] {
        const std::vector<UnitId> units = scene.add_units(model, 1, 2);
        const Position underground{120, -5, 128};
        const float yaw = pi / 2;
        scene.submit_tick(0, {.count = 1, .ids = units.data(), .positions = &underground, .yaws = &yaw});
        return units;
    };
    const std::vector<UnitId> units = spawn();
    scene.add_lamps(std::array{LampDesc{{0, 4, 3}, {1, 1, 1}, 6, LampCone{{0, -1, 1}}, false, units[0]}});
    const std::array expected{LampDesc{{126, 3, 128}, {1, 1, 1}, 12, LampCone{{1, -1, 0}}}};
    EXPECT_LE(field.error(above(small_shot({})), expected), 1 / 255.0);

    scene.remove_units(units);
    EXPECT_EQ(spawn()[0].index, units[0].index);
    EXPECT_EQ(field.error(above(small_shot({})), {}), 0);
}

TEST(Lamps, RefuseBadValues) {
    Scene scene = renderer().create_scene(flat_map());
    for (const LampDesc& lamp :
         {LampDesc{.position = {NAN, 0, 0}}, LampDesc{.color = {-1, 0, 0}}, LampDesc{.range_m = 0},
          LampDesc{.cone = LampCone{{0, 0, 0}}}, LampDesc{.cone = LampCone{.outer_angle = 45}}, LampDesc{.joint = 0},
          LampDesc{.unit = {3, 1}}}) {
        EXPECT_THROW(scene.add_lamps(std::array{lamp}), Error);
    }
    EXPECT_THROW(scene.change_lamps({.count = 1}), Error);
}

TEST_P(ShadedLamps, NightLightsAThirdOfTheWindows) {
    Scene scene = renderer().create_scene(flat_map());
    const ModelId window =
        scene.add_model(make_box({6, 1, 6}, {.color = {0.05f, 0.06f, 0.08f}, .glow = 1, .glows_at_night = true}));
    std::vector<PropDesc> props;
    props.reserve(1024);
    for (int i = 0; i < 1024; ++i) props.push_back({window, {4.0 + i % 32 * 8, 0, 4.0 + int(i / 32) * 8}});
    scene.add_props(props);
    scene.add_lamps(std::array{LampDesc{.position = {128, 3, 128}, .range_m = 4, .only_at_night = true}});

    for (const float hour : {12.0f, 23.0f}) {
        scene.set_daylight({.hour = hour});
        FrameStats stats;
        const Picture picture = radiance(scene, shot_of(Camera::top(scene.bounds())), &stats);
        int amber = 0;
        for (const PropDesc& prop : props) {
            const int x = int(prop.position.x), y = int(prop.position.z);
            amber += value_at(picture, x, y) > std::max(1.0f, 3 * value_at(picture, x, y, 2));
        }
        EXPECT_NEAR(amber, hour == 12 ? 0 : 341, hour == 12 ? 0 : 50);
        EXPECT_EQ(stats.visible_lamps, hour == 12 ? 0u : 1u);
    }
}

} // namespace
} // namespace hg::test
