// The ground's surface: how true it is, from any distance and anywhere on a map.
#include "content/map.h"
#include "procgen/ground.h"
#include "render/common/apron.layout.h"
#include "support/probes.h"

#include <highground/fog.hpp>
#include <highground/picking.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace hg::test {
namespace {

double hills(double x, double z) {
    return 10 * std::sin(x / 45) * std::cos(z / 38) + 0.05 * x;
}

dvec3 hills_normal(dvec3 at) {
    constexpr double step = 1e-4;
    const double here = hills(at.x, at.z);
    return glm::normalize(dvec3(here - hills(at.x + step, at.z), step, here - hills(at.x, at.z + step)));
}

double above_hills(dvec3 point) {
    return point.y - hills(point.x, point.z);
}

TEST(Shape, FollowsAnalyticHillsWithinAPixelAndADegree) {
    const Size cells{301, 157};
    Scene scene = lit_scene(make_map(cells, 2, hills));
    for (const double distance_m : {3.0, 40.0, 250.0}) {
        Shot shot = small_shot(Camera::orbit({330, hills(330, 150), 150}, distance_m, 0.7f, 0.9f));
        shot.settings.shadows = false;
        const Picture depths = render_layer(scene, shot, Layer::Depth),
                      normals = render_layer(scene, shot, Layer::Normal);
        double worst_px = 0, worst_degrees = 0, checked = 0;
        for (int i = 0; i < 128 * 128; ++i) {
            const int x = 2 * (i % 128), y = 2 * (i / 128);
            const double depth = value_at(depths, x, y), pixel_m = depth * std::tan(shot.camera.fov_y / 2) / 128;
            const auto point_at = [&](dvec2 offset) {
                return eye_of(shot) + ray_direction(shot, dvec2(x, y) + offset) * depth;
            };
            const dvec3 point = point_at(dvec2(0.5));
            if (!(point.x > 8 && point.z > 8 && point.x < 2 * cells.width - 8 && point.z < 2 * cells.height - 8))
                continue;

            // The depth is that of one of the pixel's samples.
            double error_m = infinity;
            for (const dvec2 offset : sample_offsets)
                error_m = std::min(error_m, std::abs(above_hills(point_at(offset))));
            const dvec3 normal(value_at(normals, x, y, 0), value_at(normals, x, y, 1), value_at(normals, x, y, 2));
            worst_px = std::max(worst_px, error_m / pixel_m);
            worst_degrees = std::max(worst_degrees, glm::degrees(glm::distance(normal, hills_normal(point))));
            ++checked;
        }
        EXPECT_GT(checked, 12'000);
        EXPECT_LE(worst_px, 1) << distance_m << " m away";
        EXPECT_LE(worst_degrees, 1) << distance_m << " m away";
    }
}

TEST(Shape, HasNoCracksFromTwoMetresToAllOfAnOblong81KmMap) {
    // Rough ground beside smooth, so that neighbouring patches differ by several levels.
    std::mt19937 random(1);
    const Map map = make_map({1013, 611}, 80, [&](double x, double z) {
        return (std::sin(x / 700) * std::sin(z / 900) > 0.2 ? 0.06 : 0.001) * double(random() % 1000);
    });
    const Color black{0, 0, 0};
    Scene scene = lit_scene(map, {.sun = black, .sky = black, .ground = black, .background = {9, 9, 9}});
    View view = renderer().create_view();
    const MapPoint middle{40'700, 24'100};
    for (int step = 0; step < 19; ++step) {
        const Position target{middle.x, scene.ground_height(middle), middle.z};
        Shot shot = small_shot(Camera::orbit(target, 2 * std::pow(1.87, step), 0.9f * float(step), 1.1f));
        shot.settings.shadows = false;
        view.render(scene, shot);
        const Picture picture = view.read_picture();
        int checked = 0, leaks = 0;
        for (int i = 0; i < 256 * 256; ++i) {
            const dvec3 ray = ray_direction(shot, ivec2(i % 256, i / 256)),
                        at = eye_of(shot) - ray * (shot.camera.eye.y / ray.y);
            if (std::abs(at.x - middle.x) > 39'000 || std::abs(at.z - middle.z) > 23'000) continue;
            ++checked;
            leaks += picture.rgba[4 * size_t(i)] > 8;
        }
        EXPECT_GT(checked, 15'000) << "step " << step;
        EXPECT_EQ(leaks, 0) << "step " << step;
    }
}

TEST(Shape, RaysMeetTheHillsWhereTheyFirstGoUnder) {
    Scene scene = lit_scene(make_map({301, 157}, 2, hills));
    std::mt19937 random(2);
    std::uniform_real_distribution<float> any(-1, 1);
    int hits = 0;
    for (int i = 0; i < 300; ++i) {
        const dvec3 origin{300 + 250 * any(random), 45, 157 + 100 * any(random)};
        const vec3 direction = glm::normalize(vec3{any(random), any(random) * 0.6f - 0.5f, any(random)});
        const auto is_inside = [](dvec3 at) { return at.x > 0 && at.z > 0 && at.x < 602 && at.z < 314; };
        dvec3 at = origin;
        while (is_inside(at) && at.y < 50 && above_hills(at) > 0) at += dvec3(direction) * 0.05;
        const std::optional<Position> hit =
            scene.cast_ray({{origin.x, origin.y, origin.z}, {direction.x, direction.y, direction.z}});
        ASSERT_EQ(hit.has_value(), is_inside(at) && at.y < 50) << "ray " << i;
        if (!hit) continue;
        EXPECT_LT(glm::distance(dvec3(hit->x, hit->y, hit->z), at), 0.25) << "ray " << i;
        EXPECT_NEAR(scene.ground_height({hit->x, hit->z}), hit->y, 1e-3);
        ++hits;
    }
    EXPECT_GT(hits, 100);
    EXPECT_THROW(scene.cast_ray({}), Error);
}

TEST(Shape, TheFarCornerOf81KmEqualsTheOrigin) {
    // The ground and its texture repeat every 5,120 m.
    const auto map = std::make_shared<content::Map>(*make_map({1024, 1024}, 80, [](double x, double z) {
                                                         return 20 * std::sin(std::fmod(x, 1280) * pi / 640) *
                                                                std::cos(std::fmod(z, 1280) * pi / 640);
                                                     }).content());
    map->layers = procgen::make_ground_layers(std::array{procgen::Ground::Gravel}, 1);
    map->layers[0].scattered = false;
    map->layers[0].albedo_repeat_m = map->layers[0].normal_repeat_m = vec2(5);
    Scene scene = lit_scene(Map(map));
    const ModelId box = scene.add_model(make_box({0.3f, 0.4f, 0.2f}));
    const DecalKindId kind =
        scene.add_decal_kind({.albedo = {.size = {2, 1}, .rgba = {255, 0, 0, 255, 0, 0, 255, 255}}});

    std::vector<Picture> pictures;
    for (const double corner_m : {0.0, 76'800.0}) {
        const MapPoint point{corner_m + 2700.3, corner_m + 2611.7};
        const Position target{point.x, scene.ground_height(point), point.z};
        scene.add_props(std::array{PropDesc{box, target, Rotation::from_yaw(1)}});
        scene.add_decals(std::array{DecalDesc{kind, {point.x + 0.4, point.z}, {0.5f, 0.3f}, 0.5f}});

        // Shadow texels lie on a grid of their own, which does not repeat with the ground.
        Shot shot = small_shot(Camera::orbit(target, 3, 0.4f, 0.8f));
        shot.settings.shadows = false;
        pictures.push_back(renderer().render_still(scene, shot));
    }
    EXPECT_GE(psnr(pictures[0], pictures[1]), 45);
}

TEST(Shape, NothingPopsInASlowZoom) {
    const auto map = std::make_shared<content::Map>(*make_map({301, 157}, 2, hills).content());
    map->layers = procgen::make_ground_layers(std::array{procgen::Ground::Gravel}, 1);
    Scene scene = lit_scene(Map(map));
    View view = renderer().create_view();
    Shot shot{.size = {96, 96}, .settings = {.shadows = false}};
    Picture before;
    std::vector<double> changes; // Mean squares, of full scale.
    for (int step = 0; step < 150; ++step) {
        shot.camera = Camera::orbit({330, hills(330, 150), 150}, 20 * std::exp2(-step / 140.0), 0.7f, 0.9f);
        view.render(scene, shot);
        Picture picture = step == 0 ? settled_picture(view, scene, shot) : view.read_picture();
        if (step > 0) changes.push_back(std::pow(10, -psnr(before, picture) / 10));
        before = std::move(picture);
    }

    // Motion changes every frame about as much as the one before. A pop is the rest, and must be 40 dB down.
    for (size_t i = 1; i < changes.size(); ++i) EXPECT_LE(changes[i] - changes[i - 1], 1e-4) << "frame " << i;
}

TEST(Shape, LandGoesOnBeyondTheEdgeAndSinksIntoTheSea) {
    Scene scene = renderer().create_scene(make_map({64, 64}, 16, [](double, double) { return 20; }, 0));
    Shot shot = small_shot(Camera::top({{1000, 0, 0}, {3048, 20, 1024}}));
    shot.settings.water = false;
    const Picture heights = renderer().render_still(scene, shot, {.layer = Layer::Height});
    for (int y = 0; y < 256; y += 15) {
        for (int x = 0; x < 64; ++x) ASSERT_NEAR(value_at(heights, x, y), 20, 0.5) << "no step at the edge";
        EXPECT_LT(value_at(heights, 255, y), 0);
        for (int x = 0; x < 255; ++x) ASSERT_NEAR(value_at(heights, x + 1, y), value_at(heights, x, y), 3);
    }
}

TEST(Apron, ShowsPlacesOfTheMapAndStretchesThemWithinItsBound) {
    std::mt19937 random(3);
    std::uniform_real_distribution<float> any(-1, 1);
    for (const vec2 cells : {vec2(512), vec2(301, 157), vec2(64, 1024)}) {
        for (int i = 0; i < 20'000; ++i) {
            const vec2 share{any(random), any(random)}, step{any(random), any(random)};
            const vec2 position = cells / 2.0f + share * (cells / 2.0f + 2 * std::max(cells.x, cells.y));
            const vec2 source = glsl::apron_source(position, cells), inside = glm::abs(share) * cells;
            ASSERT_LT(glsl::cells_beyond(source, cells), 1e-3);
            ASSERT_LE(glm::distance(source, glsl::apron_source(position + step, cells)),
                      glsl::apron_stretch * glm::length(step) + 0.01);
            ASSERT_EQ(glsl::apron_source(inside, cells), inside);
        }
    }
}

TEST(Apron, LeavesNoGapAtAnyCornerAndCannotBePicked) {
    Scene scene = renderer().create_scene(make_map({301, 157}, 2, hills));
    for (const MapPoint corner : {MapPoint{0, 0}, MapPoint{602, 0}, MapPoint{0, 314}, MapPoint{602, 314}}) {
        Shot shot{.camera = Camera::orbit({corner.x, hills(corner.x, corner.z), corner.z}, 300, 0.4f, 0.8f),
                  .size = {96, 96},
                  .settings = {.shadows = false}};
        EXPECT_LT(std::ranges::max(render_layer(scene, shot, Layer::Depth).values), 700);
    }

    View view = renderer().create_view();
    view.pick({.pixel = {16, 32}});
    view.pick({.pixel = {48, 32}});
    view.render(
        scene,
        {.camera = Camera::orbit({602, 30, 157}, 200, 0, 1.2f), .size = {64, 64}, .settings = {.shadows = false}});
    view.wait();
    const std::vector<Pick> picks = view.take_picks();
    ASSERT_EQ(picks.size(), 2u);
    EXPECT_TRUE(picks[0].ground && picks[0].surface);
    EXPECT_FALSE(picks[1].ground || picks[1].surface);
}

const Shot beside_the_map{
    .camera = Camera::top({{560, -50, 0}, {1072, 100, 512}}), .size = {96, 96}, .settings = {.shadows = false}};

TEST(Apron, FollowsEditsOfTheGroundThatItShows) {
    const Map map = make_map({128, 128}, 4, hills);
    Scene edited = renderer().create_scene(map), fresh = renderer().create_scene(map);
    const Picture before = render_layer(edited, beside_the_map, Layer::Color);
    for (Scene* scene : {&edited, &fresh}) scene->raise_ground({{256, 256}, 90}, 30);
    const Picture after = render_layer(edited, beside_the_map, Layer::Color);
    EXPECT_GT(differing_share(before, after, 8), 0.01);
    EXPECT_EQ(differing_share(after, render_layer(fresh, beside_the_map, Layer::Color)), 0);
}

TEST(Apron, TellsNothingOfUnexploredGround) {
    // Only a rim is in sight, and the maps differ in the middle alone.
    std::vector<Sight> cells(size_t(128) * 128, Sight::Visible);
    for (size_t row = 8; row < 120; ++row) std::fill_n(&cells[128 * row + 8], 112, Sight::Unexplored);
    std::vector<Picture> pictures;
    for (const bool has_fog : {false, true})
        for (const float hill_m : {1.0f, 30.0f}) {
            Scene scene = renderer().create_scene(make_map({128, 128}, 4, hills));
            scene.raise_ground({{256, 256}, 90}, hill_m);
            if (has_fog) scene.set_fog(FogDesc{.cells = 128});
            if (has_fog) scene.set_sight_grid(0, cells);
            pictures.push_back(render_layer(scene, beside_the_map, Layer::Color));
        }
    EXPECT_GT(differing_share(pictures[0], pictures[1], 2), 0.01);
    EXPECT_EQ(differing_share(pictures[2], pictures[3], 2), 0);
}

TEST(Apron, RaisesNoLandAroundAnIslandAndAddsNothingToAViewOfTheMapAlone) {
    const auto cone = [](double x, double z) { return 30 - std::hypot(x - 256, z - 256) / 6; };
    Scene scene = renderer().create_scene(make_map({128, 128}, 4, cone, 0));
    Shot shot{
        .camera = Camera::top({{514, -50, 0}, {1026, 30, 512}}), .size = {64, 64}, .settings = {.shadows = false}};
    shot.settings.water = false;
    const Picture heights = render_layer(scene, shot, Layer::Height);
    EXPECT_LT(value_at(heights, 1, 32), -12);
    EXPECT_EQ(std::ranges::count_if(heights.values, [](float height_m) { return height_m > 0; }), 0);

    shot.camera = Camera::top(scene.bounds());
    FrameStats stats;
    renderer().render_still(scene, shot, {.layer = Layer::Height, .stats = &stats});
    EXPECT_EQ(stats.baked_pages, 1u);
}

TEST(Shape, TheWallAtTheEdgeIsEvenlyLit) {
    Scene scene = lit_scene(make_map({63, 63}, 7.3, [](double, double z) { return z * z / 900; }));
    const Picture wall = renderer().render_still(scene, small_shot(Camera::orbit({230, 120, 460}, 200, 0.2f, 0.1f)));
    int darkest = 255, brightest = 0;
    for (size_t i = 0; i < wall.rgba.size(); i += 4) {
        darkest = std::min<int>(darkest, wall.rgba[i]);
        brightest = std::max<int>(brightest, wall.rgba[i]);
    }
    EXPECT_LE(brightest - darkest, 2);
}

TEST(Shape, AHighEdgeShadesWhatLiesBesideTheMap) {
    // The edge is 40 m above the slab, so the sun in the west lays its shadow 43 m out, less a cell or two.
    Scene scene = lit_scene(make_map({64, 64}, 4, [](double, double) { return 41; }));
    scene.add_props(std::array{PropDesc{scene.add_model(make_box({100, 1, 100})), {306, 0, 100}}});
    const Picture slab = render_layer(scene, small_shot(Camera::top({{256, 0, 50}, {356, 41, 150}})), Layer::Radiance);
    EXPECT_LT(value_at(slab, 80, 128), value_at(slab, 125, 128) / 2);
}

TEST(Shape, PropsOutsideTheMapAreLeftOut) {
    const auto map = std::make_shared<content::Map>(*flat_map(256).content());
    map->prop_kinds = {{.model = make_box({1, 1, 1}).content()}};
    for (const float x : {-3.0f, 0.0f, 100.0f, 256.0f, 260.0f}) map->props.push_back({.position_m = {x, 0, 50}});
    EXPECT_EQ(lit_scene(Map(map)).find_props({128, 128}, 1000).size(), 3u);
}

} // namespace
} // namespace hg::test
