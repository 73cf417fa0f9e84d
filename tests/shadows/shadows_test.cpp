#include "api/state.h"
#include "shadows/measure.h"

namespace hg::test {
namespace {

using ShadedShadows = EachShading;
INSTANTIATE_TEST_SUITE_P(, ShadedShadows, shadings);

constexpr Vec3 side_sun{0.8f, 0.6f, 0};

Position to_position(dvec3 point) {
    return {point.x, point.y, point.z};
}

/// For each pixel, the share of the sun that reaches it; 1 where the surface faces away.
Picture sunlit_share(Scene& scene, Shot shot) {
    Picture share = radiance(scene, shot);
    shot.settings.shadows = false;
    const Picture open = radiance(scene, shot);
    for (size_t i = 0; i < open.values.size(); ++i)
        share.values[i] = open.values[i] > 0.005f ? share.values[i] / open.values[i] : 1;
    return share;
}

/// Flat ground, and a ball that hangs where its shadow is centred on a given point.
struct BallScene {
    BallScene(double map_m, Vec3 toward_sun, dvec3 shadow_centre, double ball_radius_m, double beam_m)
        : scene(renderer().create_scene(flat_map(map_m))),
          sun(glm::normalize(dvec3(toward_sun.x, toward_sun.y, toward_sun.z))), centre(shadow_centre + sun * beam_m),
          radius_m(ball_radius_m) {
        scene.set_daylight(sun_alone(toward_sun));
        scene.add_props(
            std::array{PropDesc{scene.add_model(make_sphere(1, 24)), to_position(centre), {}, float(radius_m)}});
    }

    /// How near the point's sunbeam comes to the ball's centre, in radii.
    double miss(dvec3 point) const { return glm::length(glm::cross(centre - point, sun)) / radius_m; }

    /// Expects the shadow where rays put it, and returns the count of pixels in its penumbra.
    int check(const Shot& shot, double margin) {
        const Picture share = sunlit_share(scene, shot);
        const double map_m = scene.bounds().high.x;
        int shaded = 0, wrong = 0, partial = 0;
        for_ground_pixels(shot, [&](int x, int y, dvec3 point) {
            if (std::min(point.x, point.z) < 0 || std::max(point.x, point.z) > map_m) return;
            const float lit = value_at(share, x, y);
            shaded += miss(point) < 1 - margin;
            wrong += (miss(point) < 1 - margin && lit > 0.1f) || (miss(point) > 1 + margin && lit < 0.9f);
            partial += lit > 0.1f && lit < 0.9f;
        });
        EXPECT_GT(shaded, 30);
        EXPECT_LE(wrong, shaded / 100);
        return partial;
    }

