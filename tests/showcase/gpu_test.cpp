// What only a GPU shows: it builds pipelines ahead, and runs passes side by side.
#include "support/files.h"
#include "support/probes.h"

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

/// A still, and the last of a run of frames that never waits, from each of three cameras.
std::vector<Picture> pictures_of(Stage& stage, const Settings& settings) {
    constexpr Size size{960, 540};
    Scene scene = stage.create_scene(renderer());
    std::vector<Picture> pictures;
    for (const char* camera : {"street", "battle", "strategic"}) {
        View view = renderer().create_view();
        Shot shot;
        for (int frame = 0; frame < 60; ++frame) {
            const double time_s = 20 + frame / 30.0;
            shot = {stage.camera(camera, size, time_s), time_s, size, settings};
            stage.prepare(scene, shot);
            view.render(scene, shot);
        }
        pictures.push_back(view.read_picture());
        pictures.push_back(renderer().render_still(scene, shot));
    }
    return pictures;
}

void expect_no_missing_barrier(const std::filesystem::path& input) {
    if (renderer().is_software()) GTEST_SKIP() << "a software device runs one pass at a time";
    const std::unique_ptr<Stage> stage = open_stage(input);
    Settings settings = stage->settings;
    settings.barriers_everywhere = true;
    const std::vector<Picture> serial = pictures_of(*stage, settings);
    settings.barriers_everywhere = false;
    for (const bool async_compute : {false, true}) {
        settings.async_compute = async_compute;
        const std::vector<Picture> pictures = pictures_of(*stage, settings);
        for (size_t i = 0; i < serial.size(); ++i)
            EXPECT_EQ(differing_share(pictures[i], serial[i]), 0) << "picture " << i << ", async " << async_compute;
    }
}

TEST(BarriersEverywhere, ChangeNothingInTheHarbour) {
    expect_no_missing_barrier("harbour");
}

TEST(BarriersEverywhere, ChangeNothingInTheBattle) {
    expect_no_missing_barrier("battle");
}

TEST(BarriersEverywhere, ChangeNothingOnARealMap) {
    SKIP_WITHOUT_SAMPLES();
    expect_no_missing_barrier(sample("supcom/maps/adaptive_adrastea.v0006"));
}

} // namespace
} // namespace hg::test
