// What is baked into pages, and how it is stored.
#include "api/convert.h"
#include "api/state.h"
#include "procgen/ground.h"
#include "render/common/mips.h"
#include "render/post/layer.h"
#include "render/terrain/bake.h"
#include "support/probes.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace hg::test {
namespace {

using content::Grid, content::LayerBlend;
using glm::dvec4;

constexpr double turn = 2 * std::numbers::pi;

/// Under it, radiance is albedo.
const PlainLight white_light{.sun = {0, 0, 0}, .sky = {1, 1, 1}, .ground = {1, 1, 1}, .exposure = 1};

double decoded(double srgb) {
    return srgb <= 0.04045 ? srgb / 12.92 : std::pow((srgb + 0.055) / 1.055, 2.4);
}

double encoded(double linear) {
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
}

dvec3 decoded(dvec3 srgb) {
    return {decoded(srgb.r), decoded(srgb.g), decoded(srgb.b)};
}

double decibels(double mean_square) {
    return -10 * std::log10(mean_square);
}

/// The function's values, from 0 to 1, at the centres of the texels.
template <typename Texel> Grid<Texel> tabulate(ivec2 size, const auto& function) {
    Grid<Texel> grid(size);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x)
            grid.at(x, y) = Texel(glm::round(function((dvec2(x, y) + 0.5) / dvec2(size)) * 255.0));
    }
    return grid;
}

content::SharedImage picture_of(const std::function<dvec4(dvec2)>& function) {
    return std::make_shared<content::Image>(tabulate<u8vec4>({128, 128}, function));
}

/// Smooth, so that the reference needs no filtering; it repeats, and differs for each seed.
dvec4 waves(dvec2 uv, int seed) {
    return 0.5 + 0.3 * glm::sin(turn * dvec4(uv.x, uv.y, uv.x + uv.y, uv.x - uv.y) + dvec4(1, 2, 3, 5) * double(seed));
}

double blob(dvec2 uv, dvec2 centre, double radius) {
    return glm::smoothstep(radius, radius * 0.3, glm::distance(uv, centre));
}

/// Every kind of paint, as formulas over a map of 256 m.
struct Painting {
    static constexpr int layer_count = 32, decal_count = 30;
    static constexpr std::array blends{LayerBlend::Cover, LayerBlend::Height, LayerBlend::Alpha};

    static dvec2 spot(int i) { return glm::fract(dvec2(0.7549, 0.5698) * double(i)); }
    static double weight(dvec2 uv, int layer) { return layer == 0 ? 1 : blob(uv, spot(layer), 0.16); }
    static double repeat_m(int layer) { return 50 + 3 * layer; }
    static dvec4 tint(dvec2 uv) { return 0.25 + 0.5 * waves(uv, 40); }
    static double grit(dvec2 uv) { return blob(uv, {0.3, 0.6}, 0.3); }
    static dvec4 stamp(dvec2 uv) { return {dvec3(waves(uv, 50)), blob(uv, dvec2(0.5), 0.48)}; }

    static content::Decal decal(int i) {
        const vec2 along(std::cos(i), std::sin(i));
        return {.corner_m = 256.0 * spot(100 + 3 * i),
                .u_axis_m = 60.0f * along,
                .v_axis_m = 40.0f * vec2(-along.y, along.x),
                .tint = {1, 0.5f + 0.5f * along.x * along.x, 1, 0.9f}};
    }

    static Map map() {
        const auto map = std::make_shared<content::Map>(*flat_map(256).content());
        map->layers.clear();
        for (int i = 0; i < layer_count; ++i) {
            map->layers.push_back({.albedo = picture_of([&](dvec2 uv) { return waves(uv, i); }),
                                   .normal = picture_of([](dvec2) { return dvec4(0.5, 0.5, 1, 1); }),
                                   .albedo_repeat_m = vec2(float(repeat_m(i))),
                                   .weights = tabulate<uint8_t>({201, 177}, [&](dvec2 uv) { return weight(uv, i); }),
                                   .blend = blends[size_t(i % 3)]});
        }
        map->tint = picture_of(tint);
        map->grit = tabulate<uint8_t>({99, 99}, grit);
        map->decal_kinds = {{.albedo = picture_of(stamp)}};
        for (int i = 0; i < decal_count; ++i) map->decals.push_back(decal(i));
        return Map(map);
    }

