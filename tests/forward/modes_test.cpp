// The two shading modes check each other.
#include "support/files.h"
#include "support/rendering.h"

#include <highground/stage.hpp>
#include <highground/vulkan.hpp>

#include <gmock/gmock.h>

#include <algorithm>
#include <random>
#include <set>

namespace hg::test {
namespace {

constexpr std::array classes{SurfaceClass::Default, SurfaceClass::Boat, SurfaceClass::Building,
                             SurfaceClass::BuildingWater, SurfaceClass::Icon};

Picture render(Scene& scene, Shot shot, Shading shading, const StillOptions& options = {}) {
    shot.settings.shading = shading;
    return renderer().render_still(scene, shot, options);
}

double agreement_db(Scene& scene, const Shot& shot) {
    return psnr(render(scene, shot, Shading::Visibility), render(scene, shot, Shading::Forward));
}

MaterialDesc leaves() {
    MaterialDesc material{.albedo = {.size = {32, 32}}, .alpha = MaterialDesc::Alpha::CutOut, .double_sided = true};
    for (int i = 0; i < 32 * 32; ++i) {
        const bool is_leaf = std::hypot(i % 16 - 7.5, i / 32 % 16 - 7.5) < 7;
        material.albedo.rgba.insert(material.albedo.rgba.end(), {60, 120, 40, uint8_t(is_leaf ? 255 : 0)});
    }
    return material;
}

/// Hills around a sea, with houses of every class, cut-out crowns, and stones that are splats from afar.
Scene make_country(Renderer& owner) {
    const auto height_m = [](double x, double z) { return 14 * std::sin(x / 45) * std::cos(z / 60) + 6; };
    Scene scene = owner.create_scene(make_map({128, 128}, 4, height_m, 0));
    std::vector<ModelId> models{scene.add_model(make_sphere(3, 6, leaves())), scene.add_model(make_sphere(0.6f, 4))};
    for (const SurfaceClass surface_class : classes)
        models.push_back(scene.add_model(make_box({7, 6, 5}, {.color = {0.6f, 0.4f, 0.3f}}), {surface_class}));

    std::mt19937 random(1);
    std::vector<PropDesc> props;
    for (size_t i = 0; i < 3000; ++i) {
        const double x = double(random() % 51200) / 100, z = double(random() % 51200) / 100;
        props.push_back({models[i % 10 == 0 ? 2 + i / 10 % classes.size() : i % 2], {x, height_m(x, z), z}});
    }
    scene.add_props(props);
    return scene;
}

Shot country_shot(double distance_m, float pitch) {
    Shot shot = small_shot(Camera::orbit({256, 10, 256}, distance_m, 0.4f, pitch));
    shot.settings.shadow_size = 512;
    return shot;
}

const std::array country_shots{country_shot(90, 0.2f), country_shot(250, 0.8f), country_shot(900, 1.1f)};

TEST(Modes, AgreeOnColor) {
    Scene scene = make_country(renderer());
    for (const Shot& shot : country_shots) EXPECT_GE(agreement_db(scene, shot), 40);

    FrameStats stats;
    render(scene, country_shots[2], Shading::Forward, {.stats = &stats});
    EXPECT_GT(stats.splats, 100);
    EXPECT_EQ(stats.listed_surfaces, 0) << "the visibility buffer ran";
    EXPECT_EQ(stats.overflows, 0);
}

void expect_agreement(const char* map, std::initializer_list<const char*> cameras) {
    const std::unique_ptr<Stage> stage = open_stage(sample(map));
    Scene scene = stage->create_scene(renderer());
    for (const char* camera : cameras)
        EXPECT_GE(agreement_db(scene, small_shot(stage->camera(camera, {256, 256}))), 40) << map << ' ' << camera;
}

TEST(Modes, AgreeOnRealMaps) {
    SKIP_WITHOUT_SAMPLES();
    expect_agreement("spring/maps/red_comet.sd7", {"street", "battle", "overview"});
    expect_agreement("supcom/maps/FAF_TUT_SummerDuel_BO", {"street", "battle", "overview"});
}

TEST(Modes, AgreeOnDepthNormalAndStencilClass) {
    Scene scene = make_country(renderer());
    for (const auto& [layer, tolerance] : {std::pair(Layer::Depth, 0.05f), {Layer::Normal, 0.1f}, {Layer::Class, 0}}) {
        const Picture fast = render(scene, country_shots[1], Shading::Visibility, {.layer = layer});
        const Picture forward = render(scene, country_shots[1], Shading::Forward, {.layer = layer});
        size_t different = 0;
        for (size_t i = 0; i < fast.values.size(); ++i)
            different += std::abs(fast.values[i] - forward.values[i]) > tolerance ? 1 : 0;
        EXPECT_LT(different, fast.values.size() / 100) << int(layer);
        if (layer == Layer::Class) {
            EXPECT_THAT(std::set(forward.values.begin(), forward.values.end()),
                        testing::ElementsAre(0x00, 0x01, 0x04, 0x10, 0x11, 0x88));
        }
    }
}

TEST(Forward, OcclusionCullingChangesOnlyTheCost) {
    Scene scene = make_country(renderer());
    Shot shot = country_shots[0];
    FrameStats stats;
    const Picture culled = render(scene, shot, Shading::Forward, {.stats = &stats});
    shot.settings.occlusion = false;
    EXPECT_GT(stats.occluded_clusters, 20);
    EXPECT_EQ(culled.rgba, render(scene, shot, Shading::Forward).rgba);
}

TEST(Forward, EdgesHaveFiveLevelsOfCoverage) {
    Scene scene = renderer().create_scene(flat_map());
    const Color black{0, 0, 0};
    scene.set_daylight({.plain = PlainLight{.sun = black, .sky = black, .ground = black, .background = black}});
    constexpr float yaw = 0.1f;
    const ModelId box = scene.add_model(make_box({100, 1, 200}, {.color = {0.1f, 0.1f, 0.1f}, .glow = 0.1f}));
    scene.add_props(std::array{PropDesc{box, {128, 0, 128}, {0, std::sin(yaw / 2), 0, std::cos(yaw / 2)}}});
    const Picture picture =
        render(scene, small_shot(Camera::top(scene.bounds())), Shading::Forward, {.layer = Layer::Radiance});

    std::set<long> levels;
    double error = 0;
    for (int y = 64; y < 192; ++y) {
        const double edge_x = 128 + 50 / std::cos(double(yaw)) + (y + 0.5 - 128) * std::tan(double(yaw));
        const double coverage = value_at(picture, int(edge_x), y) / value_at(picture, 128, 128);
        levels.insert(std::lround(coverage * 20));
        error += std::abs(coverage - (edge_x - std::floor(edge_x))) / 128;
    }
    EXPECT_THAT(levels, testing::ElementsAre(0, 5, 10, 15, 20));
    EXPECT_LE(error, 0.08);
}

/// Averages squares of `factor` pixels.
std::vector<double> shrink(const Picture& picture, size_t factor) {
    const auto side = size_t(picture.size.width);
    std::vector<double> result(picture.rgba.size() / (factor * factor));
    for (size_t i = 0; i < picture.rgba.size(); ++i) {
        const size_t pixel = i / 4 / side / factor * (side / factor) + i / 4 % side / factor;
        result[4 * pixel + i % 4] += picture.rgba[i] / double(factor * factor);
    }
    return result;
}

TEST(Modes, TheFastPathShimmersNoMoreThanForward) {
    Scene scene = make_country(renderer());
    const auto change = [&](Shading shading, int factor) {
        Shot shot = country_shots[1];
        const double quarter_px_m = 250 * 2 * std::tan(shot.camera.fov_y / 2) / 128 / 4;
        shot.size = {128 * factor, 128 * factor};
        shot.settings.shadows = false;
        shot.settings.lod_error_px = float(factor);
        const std::vector<double> before = shrink(render(scene, shot, shading), size_t(factor));
        shot.camera.eye.x += quarter_px_m;
        shot.camera.target.x += quarter_px_m;
        std::vector<double> after = shrink(render(scene, shot, shading), size_t(factor));
        std::ranges::transform(after, before, after.begin(), std::minus());
        return after;
    };
    const std::vector<double> truth = change(Shading::Visibility, 4);
    const auto error = [&](Shading shading) {
        double sum = 0;
        for (size_t i = 0; const double value : change(shading, 1)) sum += std::pow(value - truth[i++], 2);
        return std::sqrt(sum);
    };
    const double ratio = error(Shading::Visibility) / error(Shading::Forward);
    RecordProperty("ratio", std::to_string(ratio));
    EXPECT_LE(ratio, 1.2);
}

// The validation layers of the shared instance report any shader that still uses the feature.
TEST(Forward, IsChosenOnADeviceWithoutWideAtomics) {
    const gpu::Handles& shared = device().handles();
    const RequiredFeatures features(shared.physical_device, {.reduced_features = true});
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{
        VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, shared.main.family, 1, &priority};
    const VkDeviceCreateInfo info{VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, features.chain(), 0, 1, &queue};
    HostDevice host{shared.instance, shared.physical_device};
    host.queue_family = shared.main.family;
    ASSERT_EQ(vkCreateDevice(host.physical_device, &info, nullptr, &host.device), VK_SUCCESS);
    vkGetDeviceQueue(host.device, host.queue_family, 0, &host.queue);
    {
        Renderer reduced = adopt_device(host, {.reduced_features = true});
        Scene scene = make_country(reduced), reference = make_country(renderer());
        Shot shot = country_shots[0];
        shot.settings.anisotropy = shot.settings.water = false; // Water is anisotropic wherever a device allows.
        EXPECT_EQ(reduced.render_still(scene, shot).rgba, render(reference, shot, Shading::Forward).rgba);
        shot.settings.shading = Shading::Visibility;
        EXPECT_THAT([&] { reduced.render_still(scene, shot); },
                    testing::ThrowsMessage<Error>(testing::HasSubstr("64-bit atomics")));
    }
    vkDestroyDevice(host.device, nullptr);
}

// Blended materials

constexpr float ground_albedo = 0.4f;

struct Pane {
    double height_m;
    float grey;
    float opacity;
};

/// Level panes over the middle of the map, under an even sky, so that radiance equals albedo.
Scene make_panes(const std::vector<Pane>& panes, PlainLight light = {.sun = {0, 0, 0}, .sky = {1, 1, 1}}) {
    Scene scene = renderer().create_scene(flat_map());
    light.exposure = 1;
    scene.set_daylight({.plain = light});
    for (const Pane& pane : panes) {
        MaterialDesc material{.color = {pane.grey, pane.grey, pane.grey, pane.opacity}, .specular = 0};
        if (pane.opacity < 1) material.alpha = MaterialDesc::Alpha::Blend;
        const ModelId model = scene.add_model(make_box({60, 0.1f, 60}, material));
        scene.add_props(std::array{PropDesc{model, {128, pane.height_m, 128}}});
    }
    return scene;
}

Picture radiance_from_above(Scene& scene, Shading shading) {
    Camera camera = Camera::top(scene.bounds());
    camera.eye.y += 100;
    return render(scene, small_shot(camera), shading, {.layer = Layer::Radiance});
}

TEST(Blended, PanesLieOverEachOtherInOrderOfDepth) {
    const std::vector<std::vector<Pane>> stacks{{{5, 0.9f, 0.3f}},
                                                {{5, 0.9f, 0.5f}, {9, 0.1f, 0.6f}},
                                                {{9, 0.9f, 0.5f}, {5, 0.1f, 0.6f}},
                                                {{5, 0.9f, 0.5f}, {7, 0.2f, 1}, {9, 0.7f, 0.25f}}};
    for (std::vector<Pane> panes : stacks) {
        Scene scene = make_panes(panes);
        std::ranges::sort(panes, {}, &Pane::height_m);
        for (const Shading shading : {Shading::Visibility, Shading::Forward}) {
            const Picture picture = radiance_from_above(scene, shading);
            double expected = value_at(picture, 20, 20);
            EXPECT_NEAR(expected, ground_albedo, 0.02);
            for (const Pane& pane : panes) expected = std::lerp(expected, pane.grey, pane.opacity);
            EXPECT_NEAR(value_at(picture, 128, 120), expected, 0.02 * expected);
        }
    }
}

TEST(Blended, ShadowsAreAsDarkAsThePaneIsOpaque) {
    const PlainLight low_sun{.toward_sun = {-0.8f, 0.6f, 0}, .sun = {1, 1, 1}, .sky = {0, 0, 0}};
    for (const float opacity : {0.25f, 0.75f}) {
        Scene scene = make_panes({{54, 0.5f, opacity}}, low_sun);
        const Picture picture = radiance_from_above(scene, Shading::Automatic);
        for (int x = 195; x < 205; ++x)
            EXPECT_NEAR(value_at(picture, x, 128) / value_at(picture, x, 20), 1 - opacity, 0.02);
    }
}

TEST(Blended, CostsNoPassUnlessAModelHasIt) {
    for (const float opacity : {1.0f, 0.5f}) {
        Scene scene = make_panes({{5, 0.5f, opacity}});
        std::vector<PassOutput> outputs;
        renderer().render_still(scene, small_shot(Camera::top(scene.bounds())),
                                {.outputs = &outputs, .output_filter = "blended"});
        EXPECT_EQ(outputs.empty(), opacity == 1);
    }
}

} // namespace
} // namespace hg::test
