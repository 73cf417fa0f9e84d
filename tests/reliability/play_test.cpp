// What only shows in a long game: growth, drift, judder and races.
#include "reliability/match.h"

#include <gmock/gmock.h>
#include <tbb/global_control.h>

#include <malloc.h>
#include <random>
#include <thread>

namespace hg::test {
namespace {

struct Memory {
    double host_mib = 0, device_mib = 0;
};

/// The least of each over the frames, since scratch memory comes and goes.
Memory play(Match& match, View& view, Size size, int frames) {
    Memory least{INFINITY, INFINITY};
    for (int frame = 0; frame < frames; ++frame) {
        match.play_frame(view, size);
        if (frame % 16 != 0) continue;
        const struct mallinfo2 heap = mallinfo2();
        least = {std::min(least.host_mib, double(heap.uordblks + heap.hblkhd) / (1 << 20)),
                 std::min(least.device_mib, double(view.stats().device_bytes) / (1 << 20))};
    }
    return least;
}

void expect_a_fresh_picture(Match& match, View& view, Size size) {
    const auto [played, fresh] = match.finish(view, size);
    const double share = differing_share(played, fresh, 8);
    fmt::print("{:.3f}% of the pixels differ from a fresh scene's\n", 100 * share);
    EXPECT_LT(share, 0.002) << "props are placed to 4 mm, which may move a sample over an edge";
}

TEST(Play, EndsWithThePictureOfAFreshScene) {
    Match match(renderer(), 16);
    View view = renderer().create_view();
    play(match, view, {48, 32}, 24);
    expect_a_fresh_picture(match, view, {96, 64});
}

TEST(Play, AHundredThousandFramesKeepMemoryFlatAndThePictureRight) {
    const char* wish = std::getenv("HIGHGROUND_PLAY_FRAMES");
    if (renderer().is_software() && !wish) GTEST_SKIP() << "it needs a GPU, or HIGHGROUND_PLAY_FRAMES";
    const int frames = wish ? std::stoi(wish) : 100'000;
    const Size size = renderer().is_software() ? Size{48, 32} : Size{640, 360};

    // The validation layers would take ten times as long, and keep records of their own.
    Renderer own({.device = renderer_desc().device});
    Match match(own, 400);
    View view = own.create_view();
    std::vector<Memory> tenths;
    for (int tenth = 1; tenth <= 10; ++tenth) {
        const Memory& now = tenths.emplace_back(play(match, view, size, frames / 10));
        fmt::print("frame {}: {:.2f} MiB on the host, {:.2f} on the device\n", frames / 10 * tenth, now.host_mib,
                   now.device_mib);
    }
    EXPECT_LT(tenths[9].host_mib, tenths[2].host_mib + 1);
    EXPECT_LT(tenths[9].device_mib, tenths[2].device_mib + 1);
    expect_a_fresh_picture(match, view, {640, 360});
}

TEST(Play, PropsStayOnGroundThatRisesByLessThanTheyAreStoredTo) {
    Scene scene = renderer().create_scene(flat_map());
    scene.add_props(std::array{PropDesc{scene.add_model(make_box({4, 4, 4})), {128, 0, 128}}});
    for (int dab = 0; dab < 1000; ++dab) scene.raise_ground({{128, 128}, 30}, 0.001f);
    View view = renderer().create_view();
    view.pick({.pixel = {16, 16}});
    view.render(scene, {.camera = Camera::orbit({128, 0, 128}, 40, 0, 1.55f), .size = {32, 32}});
    view.wait();
    EXPECT_NEAR(view.take_picks().at(0).surface->y, 5, 0.02);
}

/// A float holds that time to a sixteenth of a second, so what used one would stand still for frames and then jump.
class AfterAWeek : public testing::Test {
protected:
    static constexpr double week_s = 7 * 24 * 3600;

    void expect_even_motion(const Camera& camera, Settings settings = {}) {
        settings.shadows = false;
        settings.dither = false;
        Picture before;
        std::vector<double> changes;
        for (int frame = 0; frame < 6; ++frame) {
            Picture now =
                render_layer(scene, {camera, week_s + 0.2 + frame * frame_s, {48, 48}, settings}, Layer::Radiance);
            if (frame > 0) changes.push_back(0);
            for (size_t i = 0; i < before.values.size(); ++i)
                changes.back() += std::abs(now.values[i] - before.values[i]);
            before = std::move(now);
        }
        EXPECT_GT(std::ranges::min(changes), std::ranges::max(changes) / 2) << testing::PrintToString(changes);
    }

    /// So many that their edges cross samples at an even rate.
    static std::vector<Position> crowd() {
        std::vector<Position> places(36);
        for (int i = 0; i < 36; ++i) places[size_t(i)] = {116 + 4.37 * (i % 6), 0, 116 + 0.73 * i};
        return places;
    }

