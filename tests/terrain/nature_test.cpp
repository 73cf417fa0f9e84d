// The detail that generated ground gets as it is baked.
#include "content/map.h"
#include "procgen/ground.h"
#include "support/probes.h"

#include <gtest/gtest.h>

namespace hg::test {
namespace {

TEST(Nature, BreaksAnEvenFadeIntoPatchesButKeepsItsShare) {
    const auto map = std::make_shared<content::Map>(*flat_map(512).content());
    map->layers = procgen::make_ground_layers(std::array{procgen::Ground::Snow, procgen::Ground::Snow}, 1);
    map->layers[0].tint = {1, 1, 0};
    map->layers[1].tint = {0, 1, 1};
    for (const int weight : {64, 128, 192}) {
        map->layers[1].weights = content::Grid<uint8_t>({4, 4}, uint8_t(weight));
        Scene scene = lit_scene(Map(std::make_shared<content::Map>(*map)), {.sun = {0, 0, 0}, .sky = {1, 1, 1}});
        const Picture picture =
            render_layer(scene, small_shot(Camera::top({{0, 0, 0}, {248, 1, 248}})), Layer::Radiance);
        dvec2 moments(0);
        for (int i = 0; i < 256 * 256; ++i) {
            // Layers mix in square roots, and green is the same in both.
            const double cover =
                1 - std::sqrt(value_at(picture, i % 256, i / 256) / value_at(picture, i % 256, i / 256, 1));
            moments += dvec2(cover, cover * cover) / 65536.0;
        }
        EXPECT_NEAR(moments.x, weight / 255.0, 0.12);
        EXPECT_GT(std::sqrt(moments.y - moments.x * moments.x), 0.1);
    }
}

TEST(Nature, GrowsNoTurfUnderTheSea) {
    const auto shore = [](double x, double) { return x < 256 ? -5 : 5; };
    const auto map = std::make_shared<content::Map>(*make_map({64, 64}, 8, shore, 0).content());
    map->layers = procgen::make_ground_layers(std::array{procgen::Ground::Grass}, 1);
    Scene scene = lit_scene(Map(map), {.sun = {0, 0, 0}, .sky = {1, 1, 1}});
    Shot shot = small_shot(Camera::top({{0, -5, 0}, {512, 5, 512}}));
    shot.settings.water = false;
    const Picture picture = render_layer(scene, shot, Layer::Radiance);
    const auto green_over_red = [&](int x) {
        dvec2 sum(0);
        for (int y = 0; y < 256; ++y) sum += dvec2(value_at(picture, x, y), value_at(picture, x, y, 1));
        return sum.y / sum.x;
    };
    EXPECT_LT(green_over_red(60), 1.05);
    EXPECT_GT(green_over_red(200), 1.2);
}

/// Snow, whose picture is nearly plain, on a slope that falls to the north and is lit from the east.
Scene snowy_slope() {
    const auto map =
        std::make_shared<content::Map>(*make_map({64, 64}, 8, [](double, double z) { return z / 2; }).content());
    map->layers = procgen::make_ground_layers(std::array{procgen::Ground::Snow}, 1);
    return lit_scene(Map(map), {.toward_sun = {1, 1, 0}, .sun = {1, 1, 1}, .sky = {0, 0, 0}, .ground = {0, 0, 0}});
}

/// The mean change of the light over eight metres, in the middle of the slope: across it, and down it.
dvec2 unevenness(Scene& scene) {
    const Picture picture = render_layer(scene, small_shot(Camera::top({{0, 0, 0}, {512, 256, 512}})), Layer::Radiance);
    dvec2 sum(0);
    for (int y = 96; y < 160; ++y) {
        for (int x = 96; x < 160; ++x)
            sum += glm::abs(vec2(value_at(picture, x + 4, y), value_at(picture, x, y + 4)) - value_at(picture, x, y));
    }
    return sum / 4096.0;
}

TEST(Nature, CutsGulliesDownASlope) {
    Scene scene = snowy_slope();
    const dvec2 change = unevenness(scene);
    EXPECT_GT(change.x, 0.04);
    EXPECT_GT(change.x, 1.3 * change.y);
}

TEST(Nature, ShowsThroughAStainButNotThroughOtherDecals) {
    for (const float feather : {0.1f, 0.3f}) {
        Scene scene = snowy_slope();
        const double bare = unevenness(scene).x;
        const DecalKindId white = scene.add_decal_kind({.albedo = {.size = {1, 1}, .rgba = {240, 240, 240, 255}}});
        scene.add_decals(std::array{DecalDesc{white, {256, 256}, {512, 512}, 0, {}, {1, 1}, {feather, feather}}});
        if (feather < 0.3f)
            EXPECT_LT(unevenness(scene).x, 0.3 * bare);
        else
            EXPECT_GT(unevenness(scene).x, 0.7 * bare);
    }
}

} // namespace
} // namespace hg::test
