#include "support/rendering.h"

#include <gtest/gtest.h>

namespace hg::test {
namespace {

TEST(Still, LayersDescribeTheNearestSurface) {
    Scene scene = renderer().create_scene(flat_map());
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

} // namespace
} // namespace hg::test