    static dvec3 albedo(dvec2 at_m) {
        const dvec2 uv = at_m / 256.0;
        dvec3 color(0);
        for (int i = 0; i < layer_count; ++i) {
            double cover = weight(uv, i);
            if (cover == 0) continue;
            const dvec4 texel = waves(at_m / repeat_m(i), i);
            if (i % 3 == 1) cover = std::clamp(cover + 2.5 * (texel.a - 0.5) * std::min(cover, 1 - cover), 0.0, 1.0);
            if (i % 3 == 2) cover *= texel.a;
            color = glm::mix(color, decoded(texel), cover);
        }
        color *= dvec3(tint(uv)) * (255.0 / 128) * (1 - grit(uv) / 4);
        for (int i = 0; i < decal_count; ++i) {
            const content::Decal placed = decal(i);
            const dvec2 within = glm::inverse(glm::dmat2(placed.u_axis_m, placed.v_axis_m)) * (at_m - placed.corner_m);
            if (glm::distance(within, dvec2(0.5)) > 0.5) continue;
            const dvec4 texel = stamp(within);
            color = glm::mix(color, decoded(texel) * dvec3(placed.tint), texel.a * placed.tint.a);
        }
        return color;
    }
};

TEST(Paint, LayersTintGritAndDecalsEqualCompositingOnTheCpu) {
    Scene scene = lit_scene(Painting::map(), white_light);
    const Picture drawn = render_layer(scene, small_shot(Camera::top(scene.bounds())), Layer::Radiance);
    double squares = 0;
    for (int i = 0; i < 256 * 256; ++i) {
        const ivec2 pixel(i % 256, i / 256);
        const dvec3 expected = Painting::albedo(dvec2(pixel) + 0.5);
        for (int c = 0; c < 3; ++c)
            squares += std::pow(encoded(value_at(drawn, pixel.x, pixel.y, c)) - encoded(expected[c]), 2);
    }
    // A GPU's pages are in BC7, which is itself held only to 40 dB.
    EXPECT_GE(decibels(squares / (3 * 256 * 256)), renderer().is_software() ? 42 : 40);
}

TEST(Paint, NormalMapsOfLayersAndDecalsBlendOverTheSlope) {
    const auto leaning = [](dvec2 lean) { return picture_of([=](dvec2) { return dvec4(0.5 + 0.5 * lean, 1, 1); }); };
    const dvec2 lower(0.4, 0), upper(0, -0.4), stamped(-0.3, 0.3); // East and north.
    const auto map =
        std::make_shared<content::Map>(*make_map({256, 256}, 1, [](double x, double) { return x / 4; }).content());
    map->layers = {{.normal = leaning(lower)},
                   {.normal = leaning(upper), .weights = tabulate<uint8_t>({64, 64}, [](dvec2 uv) { return uv.y; })}};
    map->decal_kinds = {{.normal = leaning(stamped)}};
    map->decals = {{.corner_m = {128, 0}, .u_axis_m = {128, 0}, .v_axis_m = {0, 256}, .tint = {1, 1, 1, 0.5f}}};
    Scene scene = lit_scene(Map(map), white_light);
    const Picture drawn = render_layer(scene, small_shot(Camera::top(scene.bounds())), Layer::Normal);

    const dvec3 up = glm::normalize(dvec3(-1, 4, 0)), east = glm::normalize(dvec3(4, 1, 0)), north(0, 0, -1);
    for (int y = 16; y < 256; y += 32) {
        for (const int x : {64, 192}) {
            const dvec2 lean = glm::mix(glm::mix(lower, upper, (y + 0.5) / 256), stamped, x > 128 ? 0.5 : 0.0);
            const dvec3 expected = east * lean.x + north * lean.y + up * std::sqrt(1 - glm::dot(lean, lean));
            for (int c = 0; c < 3; ++c) EXPECT_NEAR(value_at(drawn, x, y, c), expected[c], 0.015) << x << ", " << y;
        }
    }
}

TEST(Paint, CliffsStretchScatteredLayersByLessThanHalf) {
    const content::SharedImage even_in_all_directions = picture_of([](dvec2 uv) {
        double sum = 0;
        for (const dvec2 wave : {dvec2(5, 0), {4, 3}, {3, 4}, {0, 5}, {-3, 4}, {-4, 3}})
            sum += std::sin(turn * glm::dot(wave, uv) + wave.x);
        return dvec4(dvec3(0.5 + 0.08 * sum), 0.5);
    });
    for (const auto& [slope, heading] :
         {std::pair(0.7f, 0.3f), {0.8f, 2.0f}, {1.05f, 0.39f}, {1.3f, 0.8f}, {1.3f, 3.5f}}) {
        const auto map = std::make_shared<content::Map>(*make_map({32, 32}, 2, [&](double x, double z) {
                                                             return -std::tan(slope) * ((x - 32) * std::sin(heading) +
                                                                                        (z - 32) * std::cos(heading));
                                                         }).content());
        map->layers = {{.albedo = even_in_all_directions, .scattered = true}};
        Scene scene = lit_scene(Map(map), white_light);
        Shot shot = small_shot(Camera::orbit({32, 0, 32}, 30, heading, pi / 2 - slope));
        shot.settings.shadows = false;
        const Picture face = render_layer(scene, shot, Layer::Radiance);

        dvec2 change(0);
        for (int i = 0; i < 254 * 254; ++i) {
            const int x = i % 254, y = i / 254;
            change +=
                glm::abs(dvec2(value_at(face, x + 2, y), value_at(face, x, y + 2)) - double(value_at(face, x, y)));
        }
        EXPECT_LT(std::max(change.x / change.y, change.y / change.x), 1.5) << "slope " << slope;
    }
}

