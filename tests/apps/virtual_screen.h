#pragma once

#include "apps/process.h"
#include "core/files.h"

#include <fmt/format.h>

#include <chrono>
#include <thread>

namespace hg::test {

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
    static bool is_installed() {
        return Process({"sh", "-c", "command -v Xvfb && command -v xdotool"}).finish().status == 0;
    }

    explicit VirtualScreen(Size size = {320, 240})
        : size_(size), server_({"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0",
                                fmt::format("{}x{}x24", size.width, size.height), "-fbdir", folder_.path()}) {}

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
        const size_t row_bytes = size_t(size_.width) * 4, rows = size_t(size_.height);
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
    Size size_;
    ScratchFolder folder_;
    Process server_;
};

} // namespace hg::test