    const Camera near = Camera::orbit({128, 2, 128}, 30, 0.4f, 0.5f);
    Scene scene = lit_scene(flat_map());
};

TEST_F(AfterAWeek, WavesDoNotJudder) {
    scene = lit_scene(make_map({64, 64}, 4, [](double, double) { return -30; }, 0));
    expect_even_motion(near, {.shore = false});
}

TEST_F(AfterAWeek, CloudsDoNotJudder) {
    scene.set_daylight({.weather = {.cloud_cover = 0.5f, .wind_mps = {30, 20}}});
    expect_even_motion({.eye = {128, 9, 128}, .target = {128, 99, 0}});
}

TEST_F(AfterAWeek, TreesInTheWindDoNotJudder) {
    scene.set_daylight({.weather = {.cloud_cover = 0, .wind_mps = {30, 20}}});
    // Upright edges cross a whole column of samples at once, so it takes more of them to even that out.
    const ModelId tree = scene.add_model(make_box({0.3f, 12, 0.3f}, {.foliage = true}));
    for (const Position place : crowd())
        for (const double aside_m : {0.0, 1.03, 2.19, 3.31})
            scene.add_props(std::array{PropDesc{tree, {place.x + aside_m, 0, place.z}}});
    expect_even_motion(near);
}

TEST_F(AfterAWeek, ParticlesDoNotJudder) {
    const EffectId effect = scene.add_effect(smoke);
    for (const Position place : crowd()) scene.start_system({.effect = effect, .position = place, .time_s = 0});
    expect_even_motion(near);
}

TEST_F(AfterAWeek, ClipsAndMarchingDoNotJudder) {
    std::vector<Position> places = crowd();
    const std::vector<UnitId> units = scene.add_units(scene.add_model(make_jointed_model()), places.size());
    const auto tick = [&](double time_s, ClipPlay clip) {
        scene.submit_tick(
            time_s, {.count = units.size(), .ids = units.data(), .positions = places.data(), .clips = {&clip, 0}});
    };
    tick(week_s - 1, {.clip = 0});
    expect_even_motion(near);

    tick(week_s, {});
    for (Position& place : places) place.x += 3;
    tick(week_s + 1, {});
    expect_even_motion(near);
}

/// Every call under "Units", on a thread of its own.
void simulate(const std::stop_token& stop, Scene& scene, ModelId tank, std::span<const UnitId> lasting) {
    std::vector<UnitId> passing;
    for (int tick = 1; !stop.stop_requested(); ++tick) {
        scene.remove_units(std::exchange(passing, scene.add_units(tank, 2 + size_t(tick) * 37 % 600)));
        const Position place{120.0 + tick % 16, 5, 128};
        const ClipPlay nod{.clip = 0, .start_s = double(tick)};
        const float share = float(tick % 8) / 8;
        for (const std::span<const UnitId> units : {lasting, std::span<const UnitId>(passing)}) {
            scene.submit_tick(tick * 0.3, {.count = units.size(),
                                           .ids = units.data(),
                                           .positions = {&place, 0},
                                           .clips = {&nod, 0},
                                           .tread_speeds = {&share, 0},
                                           .damage = {&share, 0}});
        }
        scene.set_joints(std::array{JointSetting{passing[0], 1, JointPose()}});
        scene.attach_units(std::array{Attachment{passing[1], lasting[0], 1}});
        EXPECT_NEAR(scene.joint_position(passing[1], 0).x, place.x, 0.01);
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
}

TEST(Threads, TheSimulationRunsBesideEveryCallThatReadsUnits) {
    // The thread sanitiser cannot see how TBB hands over work.
    const tbb::global_control no_workers(tbb::global_control::max_allowed_parallelism, 1);
    Scene scene = renderer().create_scene(make_shoals());
    View view = renderer().create_view();
    const Model model = make_jointed_model();
    const ModelId tank = scene.add_model(model);
    const std::vector<UnitId> units = scene.add_units(tank, 4);
    const EffectId effect = scene.add_effect(smoke);
    Overlays overlays(1);
    const Shot shot{.camera = Camera::orbit({128, 0, 128}, 60, 0, 0.8f),
                    .size = {48, 32},
                    .settings = {.shore = false, .shadow_size = 256},
                    .minimap = Minimap{.size = {16, 16}},
                    .overlays = &overlays};

    const std::jthread game(simulate, std::ref(scene), tank, std::span(units));
    for (int frame = 0; frame < 8; ++frame) {
        if (frame == 2) scene.set_fog(FogDesc{.cells = 128});
        scene.set_sight(tank, {.radius_m = 20, .is_remembered = frame > 5});
        scene.set_symbols(scene.add_model(model), {.bars = Bars::Always});
        scene.add_lamps(std::array{LampDesc{.unit = units[0], .joint = 1}});
        const SystemId system = scene.start_system({.effect = effect, .unit = units[1]});
        scene.sail(frame, std::array{Ship{units[2], {140, 125}}});
        overlays.set_selection(units, {0, 1, 0});
        view.pick(PickQuery::box({0, 0}, {48, 32}));
        view.render(scene, shot);
        if (frame % 4 == 3) renderer().render_still(scene, shot);
        if (frame % 2 == 0) scene.remove_systems({&system, 1});
        scene.limits();
    }
    view.wait();
    EXPECT_EQ(view.take_picks().size(), 8);
}

} // namespace
} // namespace hg::test
