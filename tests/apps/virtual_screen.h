#pragma once

#include "apps/process.h"

#include <functional>

namespace hg::test {

/// Asks until the answer is yes, for up to two minutes.
bool eventually(const std::function<bool()>& passes);

/// An X server of the test's own, whose screen is a file.
class VirtualScreen {
public:
    explicit VirtualScreen(Size size = {320, 240});

    bool starts();
    Words variables() const; ///< They also keep the editor's own files out of the user's home.

    void xdotool(Words arguments) const;

    /// Empty if the program has no window.
    std::string title() const;

    Picture capture(Size size, int left = 0, int top = 0) const;
    std::filesystem::path state_folder() const { return folder_ / "state"; }

private:
    Size size_;
    ScratchFolder folder_;
    Process server_;
};

} // namespace hg::test

#define SKIP_WITHOUT_SCREEN()                                                                                          \
    if (!hg::test::is_installed("Xvfb") || !hg::test::is_installed("xdotool"))                                         \
    GTEST_SKIP() << "Xvfb or xdotool is not installed"
