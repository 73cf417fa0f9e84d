#include "frame/yard.h"

#include <gtest/gtest.h>

namespace hg::test {
namespace {

TEST(Still, LayersDescribeTheNearestSurface) {
    Scene scene = lit_scene(flat_map());
    const ModelId box = scene.add_model(make_box({40, 10, 40}), {.surface_class = SurfaceClass::Building});
    scene.add_props(std::array{PropDesc{box, {128, 0, 128}}});
    const Shot shot = small_shot(Camera::top(scene.bounds()));
    const auto layer = [&](Layer wanted) { return renderer().render_still(scene, shot, {.layer = wanted}); };

    const Picture heights = layer(Layer::Height), classes = layer(Layer::Class);
    EXPECT_NEAR(value_at(heights, 128, 128), 10, 0.01);
    EXPECT_NEAR(value_at(heights, 20, 20), 0, 0.01);
    EXPECT_EQ(value_at(classes, 128, 128), 0x10);
    EXPECT_EQ(value_at(classes, 20, 20), 0);
    EXPECT_NEAR(value_at(layer(Layer::Normal), 20, 20, 1), 1, 1e-3);
    EXPECT_NEAR(value_at(layer(Layer::Depth), 20, 20), shot.camera.eye.y, 0.01);
}

TEST(Still, DependsOnItsInputAlone) {
    const std::vector<Block> blocks = random_blocks(600, 40, 7);
    Scene scene = make_yard(blocks);
    const Shot shot = yard_shot(90, 1, 0.4f);
    const Picture first = renderer().render_still(scene, shot);
    renderer().render_still(scene, yard_shot(20, 3, 1));
    EXPECT_EQ(differing_share(first, renderer().render_still(scene, shot)), 0);

    for (const auto& [key, value] : {std::pair("barriers_everywhere", "on"), std::pair("async_compute", "off")}) {
        Scene again = make_yard(blocks);
        Shot serial = shot;
        serial.settings.set(key, value);
        EXPECT_EQ(differing_share(first, renderer().render_still(again, serial)), 0) << key;
    }
}

TEST(Still, TilesMeetWithoutSeams) {
    Scene scene = make_yard(random_blocks(400, 60, 8));
    for (const Size size : {Size{2100, 48}, Size{48, 1200}}) {
        Shot shot = yard_shot(120, 0.3f, 0.8f);
        shot.size = size;
        shot.camera.fov_y = 0.0005f * float(size.height);
        FrameStats stats;
        const Picture tiled = renderer().render_still(scene, shot, {.stats = &stats});

        // A view is drawn in one piece. Vertices snap to 1/256 px from another corner, which moves a few samples.
        View view = renderer().create_view();
        EXPECT_LE(differing_share(tiled, settled_picture(view, scene, shot), 2), 0.001);
        EXPECT_GT(stats.dispatches, view.stats().dispatches);
    }
}

} // namespace
} // namespace hg::test
