#include "apps/process.h"

#include "core/files.h"

#include <chrono>
#include <thread>

namespace hg::test {
namespace {

/// Mean differences of pictures that show the same view, and other views.
constexpr double alike = 1, unlike = 3;

template <typename Test> bool eventually(const Test& passes) {
    using namespace std::chrono_literals;
    for (const auto start = std::chrono::steady_clock::now(); std::chrono::steady_clock::now() - start < 120s;) {
        if (passes()) return true;
        std::this_thread::sleep_for(50ms);
    }
    return false;
}

/// An X server of the test's own, whose screen is a file.
class VirtualScreen {
public:
    VirtualScreen()
        : server_({"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "320x240x24", "-fbdir",
                   folder_.path()}) {}

    bool starts() {
        return eventually([&] { return server_.out().ends_with('\n') || !server_.is_running(); }) &&
               server_.is_running();
    }

    Words variables() const { return {"-uWAYLAND_DISPLAY", "DISPLAY=:" + std::to_string(std::stoi(server_.out()))}; }

    void xdotool(Words arguments) const {
        arguments.insert(arguments.begin(), "xdotool");
        const Outcome outcome = Process(arguments, variables()).finish();
        EXPECT_EQ(outcome.status, 0) << outcome.error;
    }

    /// The top left corner. The file is in XWD format: a header, then rows of blue, green, red and one more byte.
    Picture capture(Size size) const {
        constexpr size_t row_bytes = size_t(320) * 4, rows = 240;
        const Bytes file = read_file(folder_ / "Xvfb_screen0");
        Picture picture{.size = size};
        for (size_t y = 0; y < size_t(size.height); ++y) {
            const uint8_t* pixel = &file.at(file.size() - (rows - y) * row_bytes);
            for (int x = 0; x < size.width; ++x, pixel += 4)
                picture.rgba.insert(picture.rgba.end(), {pixel[2], pixel[1], pixel[0], 255});
        }
        return picture;
    }

private:
    ScratchFolder folder_;
    Process server_;
};

TEST(Viewer, FollowsTheMouseAndKeysInARealWindow) {
    if (Process({"sh", "-c", "command -v Xvfb && command -v xdotool"}).finish().status != 0)
        GTEST_SKIP() << "Xvfb or xdotool is not installed";
    VirtualScreen screen;
    ASSERT_TRUE(screen.starts());

    const ScratchFolder folder;
    const std::filesystem::path pyramid = write_pyramid(folder);
    const Picture overview = render(pyramid, {"--size", "160x120"});
    const Picture battle = render(pyramid, {"--size", "160x120", "--camera", "battle"});
    const Picture resized = render(pyramid, {"--size", "240x100"});
    ASSERT_GT(mean_difference(overview, battle), unlike);

    Process viewer(highground({"view", pyramid, "--size", "160x120", "--validate"}), screen.variables());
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

} // namespace
} // namespace hg::test
