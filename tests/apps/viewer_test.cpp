#include "apps/virtual_screen.h"

namespace hg::test {
namespace {

/// Mean differences of pictures that show the same view, and other views.
constexpr double alike = 1, unlike = 3;

TEST(Viewer, FollowsTheMouseAndKeysInARealWindow) {
    SKIP_WITHOUT_SCREEN();
    VirtualScreen screen({320, 240});
    ASSERT_TRUE(screen.starts());

    const ScratchFolder folder;
    const std::filesystem::path pyramid = write_pyramid(folder);
    // The shadows of clouds would make pictures depend on how long the test takes.
    const Picture overview = render(pyramid, {"--size", "160x120", "--clouds", "0"});
    const Picture battle = render(pyramid, {"--size", "160x120", "--camera", "battle", "--clouds", "0"});
    const Picture resized = render(pyramid, {"--size", "240x100", "--clouds", "0"});
    ASSERT_GT(mean_difference(overview, battle), unlike);

    Process viewer(highground({"view", pyramid, "--size", "160x120", "--clouds", "0", "--validate"}),
                   screen.variables());
    const auto comes = [&](const Picture& still, bool to_match) {
        const auto has_come = [&] {
            const double difference = mean_difference(screen.capture(still.size), still);
            return !viewer.is_running() || (to_match ? difference < alike : difference > unlike);
        };
        return eventually(has_come) && viewer.is_running();
    };
    ASSERT_TRUE(comes(overview, true)) << (viewer.is_running() ? "" : viewer.finish().error);

    screen.xdotool({"mousemove", "80", "70", "key", "4"});
    ASSERT_TRUE(comes(battle, true));

    // Each action is followed by what lets go of it.
    const std::vector<std::pair<Words, Words>> actions = {
        {{"click", "--repeat", "4", "--delay", "10", "5"}, {}},
        {{"mousedown", "1", "mousemove", "130", "80", "mouseup", "1"}, {}},
        {{"mousedown", "3", "mousemove", "20", "90", "mouseup", "3"}, {}},
        {{"keydown", "d"}, {"keyup", "d"}},
        {{"keydown", "Up"}, {"keyup", "Up"}},
        {{"keydown", "q"}, {"keyup", "q"}},
    };
    for (const auto& [action, release] : actions) {
        SCOPED_TRACE(testing::PrintToString(action));
        screen.xdotool({"mousemove", "80", "70", "key", "1"});
        ASSERT_TRUE(comes(overview, true));
        screen.xdotool(action);
        ASSERT_TRUE(comes(overview, false));
        if (!release.empty()) screen.xdotool(release);
    }

    // While time is paused, only events make it draw.
    screen.xdotool({"key", "1", "space", "search", "--name", "highground", "windowsize", "240", "100"});
    ASSERT_TRUE(comes(resized, true));
    screen.xdotool({"search", "--name", "highground", "windowunmap", "--sync", "windowmap", "--sync"});
    ASSERT_TRUE(comes(resized, true));

    screen.xdotool({"keydown", "Escape"});
    ASSERT_TRUE(eventually([&] { return !viewer.is_running(); }));
    const Outcome outcome = viewer.finish();
    EXPECT_EQ(outcome.status, 0) << outcome.error;
}

TEST(Viewer, SurvivesBeingMinimisedAtAnyMoment) {
    SKIP_WITHOUT_SCREEN();
    if (!is_installed("openbox")) GTEST_SKIP() << "openbox is not installed";
    constexpr Size whole{200, 160};
    VirtualScreen screen(whole);
    ASSERT_TRUE(screen.starts());
    const Process manager({"openbox", "--sm-disable"}, screen.variables());
    ASSERT_TRUE(
        eventually([&] { return Process({"xdotool", "get_desktop"}, screen.variables()).finish().status == 0; }));

    const ScratchFolder folder;
    Process viewer(highground({"view", write_pyramid(folder), "--size", "160x120", "--clouds", "0", "--validate"}),
                   screen.variables());
    const auto tell_window = [&](const char* command) { screen.xdotool({"search", "--name", "highground", command}); };
    const auto comes = [&](bool is_drawn) {
        const auto has_come = [&] { return (screen.capture({1, 1}, 50, 100).rgba[1] > 0) == is_drawn; };
        return eventually([&] { return !viewer.is_running() || has_come(); }) && viewer.is_running();
    };
    ASSERT_TRUE(eventually([&] { return screen.title().starts_with("pyramid") || !viewer.is_running(); }));
    for (int turn = 0; turn < 10; ++turn) {
        ASSERT_TRUE(comes(true)) << (viewer.is_running() ? "" : viewer.finish().error);
        tell_window("windowminimize");
        ASSERT_TRUE(comes(false)) << (viewer.is_running() ? "" : viewer.finish().error);
        tell_window("windowactivate");
    }
    EXPECT_TRUE(comes(true));
}

} // namespace
} // namespace hg::test