TEST(Mips, AreMeansOverAreasAtOddSizes) {
    std::mt19937 random(1);
    for (const ivec2 size : {ivec2(37, 21), ivec2(64, 5), ivec2(1, 13)}) {
        const int count = gpu::full_mip_count(size);
        const gpu::Image image(device(), {size, gpu::Format::R8, gpu::Usage::Storage, count});
        device().upload(image, {}, tabulate<uint8_t>(size, [&](dvec2) { return double(random() % 256) / 255; }).values);
        graph::Graph graph(device(), renderer().state().still_pool);
        const graph::ImageId id = graph.import_image("noise", image);
        render::add_mips(graph, "mips", std::array{id});
        std::vector<graph::Capture> levels;
        for (int mip = 0; mip < count; ++mip)
            graph.capture(id, [&](graph::Capture level) { levels.push_back(std::move(level)); }, {.mip = mip});
        graph.run();
        device().wait();

        ASSERT_EQ(levels.back().desc.size, ivec2(1));
        for (size_t mip = 1; mip < levels.size(); ++mip) {
            const ivec2 from = levels[mip - 1].desc.size, to = levels[mip].desc.size;
            const dvec2 span = dvec2(from) / dvec2(to);
            for (int i = 0; i < to.x * to.y; ++i) {
                const dvec2 low = dvec2(ivec2(i % to.x, i / to.x)) * span;
                double sum = 0;
                for (int k = 0; k < from.x * from.y; ++k) {
                    const dvec2 corner = ivec2(k % from.x, k / from.x);
                    const dvec2 overlap = glm::max(glm::min(corner + 1.0, low + span) - glm::max(corner, low), 0.0);
                    sum += overlap.x * overlap.y * levels[mip - 1].texels[size_t(k)];
                }
                ASSERT_NEAR(levels[mip].texels[size_t(i)], sum / (span.x * span.y), 1);
            }
        }
    }
}

/// A page's first level as the device's sampler decodes it, in linear RGBA.
Picture baked_page(Scene& scene, render::PageKey key, gpu::Format format) {
    const ivec2 size(glsl::page_size);
    graph::Graph graph(device(), renderer().state().still_pool);
    const render::PageImages images{
        graph.create_image("albedo", {size, format, gpu::Usage::Sampled, glsl::page_levels}),
        graph.create_image("normal", {size, gpu::Format::Rgba8, gpu::Usage::Storage, glsl::page_levels, 1})};
    render::add_page_bakes(graph, scene.state().world, std::array{render::Page{key}}, {}, images);
    Picture picture;
    graph.capture(render::add_layer(graph, Layer::Radiance, {.size = size}, {.color = images.albedo}),
                  [&](graph::Capture capture) { picture = api::to_picture(std::move(capture)); });
    graph.run();
    device().wait();
    return picture;
}

TEST(Bc7, KeepsFortyDecibelsOfGeneratedGround) {
    using enum procgen::Ground;
    const std::vector<content::Layer> layers =
        procgen::make_ground_layers(std::array{Grass, Gravel, ForestFloor, Rock}, 1);
    for (size_t i = 0; i < layers.size(); ++i) {
        const auto map =
            std::make_shared<content::Map>(*make_map({64, 64}, 1, [](double, double) { return 0; }).content());
        map->layers = {layers[i], layers[(i + 1) % layers.size()]};
        map->layers[1].weights = tabulate<uint8_t>({64, 64}, [](dvec2 uv) { return blob(uv, dvec2(0), 0.05); });
        Scene scene = lit_scene(Map(map));
        for (const int level : {-2, 0, 2}) {
            const Picture plain = baked_page(scene, {level}, gpu::Format::Rgba8Srgb);
            const Picture packed = baked_page(scene, {level}, gpu::Format::Bc7Srgb);
            double squares = 0;
            for (size_t k = 0; k < plain.values.size(); ++k)
                squares += std::pow(encoded(plain.values[k]) - encoded(packed.values[k]), 2);
            EXPECT_GT(squares, 0);
            const double db = decibels(squares / (3 * 256 * 256));
            RecordProperty(fmt::format("{}_{}", i, level), fmt::format("{:.1f}", db));
            EXPECT_GE(db, 40) << layers[i].name << " at level " << level;
        }
    }
}

} // namespace
} // namespace hg::test
