// Which samples the rasterisers cover, and what culling may leave out.
#include "api/state.h"
#include "frame/yard.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <set>

namespace hg::test {
namespace {

/// Four for each pixel.
std::vector<uint32_t> sample_ids(Scene& scene, const Shot& shot) {
    world::World& world = scene.state().world;
    const ivec2 size(shot.size.width, shot.size.height);
    const glsl::View view = render::Viewpoint(shot.camera, size).view({ivec2(0), size}, shot.settings.lod_error_px);
    const render::Geometry geometry{.tables = world.upload(0),
                                    .flags_in_use = world.models.flags_in_use(),
                                    .cluster_capacity = 1 << 16,
                                    .settings = shot.settings};
    graph::Graph graph(device(), renderer().state().still_pool);
    FrameStats stats;
    render::TerrainDraw terrain;
    if (shot.settings.terrain)
        terrain = scene.state().caches.terrain.add(graph, world, view, shot.settings, true, stats);
    const render::Visibility visibility = render::add_visibility(graph, geometry, "main", view, terrain);
    render::add_tile_merge(graph, geometry, visibility);

    std::vector<uint32_t> ids(size_t(4 * size.x * size.y));
    graph.read_back(visibility.target.samples, 0, ids.size() * sizeof(uint64_t), [&](ByteSpan bytes) {
        for (size_t i = 0; i < ids.size(); ++i) std::memcpy(&ids[i], &bytes[i * sizeof(uint64_t)], sizeof(uint32_t));
    });
    graph.run();
    device().wait();
    return ids;
}

Shot with_rasteriser(Shot shot, LargeTriangles large, int small_triangle_px) {
    shot.settings.large_triangles = large;
    shot.settings.small_triangle_px = small_triangle_px;
    return shot;
}

/// As the device likes it, all by tiles, and all by single threads.
constexpr std::array small_triangle_sizes{-1, 0, 1000};

void expect_hardware_ids(Scene& scene, const Shot& shot, size_t least_triangles) {
    const std::vector<uint32_t> expected = sample_ids(scene, with_rasteriser(shot, LargeTriangles::Hardware, 0));
    EXPECT_GT(std::set(expected.begin(), expected.end()).size(), least_triangles);
    for (const int small_px : small_triangle_sizes) {
        const std::vector<uint32_t> ids = sample_ids(scene, with_rasteriser(shot, LargeTriangles::Tiles, small_px));
        double covered = 0, differing = 0;
        for (size_t i = 0; i < ids.size(); ++i) {
            covered += expected[i] != glsl::sky_id;
            differing += ids[i] != expected[i];
        }
        EXPECT_LE(differing / covered, 0.005) << "small triangles up to " << small_px << " px";
    }
}

void add_sphere_grid(Scene& scene, int side, double spacing_m, float radius_m, int rings) {
    const ModelId sphere = scene.add_model(make_sphere(radius_m, rings));
    std::vector<PropDesc> props;
    for (int i = 0; i < side * side; ++i) {
        const dvec2 at = yard_side_m / 2 + (dvec2(ivec2(i % side, i / side)) - (side - 1) / 2.0) * spacing_m;
        props.push_back({sphere, {at.x, radius_m, at.y}, Rotation::from_yaw(float(i))});
    }
    scene.add_props(props);
}

TEST(Raster, TinyTrianglesGetTheIdsThatHardwareGives) {
    Scene scene = make_yard({});
    add_sphere_grid(scene, 5, 11, 5, 24);
    Shot shot = yard_shot(130, 0.4f, 0.9f);
    shot.settings.lod_error_px = 0;
    shot.settings.terrain = false;
    expect_hardware_ids(scene, shot, 15'000);
}

TEST(Raster, LargeTrianglesGetTheIdsThatHardwareGives) {
    Scene scene = make_yard(random_blocks(60, 15, 1));
    expect_hardware_ids(scene, yard_shot(45, 2, 0.7f), 150);
}

TEST(Raster, TrianglesThroughTheNearPlaneGetTheIdsThatHardwareGives) {
    std::vector<Block> blocks = random_blocks(40, 12, 2);
    blocks.push_back({{148.5, 0, 130}, 40}); // A wall that runs past the eye.
    Scene scene = make_yard(blocks);
    for (const float near_m : {0.05f, 6.0f}) {
        Shot shot = small_shot({.eye = {128, 1.5, 146}, .target = {127, 1, 120}, .fov_y = 1.5f, .near_m = near_m});
        shot.settings.occlusion = false;
        expect_hardware_ids(scene, shot, 10);
    }
}

TEST(Raster, AClosedMeshHasNoGaps) {
    Scene scene = make_yard({});
    const ModelId shell = scene.add_model(make_sphere(50, 64, {.double_sided = true}));
    scene.add_props(std::array{PropDesc{shell, {128, 0, 128}}});

    // From just inside the shell, its triangles range from those behind the eye to those smaller than a pixel.
    Shot shot = small_shot({.eye = {128.3, 3.1, 177.7}, .target = {150, 10, 160}, .fov_y = 2.2f, .near_m = 0.01f});
    shot.settings.terrain = false;
    shot.settings.lod_error_px = 0;
    for (const int small_px : small_triangle_sizes) {
        const std::vector<uint32_t> ids = sample_ids(scene, with_rasteriser(shot, LargeTriangles::Tiles, small_px));
        EXPECT_EQ(std::ranges::count(ids, glsl::sky_id), 0) << "small triangles up to " << small_px << " px";
    }
}

TEST(Raster, TrianglesThatOverflowTheTileListsAreStillDrawn) {
    Scene scene = make_yard({});
    add_sphere_grid(scene, 16, 3, 1.5f, 20);
    Shot shot = yard_shot(85, 0.2f, 1.3f);
    shot.settings.lod_error_px = 0;
    FrameStats stats;
    const Picture listed =
        renderer().render_still(scene, with_rasteriser(shot, LargeTriangles::Tiles, 0), {.stats = &stats});
    EXPECT_GT(stats.large_triangles, 1u << 16);
    EXPECT_LE(differing_share(listed, renderer().render_still(scene, shot), 1), 0.001);
}

TEST(Raster, CountsTheLargeTrianglesOfEveryPhase) {
    // Bare ground is all drawn in the first phase, and nothing hides it.
    Scene scene = make_yard({});
    Shot shot = yard_shot(50, 0, 0.2f);
    FrameStats phased, at_once;
    renderer().render_still(scene, shot, {.stats = &phased});
    shot.settings.occlusion = false;
    renderer().render_still(scene, shot, {.stats = &at_once});
    EXPECT_GT(at_once.large_triangles, 0u);
    EXPECT_EQ(phased.large_triangles, at_once.large_triangles);
}

TEST(Raster, DepthNormalAndClassAreThoseOfRays) {
    const std::vector<Block> blocks = random_blocks(40, 20, 3);
    Scene scene = make_yard(blocks);
    for (const Shot& shot : {yard_shot(70, 0.5f, 0.9f), yard_shot(50, 4, 0.2f)}) {
        const Picture depths = render_layer(scene, shot, Layer::Depth),
                      normals = render_layer(scene, shot, Layer::Normal);
        const Picture classes = render_layer(scene, shot, Layer::Class);
        ivec3 agreeing(0);
        for (int i = 0; i < 256 * 256; ++i) {
            const int x = i % 256, y = i / 256;
            Hit nearest;
            for (const dvec2 offset : sample_offsets) {
                const Hit hit = trace(blocks, eye_of(shot), ray_direction(shot, dvec2(x, y) + offset));
                if (hit.distance < nearest.distance) nearest = hit;
            }
            const double depth = value_at(depths, x, y);
            const dvec3 normal(value_at(normals, x, y, 0), value_at(normals, x, y, 1), value_at(normals, x, y, 2));
            agreeing += ivec3(depth == nearest.distance || std::abs(depth / nearest.distance - 1) < 0.002,
                              glm::distance(normal, nearest.normal) < 0.02,
                              value_at(classes, x, y) == float(nearest.surface_class));
        }
        EXPECT_GE(agreeing.x / 65536.0, 0.995) << "depth";
        EXPECT_GE(agreeing.y / 65536.0, 0.995) << "normal";
        EXPECT_GE(agreeing.z / 65536.0, 0.995) << "class";
    }
}

TEST(Raster, EdgesTakeFiveLevelsNearTheirExactCoverage) {
    // So dim that the resolve's weighting by brightness is even.
    const Color black{0, 0, 0}, dim{0.01f, 0.01f, 0.01f};
    std::vector<Block> blocks = random_blocks(14, 12, 9);
    for (Block& block : blocks) block.foot.y += 6;
    Scene scene = make_yard(blocks, {.sun = black, .sky = black, .ground = black, .background = dim, .exposure = 1});
    Shot shot = yard_shot(65, 0.3f, 1.2f);
    shot.settings.terrain = false;
    const Picture radiance = render_layer(scene, shot, Layer::Radiance);

    const auto is_covered = [&](dvec2 at) {
        return trace(blocks, eye_of(shot), ray_direction(shot, at)).surface_class != SurfaceClass::Default;
    };
    std::set<long> levels;
    double error = 0, edge_pixels = 0, as_sampled = 0;
    for (int i = 0; i < 256 * 256; ++i) {
        const ivec2 pixel(i % 256, i / 256);
        const double drawn = 1 - value_at(radiance, pixel.x, pixel.y) / dim.r;
        levels.insert(std::lround(drawn * 16));
        int corners = 0, inside = 0;
        for (int k = 0; k < 4; ++k) corners += is_covered(pixel + ivec2(k & 1, k >> 1));
        if (corners % 4 == 0) continue;
        for (int k = 0; k < 256; ++k) inside += is_covered(dvec2(pixel) + (dvec2(ivec2(k % 16, k / 16)) + 0.5) / 16.0);
        const auto samples =
            std::ranges::count_if(sample_offsets, [&](dvec2 at) { return is_covered(dvec2(pixel) + at); });
        as_sampled += std::lround(4 * drawn) == samples;
        error += std::abs(drawn - inside / 256.0);
        ++edge_pixels;
    }
    EXPECT_EQ(levels, (std::set<long>{0, 4, 8, 12, 16}));
    EXPECT_GT(edge_pixels, 400);
    EXPECT_GE(as_sampled / edge_pixels, 0.95);
    EXPECT_LE(error / edge_pixels, 0.08);
}

/// Rows of houses on both sides of a street that runs north through the middle, with small things between them.
Scene make_town() {
    std::vector<Block> blocks = random_blocks(90, 100, 4);
    for (int i = 0; i < 64; ++i) {
        const ivec2 plot(i % 8, i / 8);
        blocks.push_back({{128 + (plot.x - 3.5) * 22, 0, 128 + (plot.y - 3.5) * 22}, 16});
    }
    Scene scene = make_yard(blocks);
    add_sphere_grid(scene, 50, 4.1, 0.5f, 8);
    return scene;
}

const std::array town_cameras{Camera{.eye = {128, 3, 215}, .target = {120, 3, 150}, .fov_y = 0.9f},
                              Camera{.eye = {40, 6, 129}, .target = {128, 2, 100}, .fov_y = 1.3f},
                              Camera::orbit({100, 0, 100}, 90, 1, 0.4f)};

TEST(Culling, TheFrustumTestSavesWorkAndChangesNothing) {
    Scene scene = make_town();
    for (const Camera& camera : town_cameras) {
        Shot shot = small_shot(camera);
        FrameStats culled, all;
        const Picture picture = renderer().render_still(scene, shot, {.stats = &culled});
        shot.settings.culling = false;
        EXPECT_EQ(differing_share(picture, renderer().render_still(scene, shot, {.stats = &all})), 0);
        EXPECT_LT(culled.clusters, all.clusters * 0.9);
    }
}

TEST(Culling, OcclusionHalvesAStreetAndChangesNothingAcrossCuts) {
    Scene scene = make_town();
    View culling = renderer().create_view(), plain = renderer().create_view();
    for (const Camera& camera : town_cameras) renderer().render_still(scene, small_shot(camera)); // Bakes the ground.
    for (const size_t cut : {0, 1, 2, 0}) {
        Shot shot = small_shot(town_cameras[cut]);
        culling.render(scene, shot);
        shot.settings.occlusion = false;
        plain.render(scene, shot);
        EXPECT_EQ(differing_share(culling.read_picture(), plain.read_picture()), 0) << "camera " << cut;
        EXPECT_EQ(plain.stats().occluded_clusters, 0u);
        EXPECT_GT(culling.stats().occluded_clusters, cut == 0 ? plain.stats().clusters / 2 : 0) << "camera " << cut;
    }
}

TEST(Culling, AFullListOfClustersIsCountedAndThenGrows) {
    // Each material makes a cluster of its own.
    constexpr int parts = 16, side = 190;
    std::vector<Vec3> corners;
    for (int i = 0; i < parts; ++i) {
        const vec2 at = vec2(ivec2(i % 4, i / 4)) / 4.0f;
        corners.insert(corners.end(), {{at.x, 0, at.y}, {at.x, 0, at.y + 0.25f}, {at.x + 0.25f, 0, at.y}});
    }
    const std::array<uint32_t, 3> indices{0, 1, 2};
    ModelDesc desc{.materials = {}};
    for (size_t i = 0; i < parts; ++i) {
        desc.materials.push_back({.color = {float(i) / parts, 0, 1}});
        desc.meshes.push_back({.vertex_count = 3, .positions = &corners[3 * i], .indices = indices, .material = i});
    }
    Scene scene = make_yard({});
    const ModelId model = scene.add_model(Model(desc));
    std::vector<PropDesc> props;
    for (int i = 0; i < side * side; ++i) {
        const dvec2 at = dvec2(ivec2(i % side, i / side)) * 1.3;
        props.push_back({model, {at.x, 1, at.y}});
    }
    scene.add_props(props);

    Shot shot = small_shot(Camera::top(scene.bounds()));
    shot.settings.lod_error_px = 0;
    shot.settings.shadows = shot.settings.terrain = false;
    FrameStats stats;
    const Picture complete = renderer().render_still(scene, shot, {.stats = &stats});
    EXPECT_EQ(stats.clusters, uint32_t(parts * side * side));
    EXPECT_EQ(stats.overflows, 0u);

    View view = renderer().create_view();
    EXPECT_GT(differing_share(settled_picture(view, scene, shot), complete), 0.01);
    EXPECT_GT(view.stats().overflows, 0u);
    EXPECT_EQ(differing_share(settled_picture(view, scene, shot), complete), 0);
    EXPECT_EQ(view.stats().overflows, 0u);
}

} // namespace
} // namespace hg::test
