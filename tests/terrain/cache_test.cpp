// The cache of pages, under flights and edits.
#include "render/terrain/page_cache.h"
#include "support/probes.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace hg::test {
namespace {

using render::Page, render::PageKey;

TEST(PageCache, AlwaysShowsAPageThatCoversTheGroundAndIsStillInItsSlot) {
    constexpr int root_level = 9;
    constexpr size_t budget = 8;
    std::mt19937 random(1);
    render::PageCache cache(32, root_level);
    std::array<PageKey, 32> baked;
    for (int frame = 0; frame < 500; ++frame) {
        // The leaves of a random quadtree.
        std::vector<PageKey> wanted{{root_level}};
        while (wanted.size() + 3 <= cache.max_wanted()) {
            const auto chosen = wanted.end() - 1 - std::ptrdiff_t(random() % std::min<size_t>(wanted.size(), 6));
            const PageKey divided = *chosen;
            wanted.erase(chosen);
            for (int i = 0; i < 4; ++i) wanted.push_back({divided.level - 1, 2 * divided.at + ivec2(i & 1, i >> 1)});
        }
        if (frame % 7 == 0) cache.forget(dvec2(0), dvec2(double(random() % 4096)));

        uint32_t pending = 0;
        for (int repeat = 0; repeat < (frame % 5 == 0 ? 5 : 1); ++repeat) {
            const render::PagePlan plan = cache.plan(wanted, budget);
            ASSERT_LE(plan.bakes.size(), budget);
            for (const Page& page : plan.bakes) baked.at(page.slot) = page.key;
            for (size_t i = 0; i < wanted.size(); ++i) {
                const Page& shown = plan.shown.at(i);
                ASSERT_EQ(baked.at(shown.slot), shown.key);
                ASSERT_GE(shown.key.level, wanted[i].level);
                ASSERT_EQ(wanted[i].at >> (shown.key.level - wanted[i].level), shown.key.at);
            }
            pending = plan.pending;
        }
        ASSERT_TRUE(frame % 5 != 0 || pending == 0);
    }
}

/// Chequered green hills, with a second layer that is nowhere yet, and a tower.
Scene make_meadow(Renderer& chosen = renderer()) {
    std::vector<float> heights;
    for (int i = 0; i < 129 * 101; ++i) {
        const vec2 sample = ivec2(i % 129, i / 129);
        heights.push_back(2 * std::sin(sample.x / 9) * std::cos(sample.y / 7));
    }
    const Picture chequers{.size = {2, 2},
                           .rgba = {60, 160, 40, 255, 90, 110, 40, 255, 90, 110, 40, 255, 60, 160, 40, 255}};
    const std::vector<uint8_t> nowhere(size_t(200) * 150);
    Scene scene = chosen.create_scene(
        Map(MapDesc{.samples = {129, 101},
                    .heights_m = heights,
                    .cell_m = 2,
                    .layers = {{.albedo = chequers, .repeat_m = 3},
                               {.tint = {0.7f, 0.6f, 0.3f}, .weight_size = {200, 150}, .weights = nowhere}}}));
    scene.set_daylight({.plain = PlainLight()});
    scene.add_props(
        std::array{PropDesc{scene.add_model(make_box({4, 9, 4})), {128, scene.ground_height({128, 100}), 100}}});
    return scene;
}

const Shot meadow_shot = small_shot(Camera::orbit({128, 0, 100}, 90, 0.3f, 0.9f));

TEST(Edits, ShowInTheNextFrameAndEqualAFreshSceneWithinTen) {
    DecalId road;
    const std::vector<std::pair<const char*, std::function<void(Scene&)>>> edits{
        {"raise", [](Scene& scene) { scene.raise_ground({{125, 100}, 14}, 9); }},
        {"lower", [](Scene& scene) { scene.raise_ground({{145, 90}, 10}, -5); }},
        {"flatten", [](Scene& scene) { scene.flatten_ground({{110, 110}, 12}, 3); }},
        {"paint", [](Scene& scene) { scene.paint_ground({{135, 112}, 12}, 1); }},
        {"paint the base", [](Scene& scene) { scene.paint_ground({{137, 112}, 7}, 0); }},
        {"road", [&](Scene& scene) { road = scene.add_road({.points = {{90, 80}, {128, 85}, {160, 120}}}); }},
        {"pad", [](Scene& scene) { scene.add_pad({.centre = {115, 88}, .yaw = 0.4f}); }},
        {"decal",
         [](Scene& scene) { scene.add_decals(std::array{DecalDesc{.centre = {140, 100}, .size_m = {9, 9}}}); }},
        {"remove the road", [&](Scene& scene) { scene.remove_decals(std::array{road}); }},
    };
    Scene scene = make_meadow();
    View view = renderer().create_view();
    Picture before = settled_picture(view, scene, meadow_shot);
    for (size_t i = 0; i < edits.size(); ++i) {
        SCOPED_TRACE(edits[i].first);
        Scene fresh = make_meadow();
        const DecalId own_road = road;
        for (size_t k = 0; k <= i; ++k) edits[k].second(fresh);
        const Picture expected = renderer().render_still(fresh, meadow_shot);

        road = own_road;
        edits[i].second(scene);
        view.render(scene, meadow_shot);
        EXPECT_GT(differing_share(before, expected, 12), 0.003);
        EXPECT_GT(psnr(view.read_picture(), expected), psnr(before, expected) + 3);
        for (int frame = 1; frame < 10; ++frame) view.render(scene, meadow_shot);
        before = view.read_picture();
        EXPECT_EQ(view.stats().pending_pages, 0u);

        // The view's shadow cameras keep the texels that they chose before the ground moved.
        EXPECT_GE(psnr(before, expected), 45);
        EXPECT_EQ(differing_share(renderer().render_still(scene, meadow_shot), expected), 0);
    }
}

TEST(Edits, HeightsNormalsPropsAndShadowsFollowTheGround) {
    Scene scene = make_meadow();
    const Shot shot =
        small_shot({.eye = {128, 99, 100}, .target = {128, 0, 100}, .orthographic_size_m = Vec2{128, 128}});
    const auto at = [&](Layer layer, int x_m, int z_m) {
        return value_at(render_layer(scene, shot, layer), 2 * (x_m - 64), 2 * (z_m - 36));
    };
    const float ground_m = scene.ground_height({128, 100}), sunlit = at(Layer::Radiance, 145, 87);
    scene.raise_ground({{128, 100}, 16, 0.5f}, 30);
    EXPECT_NEAR(scene.ground_height({128, 100}), ground_m + 30, 1e-3);
    EXPECT_NEAR(at(Layer::Height, 128, 100), ground_m + 30 + 9, 0.02);
    EXPECT_GT(at(Layer::Normal, 140, 100), 0.9);
    EXPECT_LT(at(Layer::Radiance, 145, 87), sunlit / 2);

    scene.add_pad({.centre = {90, 70}, .height_m = 6});
    EXPECT_NEAR(at(Layer::Height, 94, 66), 6, 0.02);
}

TEST(PageCache, EvictsWithinASmallBudgetAndEndsAsAFreshBake) {
    RendererDesc desc = renderer_desc();
    desc.texture_budget_bytes = 1 << 20;
    Renderer frugal(desc);
    Scene scene = make_meadow(frugal), fresh = make_meadow(frugal);
    View view = frugal.create_view();
    Shot shot{.size = {128, 128}, .settings = {.shadows = false}};
    uint32_t baked = 0;
    for (int step = 0; step < 24; ++step) {
        shot.camera = Camera::orbit({30.0 + 17 * (step % 12), 2, 100}, 8, 0, 1);
        view.render(scene, shot);
        view.wait();
        baked += view.stats().baked_pages;
        EXPECT_LE(view.stats().resident_pages, 32u);
    }
    EXPECT_GT(baked, 64u);
    EXPECT_EQ(differing_share(settled_picture(view, scene, shot), frugal.render_still(fresh, shot)), 0);
}

TEST(Decals, TenThousandKeepTheirOrderAndAddNothingToASettledFrame) {
    const Color black{0, 0, 0};
    Scene scene = lit_scene(flat_map(256), {.sun = black, .sky = {1, 1, 1}, .exposure = 1});
    Shot shot = small_shot(Camera::top(scene.bounds()));
    shot.size = {512, 512}; // So that the middle of a decal has blocks of BC7 to itself.
    View view = renderer().create_view();
    const auto settled_stats = [&] {
        for (int i = 0; i < 3; ++i) settled_picture(view, scene, shot);
        return view.stats();
    };
    const FrameStats bare = settled_stats();

    // Stacks of about ten, each laid in a random order among the others.
    const DecalKindId white = scene.add_decal_kind({.albedo = {.size = {1, 1}, .rgba = {255, 255, 255, 255}}});
    std::mt19937 random(3);
    std::vector<DecalDesc> decals;
    std::map<int, float> top_of_stack;
    for (int i = 0; i < 10'000; ++i) {
        const int stack = int(random() % 1024);
        const dvec2 centre = 8 * ivec2(stack % 32, stack / 32) + 4;
        decals.push_back(
            {white, {centre.x, centre.y}, {7, 7}, 0, {top_of_stack[stack] = float(random() % 10) / 10, 0, 0}});
    }
    scene.add_decals(decals);
    const FrameStats covered = settled_stats();
    EXPECT_EQ(covered.baked_pages, 0u);
    EXPECT_EQ(covered.dispatches, bare.dispatches);
    EXPECT_EQ(covered.triangles, bare.triangles);
    EXPECT_EQ(covered.uploaded_bytes, bare.uploaded_bytes);

    const Picture drawn = render_layer(scene, shot, Layer::Radiance);
    for (const auto& [stack, red] : top_of_stack)
        ASSERT_NEAR(value_at(drawn, 16 * (stack % 32) + 8, 16 * (stack / 32) + 8), red, 0.03);
}

} // namespace
} // namespace hg::test
