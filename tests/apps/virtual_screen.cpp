#include "apps/virtual_screen.h"

#include "core/files.h"

#include <fmt/format.h>

#include <chrono>
#include <thread>

namespace hg::test {

bool eventually(const std::function<bool()>& passes) {
    using namespace std::chrono_literals;
    for (const auto start = std::chrono::steady_clock::now(); std::chrono::steady_clock::now() - start < 120s;) {
        if (passes()) return true;
        std::this_thread::sleep_for(100ms);
    }
    return false;
}

VirtualScreen::VirtualScreen(Size size)
    : size_(size), server_({"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0",
                            fmt::format("{}x{}x24", size.width, size.height), "-fbdir", folder_.path()}) {}

bool VirtualScreen::starts() {
    return eventually([&] { return server_.out().ends_with('\n') || !server_.is_running(); }) && server_.is_running();
}

Words VirtualScreen::variables() const {
    return {"-uWAYLAND_DISPLAY", "DISPLAY=:" + std::to_string(std::stoi(server_.out())),
            "XDG_STATE_HOME=" + state_folder().string()};
}

void VirtualScreen::xdotool(Words arguments) const {
    arguments.insert(arguments.begin(), "xdotool");
    const Outcome outcome = Process(arguments, variables()).finish();
    EXPECT_EQ(outcome.status, 0) << outcome.error;
}

std::string VirtualScreen::title() const {
    return Process({"xdotool", "search", "--name", "highground", "getwindowname"}, variables()).finish().out;
}

/// The file is in XWD format: a header, then rows of blue, green, red and one more byte.
Picture VirtualScreen::capture(Size size, int left, int top) const {
    const Bytes file = read_file(folder_ / "Xvfb_screen0");
    Picture picture{.size = size};
    for (int y = top; y < top + size.height; ++y) {
        const uint8_t* pixel = &file.at(file.size() - 4 * size_t((size_.height - y) * size_.width - left));
        for (int x = 0; x < size.width; ++x, pixel += 4)
            picture.rgba.insert(picture.rgba.end(), {pixel[2], pixel[1], pixel[0], 255});
    }
    return picture;
}

} // namespace hg::test
