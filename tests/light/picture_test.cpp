// Ambient occlusion, and all that follows shading.
#include "api/convert.h"
#include "api/state.h"
#include "render/common/blur.h"
#include "render/post/bloom.h"
#include "support/rendering.h"

#include <gtest/gtest.h>

#include <numbers>
#include <numeric>
#include <random>

namespace hg::test {
namespace {

using render::ImageId;

/// Runs passes on an image of floats.
Picture filter(ivec2 size, const std::vector<vec4>& texels, const std::function<ImageId(graph::Graph&, ImageId)>& add) {
    const gpu::Image source(device(), {size, gpu::Format::Rgba32F});
    device().upload(source, {}, gpu::bytes_of(texels));
    graph::Graph graph(device(), renderer().state().still_pool);
    Picture result;
    graph.capture(add(graph, graph.import_image("source", source)),
                  [&](graph::Capture got) { result = api::to_picture(std::move(got)); });
    graph.run();
    device().wait();
    return result;
}

Picture blurred(ivec2 size, const std::vector<vec4>& texels, const render::Blur& blur) {
    return filter(size, texels, [&](graph::Graph& graph, ImageId image) {
        render::add_blur(graph, "blur", std::span(&image, 1), blur);
        return image;
    });
}

std::vector<vec4> random_texels(ivec2 size, float most) {
    std::mt19937 random(7);
    std::uniform_real_distribution<float> unit;
    std::vector<vec4> texels(size_t(size.x) * size_t(size.y));
    for (vec4& texel : texels) texel = most * unit(random) * vec4{unit(random), unit(random), unit(random), 0};
    return texels;
}

TEST(Blur, MatchesAConvolutionAtOddSizes) {
    const std::vector<vec4> texels = random_texels({21, 13}, 1);
    const Picture result = blurred({21, 13}, texels, {.sigma = 1.5f});
    for (int i = 0; i < 21 * 13; ++i) {
        double sum = 0, total = 0;
        for (int tap = 0; tap < 81; ++tap) {
            const int x = tap % 9 - 4, y = tap / 9 - 4;
            const double weight = std::exp(-(x * x + y * y) / 4.5);
            sum += weight * texels[std::clamp(i / 21 + y, 0, 12) * 21 + std::clamp(i % 21 + x, 0, 20)].r;
            total += weight;
        }
        ASSERT_NEAR(value_at(result, i % 21, i / 21), sum / total, 1.0 / 255);
    }
}

TEST(Blur, StopsAtAStepInDistance) {
    std::vector<vec4> texels(16, {0, 10, 0, 0});
    std::fill_n(texels.begin(), 8, vec4(1, 20, 0, 0));
    const Picture result = blurred({16, 1}, texels, {.edge_m = {1, 0}});
    EXPECT_NEAR(value_at(result, 7, 0), 1, 1e-5);
    EXPECT_NEAR(value_at(result, 8, 0), 0, 1e-5);
}

TEST(Bloom, KeepsTheEnergyOfWhatIsBrightOrGlows) {
    const auto energy = [](vec4 impulse) {
        std::vector<vec4> texels(size_t(397) * 401);
        texels[203 * 397 + 190] = impulse;
        const Picture bloom = filter({397, 401}, texels, render::add_bloom);
        double sum = 0;
        for (size_t i = 0; i < bloom.values.size(); i += 4) sum += 16 * bloom.values[i];
        EXPECT_LE(16 * value_at(bloom, 47, 50), 0.1 * sum);
        return sum;
    };
    EXPECT_NEAR(energy({20, 20, 20, 0}) / (20 - 2.4), 1, 0.03);
    EXPECT_NEAR(energy({1.5f, 1.5f, 1.5f, 1}) / 1.5, 1, 0.03);
    EXPECT_EQ(energy({1.5f, 1.5f, 1.5f, 0}), 0);
}

dvec3 reference_display(dvec3 c) {
    dvec3 v(0.59719 * c.r + 0.35458 * c.g + 0.04823 * c.b, 0.076 * c.r + 0.90834 * c.g + 0.01566 * c.b,
            0.0284 * c.r + 0.13383 * c.g + 0.83777 * c.b);
    v = (v * (v + 0.0245786) - 0.000090537) / (v * (0.983729 * v + 0.432951) + 0.238081);
    dvec3 out(1.60475 * v.r - 0.53108 * v.g - 0.07367 * v.b, -0.10208 * v.r + 1.10813 * v.g - 0.00605 * v.b,
              -0.00327 * v.r - 0.07276 * v.g + 1.07602 * v.b);
    for (int i = 0; i < 3; ++i)
        out[i] = out[i] < 0.0031308 ? 12.92 * std::max(out[i], 0.0)
                                    : 1.055 * std::pow(std::min(out[i], 1.0), 1 / 2.4) - 0.055;
    return 255.0 * out;
}

Picture composited(const std::vector<vec4>& texels, const Daylight& daylight, bool dithers) {
    render::Grade grade;
    return filter({32, 32}, texels, [&](graph::Graph& graph, ImageId color) {
        return render::add_composite(graph, color, {.daylight = daylight, .grade = grade, .dithers = dithers});
    });
}

TEST(Composite, ToneMapsAndGradesByTheFormula) {
    ColorLut swap{.size = 5};
    for (int i = 0; i < 125; ++i) {
        const vec3 input = vec3(ivec3(i % 5, i / 5 % 5, i / 25)) / 4.0f;
        swap.values.push_back({input.g, input.b, input.r});
    }
    const std::vector<vec4> texels = random_texels({32, 32}, 4);
    const Picture plain = composited(texels, {.plain = PlainLight()}, false);
    const Picture graded =
        composited(texels, {.plain = PlainLight(), .grade = std::make_shared<ColorLut>(swap)}, false);
    for (size_t i = 0; i < texels.size(); ++i) {
        const dvec3 expected = reference_display(dvec3(texels[i]));
        for (int channel = 0; channel < 3; ++channel) {
            ASSERT_NEAR(plain.rgba[4 * i + channel], expected[channel], 1);
            ASSERT_NEAR(graded.rgba[4 * i + channel], expected[(channel + 1) % 3], 1);
        }
    }
}

TEST(Composite, DitherKeepsTheMeanBetweenTwoLevels) {
    for (const float grey : {0.2f, 0.2015f}) {
        const Picture picture = composited(std::vector(1024, vec4(grey)), {.plain = PlainLight()}, true);
        double sum = 0;
        for (size_t i = 0; i < picture.rgba.size(); i += 4) sum += picture.rgba[i];
        EXPECT_NEAR(sum / 1024, reference_display(dvec3(grey)).r, 0.08);
    }
}

const std::array<dvec3, 3> box_places = {dvec3(128, 0, 128), dvec3(135, 0, 124), dvec3(120, 0, 120)};
const Camera over_boxes{.eye = {140, 45, 175}, .target = {128, 0, 126}};

Scene scene_of_boxes(const Daylight& daylight, const MaterialDesc& material = {}) {
    Scene scene = renderer().create_scene(flat_map());
    const ModelId box = scene.add_model(make_box({6, 6, 6}, material));
    for (const dvec3 place : box_places) scene.add_props(std::array{PropDesc{box, to_position(place)}});
    scene.set_daylight(daylight);
    return scene;
}

/// The distance to the ground or the first box.
double trace(dvec3 from, dvec3 ray) {
    double nearest = ray.y < 0 ? -from.y / ray.y : 1e9;
    for (const dvec3 place : box_places) {
        const dvec3 a = (place + dvec3(-3, 0, -3) - from) / ray, b = (place + dvec3(3, 6, 3) - from) / ray;
        const dvec3 in = glm::min(a, b), out = glm::max(a, b);
        const double enter = std::max({in.x, in.y, in.z});
        if (enter > 0 && enter < std::min({out.x, out.y, out.z})) nearest = std::min(nearest, enter);
    }
    return nearest;
}

double traced_openness(dvec3 point, dvec3 normal, double reach_m) {
    constexpr int count = 128;
    int open = 0;
    for (int i = 0; i < count; ++i) {
        const double y = 2 * (i + 0.5) / count - 1, angle = 2.39996 * i, radius = std::sqrt(1 - y * y);
        const dvec3 ray = glm::normalize(normal + dvec3(radius * std::cos(angle), y, radius * std::sin(angle)));
        open += int(trace(point + 0.01 * normal, ray) > reach_m);
    }
    return double(open) / count;
}

double correlation(const std::vector<dvec2>& pairs) {
    const dvec2 mean = std::reduce(pairs.begin(), pairs.end(), dvec2(0)) / double(pairs.size());
    dvec3 sums(0);
    for (const dvec2 pair : pairs) {
        const dvec2 off = pair - mean;
        sums += dvec3(off.x * off.y, off * off);
    }
    return sums.x / std::sqrt(sums.y * sums.z);
}

void expect_traced_occlusion(const Settings& settings) {
    Scene scene = scene_of_boxes({.plain = PlainLight{.sun = {0, 0, 0}}});
    Shot shot{.camera = over_boxes, .size = {256, 256}, .settings = settings};
    const Picture open = renderer().render_still(scene, shot, {.layer = Layer::Radiance});
    const Picture normals = renderer().render_still(scene, shot, {.layer = Layer::Normal});
    shot.settings.ssao = true;
    const Picture occluded = renderer().render_still(scene, shot, {.layer = Layer::Radiance});

    const dvec3 eye = to_glm(over_boxes.eye), forward = glm::normalize(to_glm(over_boxes.target) - eye);
    const dvec3 right = glm::normalize(dvec3(-forward.z, 0, forward.x)), down = glm::cross(forward, right);
    const double per_px = std::tan(over_boxes.fov_y / 2.0) / 128;
    std::vector<dvec2> pairs;
    for (int i = 0; i < 256 * 256; i += 7) {
        const int x = i % 256, y = i / 256;
        const dvec3 ray = glm::normalize(forward + per_px * ((x - 127.5) * right + (y - 127.5) * down));
        const dvec3 normal(value_at(normals, x, y, 0), value_at(normals, x, y, 1), value_at(normals, x, y, 2));
        const double found = value_at(occluded, x, y, 1) / value_at(open, x, y, 1);
        pairs.emplace_back(found, traced_openness(eye + ray * trace(eye, ray), normal, 4));
        if (y > 220) {
            ASSERT_GE(found, 0.98) << x << ", " << y;
        }
    }
    EXPECT_GE(correlation(pairs), 0.8);
}

TEST(Ssao, FollowsTracedCornersAndLeavesOpenGround) {
    expect_traced_occlusion({.shading = Shading::Visibility});
    expect_traced_occlusion({.shading = Shading::Forward});
}

TEST(Picture, AsyncEqualsSerial) {
    Scene scene = scene_of_boxes({.hour = 17});
    Shot shot = small_shot(over_boxes);
    const Picture overlapped = renderer().render_still(scene, shot);
    shot.settings.barriers_everywhere = true;
    EXPECT_TRUE(overlapped.rgba == renderer().render_still(scene, shot).rgba);
}

TEST(Picture, PlainLightRunsNoEffectUnlessAsked) {
    Scene scene = scene_of_boxes({.plain = PlainLight()});
    Shot shot = small_shot(over_boxes);
    shot.settings.time_passes = true;
    const auto runs = [&](std::string_view effect) {
        FrameStats stats;
        renderer().render_still(scene, shot, {.stats = &stats});
        return std::ranges::any_of(stats.passes, [&](const PassTime& pass) { return pass.name.starts_with(effect); });
    };
    for (const char* effect : {"ssao", "bloom"}) {
        EXPECT_FALSE(runs(effect));
        shot.settings.set(effect, "on");
        EXPECT_TRUE(runs(effect));
    }
    EXPECT_FALSE(runs("sky"));
}

TEST(Picture, TilesLeaveNoSeam) {
    // The wide still is cut through its middle, beside a box that is bright enough to bloom.
    Scene scene = scene_of_boxes({.plain = PlainLight{.exposure = 30}});
    Shot shot{.camera = {.eye = {132, 20, 170}, .target = {132, 3, 128}}, .size = {2176, 64}};
    shot.settings.ssao = shot.settings.bloom = true;
    shot.settings.shadows = false;
    const Picture tiled = renderer().render_still(scene, shot);
    View view = renderer().create_view();
    view.render(scene, shot);
    const Picture whole = view.read_picture();
    for (size_t y = 0; y < 64; ++y) {
        for (size_t i = 4 * (y * 2176 + 1056); i < 4 * (y * 2176 + 1120); ++i)
            ASSERT_NEAR(tiled.rgba[i], whole.rgba[i], 2) << i / 4 % 2176 << ", " << y;
    }
}

TEST(Presets, ChangeOnlyTheirOwnSettings) {
    Settings settings{.water = false};
    for (const char* name : {"low", "medium", "ultra", "high"}) {
        settings.set("quality", name);
        EXPECT_EQ(settings.entries().front().value, name);
        EXPECT_FALSE(settings.water);
    }
    settings.set("bloom", "off");
    EXPECT_EQ(settings.entries().front().value, "custom");
    EXPECT_THROW(settings.set("quality", "epic"), Error);
}

} // namespace
} // namespace hg::test