    Scene scene;
    dvec3 sun;
    dvec3 centre;
    double radius_m;
};

render::ShadowVolumes volumes_of(Scene& scene, const Shot& shot) {
    return render::fit_shadow_volumes(scene.state().world, {shot.camera, {shot.size.width, shot.size.height}}, {});
}

/// The root of the texels on a square metre of level ground.
double texels_per_m(const render::ShadowWindow& window, dvec3 point) {
    const auto texel = [&](dvec3 at) {
        const glm::dvec4 projected = window.grid.texel_from_world * glm::dvec4(at, 1);
        return dvec2(projected) / projected.w;
    };
    const dvec2 east = texel(point + dvec3(1e-3, 0, 0)) - texel(point),
                south = texel(point + dvec3(0, 0, 1e-3)) - texel(point);
    return std::sqrt(std::abs(east.x * south.y - east.y * south.x)) / 1e-3;
}

TEST(Warp, GivesHalfAsManyTexelsAgainNearTheEyeAtFifteenDegrees) {
    Scene scene = renderer().create_scene(flat_map(4096));
    const render::ShadowAim aim{{0.8f, 0.6f, 0}, -64, 2048};
    for (const double distance_m : {30, 150}) {
        for (int eighth = 0; eighth < 8; ++eighth) {
            Shot shot{Camera::orbit({2048, 0, 2048}, distance_m, float(eighth) * pi / 4, glm::radians(15.0f))};
            const render::ShadowVolumes volumes = volumes_of(scene, shot);
            const auto warped = render::aim_warped(aim, volumes, render::Viewpoint(shot.camera, ivec2(1)).forward);
            ASSERT_TRUE(warped);
            const Position nearest = scene.cast_ray(shot.camera.ray({960, 1080}, shot.size)).value();
            const dvec3 point(nearest.x, nearest.y, nearest.z);

            // Facing the sun, the view's depth runs along the beams, where no perspective warp can spread texels
            // (Wimmer et al. call this the duelling frusta case), so less is gained there.
            const double gain = eighth == 6 ? 1.4 : 1.5;
            EXPECT_GE(texels_per_m(*warped, point),
                      gain * texels_per_m(render::aim_steady(aim, volumes.hulls[0], {}), point))
                << distance_m << " m, heading " << eighth;
        }
    }
    const Shot steep{Camera::orbit({2048, 0, 2048}, 150, 0, glm::radians(31.0f))};
    EXPECT_FALSE(render::aim_warped(aim, volumes_of(scene, steep), render::Viewpoint(steep.camera, ivec2(1)).forward));
}

TEST_P(ShadedShadows, WarpingSharpensThemInPlace) {
    BallScene ball(1024, side_sun, {512, 0, 522}, 2.5, 40);
    Shot shot = shot_of(Camera::orbit({512, 0, 512}, 30, 0, glm::radians(15.0f)));
    shot.settings.shadow_size = 512;
    shot.settings.soft_ground_shadows = false;
    const int warped_penumbra = ball.check(shot, 0.2);
    shot.settings.warped_shadows = false;
    EXPECT_GT(ball.check(shot, 0.3), 1.3 * warped_penumbra);
}

TEST_P(ShadedShadows, OnTheGroundEqualBlurredCoverage) {
    BallScene ball(64, side_sun, {32, 0, 20}, 7, 200);
    const Shot shot = shot_of(Camera::top(ball.scene.bounds()));
    const dvec2 texel_m =
        render::aim_steady({ball.sun, -64, 256}, volumes_of(ball.scene, shot).hulls[0], {}).grid.texel_m;

    // The 5×5 kernel's deviation is one texel of the half-size map. Its first axis is level, and across the sunbeams.
    const dvec3 across(0, 0, 2 * texel_m.x), along(2 * texel_m.y / ball.sun.y, 0, 0);
    const Picture share = sunlit_share(ball.scene, shot);
    double squares = 0, hard_squares = 0, count = 0;
    for_ground_pixels(shot, [&](int x, int y, dvec3 point) {
        if (std::abs(ball.miss(point) - 1) > 0.3) return;
        double lit = 0, total = 0;
        for (int i = 0; i < 25 * 25; ++i) {
            const dvec2 step = dvec2(ivec2(i % 25, i / 25) - 12) / 4.0;
            const double weight = std::exp(-glm::dot(step, step) / 2);
            total += weight;
            lit += ball.miss(point + across * step.x + along * step.y) > 1 ? weight : 0;
        }
        if (lit / total < 0.02 || lit / total > 0.98) return;
        squares += std::pow(value_at(share, x, y) - lit / total, 2);
        hard_squares += std::pow((ball.miss(point) > 1) - lit / total, 2);
        ++count;
    });
    RecordProperty("rms", std::to_string(std::sqrt(squares / count)));
    EXPECT_LE(std::sqrt(squares / count), 0.05);
    EXPECT_GT(std::sqrt(hard_squares / count), 0.15);
}

TEST_P(ShadedShadows, ComeFromFarOffScreenAtEveryZoom) {
    for (const double distance_m : {2, 200, 81'000}) {
        SCOPED_TRACE(distance_m);
        BallScene ball(81'920, side_sun, {41'000, 0, 41'000}, distance_m / 10, std::max(0.8 * distance_m, 3000.0));
        Shot shot = shot_of(Camera::orbit({41'000, 0, 41'000}, distance_m, 0.3f, 0.9f));
        shot.settings.shadow_size = 512;
        ball.check(shot, 0.25);
    }
}

TEST_P(ShadedShadows, LeaveNoAcneOnANearWallWhenWarped) {
    Scene scene = renderer().create_scene(flat_map());
    scene.set_daylight(sun_alone({0.4f, 0.6f, 0.7f}));
    scene.add_props(std::array{PropDesc{scene.add_model(make_box({40, 20, 1})), {128, 0, 128}}});
    Shot shot = shot_of(Camera::orbit({128, 3, 128}, 8, 0, 0));
    shot.settings.shadow_size = 1024;
    const Picture share = sunlit_share(scene, shot);
    int spotted = 0;
    for (int y = 64; y < 192; ++y)
        for (int x = 0; x < 256; ++x) spotted += value_at(share, x, y) < 0.9f;
    EXPECT_LE(spotted, 50);
}

TEST_P(ShadedShadows, LeaveNoAcneUnderALowSun) {
    for (const bool is_foliage : {false, true}) {
        Scene scene = renderer().create_scene(flat_map());
        scene.set_daylight(sun_alone({1, 0.1f, 0.5f}));
        const ModelId sheet =
            scene.add_model(make_box({20, 12, 0.001f}, {.double_sided = is_foliage, .foliage = is_foliage}));
        scene.add_props(std::array{PropDesc{sheet, {128, 0, 128}, Rotation::from_yaw(is_foliage ? 2.6f : -0.2f)}});
        const Shot shot = shot_of(Camera::orbit({128, 6, 128}, 40, is_foliage ? pi : 0, 0.3f));
        const Picture share = sunlit_share(scene, shot),
                      heights = renderer().render_still(scene, shot, {.layer = Layer::Height});
        int seen = 0, spotted = 0;
        for (int y = 2; y < 254; ++y) {
            for (int x = 2; x < 254; ++x) {
                const auto is_sheet = [&](int step) { return value_at(heights, x + step, y + step) > 1; };
                if (!is_sheet(-2) || !is_sheet(2)) continue;
                ++seen;
                spotted += value_at(share, x, y) < 0.9f;
            }
        }
        EXPECT_GT(seen, 5000);
        EXPECT_LE(spotted, seen / 500) << is_foliage;
    }
}

TEST(Shadows, OfWhatStandsBehindAHillMissItsSunnySide) {
    const auto ridge = [](double x, double) { return std::max(20 - std::abs(x - 128), 0.0); };
    Scene scene = renderer().create_scene(make_map({256, 256}, 1, ridge));
    scene.set_daylight(sun_alone({1, 0.2f, 0}));
    scene.add_props(std::array{PropDesc{scene.add_model(make_box({4, 8, 40})), {100, 0, 128}}});
    Shot shot = small_shot(Camera::top(scene.bounds()));
    shot.settings.shadow_size = 512;
    const Picture share = sunlit_share(scene, shot);
    for (int x = 131; x < 147; ++x) EXPECT_GT(value_at(share, x, 128), 0.98f) << x;
}

/// Posts on a grid, 16 m apart.
struct Orchard {
    Orchard() {
        scene.set_daylight(sun_alone({0.6f, 0.6f, 0.3f}));
        const ModelId post = scene.add_model(make_box({3, 8, 3}));
        std::vector<PropDesc> props(size_t(32) * 32);
        for (int i = 0; i < 32 * 32; ++i) props[size_t(i)] = {post, {8.0 + i % 32 * 16, 0, 8.0 + int(i / 32) * 16}};
        scene.add_props(props);
        shot.settings.shadow_size = 512;
    }

    Scene scene = renderer().create_scene(flat_map(512));
    View view = renderer().create_view();
    Shot shot = small_shot(Camera::top({{128, 0, 128}, {384, 20, 384}}));
};

TEST(Shadows, DoNotShimmerWhileTheViewPans) {
    Orchard orchard;
    Shot& shot = orchard.shot;
    const uint64_t all_triangles = draw(orchard.view, orchard.scene, shot).shadow_triangles;
    const Picture first = orchard.view.read_picture();
    uint64_t redrawn = 0;
    for (int moved_px = 3; moved_px <= 18; moved_px += 3) {
        shot.camera.eye.x = shot.camera.target.x += 3;
        redrawn += draw(orchard.view, orchard.scene, shot).shadow_triangles;
        const Picture now = orchard.view.read_picture();
        int worst = 0;
        for (size_t i = 0; i < now.rgba.size(); ++i) {
            if (int(i / 4 % 256) + moved_px < 256)
                worst = std::max(worst, std::abs(now.rgba[i] - first.rgba[i + 4 * size_t(moved_px)]));
        }
        EXPECT_LE(worst, 2) << moved_px;
    }
    EXPECT_GT(redrawn, 0u);
    EXPECT_LT(redrawn, all_triangles / 2);
}

TEST(Shadows, CostNothingBeyondTheirDistance) {
    Scene scene = renderer().create_scene(flat_map(2048));
    scene.set_daylight(sun_alone({0.6f, 0.6f, 0}));
    scene.add_props(std::array{PropDesc{scene.add_model(make_box({60, 60, 60})), {1024, 0, 1000}}});
    Shot shot = small_shot({.eye = {1024, 40, 2000}, .target = {1024, 0, 1700}});
    shot.settings.shadow_size = 256;
    for (const float distance_m : {200.0f, 2000.0f}) {
        shot.camera.shadow_distance_m = distance_m;
        FrameStats stats;
        renderer().render_still(scene, shot, {.stats = &stats});
        EXPECT_EQ(stats.shadow_triangles > 0, distance_m > 1000) << distance_m;
    }
}

TEST(Shadows, FollowASlowSunInRareSmallSteps) {
    Orchard orchard;
    Picture before;
    int redraws = 0;
    for (int frame = 0; frame < 20; ++frame) {
        const float azimuth = 0.5f + glm::radians(0.02f) * float(frame);
        orchard.scene.set_daylight(sun_alone({0.8f * std::cos(azimuth), 0.6f, 0.8f * std::sin(azimuth)}));
        redraws += draw(orchard.view, orchard.scene, orchard.shot).shadow_triangles > 0;
        Picture now = orchard.view.read_picture();
        EXPECT_GT(frame == 0 ? 99 : psnr(before, now), 32) << frame;
        before = std::move(now);
    }
    EXPECT_GE(redraws, 3);
    EXPECT_LE(redraws, 4);
}

TEST(Shadows, OfScatteredEditsAreRedrawnApartAndEqualFreshOnes) {
    Orchard orchard;
    Scene& scene = orchard.scene;
    const uint64_t all_triangles = draw(orchard.view, scene, orchard.shot).shadow_triangles;
    for (const MapPoint corner : {MapPoint{144, 144}, {368, 144}, {144, 368}, {368, 368}, {16, 496}})
        scene.remove_props(scene.find_props(corner, 14));
    EXPECT_LT(draw(orchard.view, scene, orchard.shot).shadow_triangles, all_triangles / 5);
    EXPECT_EQ(orchard.view.read_picture().rgba, renderer().render_still(scene, orchard.shot).rgba);
}

} // namespace
} // namespace hg::test
