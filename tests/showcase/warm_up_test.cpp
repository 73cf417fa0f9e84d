#include "support/rendering.h"

#include <highground/picking.hpp>
#include <highground/stage.hpp>

#include <gtest/gtest.h>

namespace hg::test {
namespace {

TEST(WarmUp, NoPipelineIsBuiltAfterTheFirstFrame) {
    if (renderer().is_software()) GTEST_SKIP() << "only a GPU builds its pipelines ahead";
    Renderer fresh(renderer_desc());
    const std::unique_ptr<Stage> stage = open_stage("battle");
    stage->daylight.hour = 23;
    Scene scene = stage->create_scene(fresh);
    View view = fresh.create_view();
    const auto pipelines_after = [&](std::string_view camera) {
        Shot shot{.camera = stage->camera(camera, {640, 360}), .size = {640, 360}};
        stage->prepare(scene, shot);
        view.render(scene, shot);
        view.wait();
        return view.stats().pipelines;
    };

    const uint32_t first = pipelines_after("top");
    scene.set_daylight({.hour = 12});
    scene.raise_ground({.centre = {500, 500}}, 5);
    view.pick({.pixel = {320, 180}});
    for (const char* camera : {"street", "battle", "strategic"}) EXPECT_EQ(pipelines_after(camera), first) << camera;
}

} // namespace
} // namespace hg::test
