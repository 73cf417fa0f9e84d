#pragma once

#include "apps/viewer/window.h"

#include <highground/imgui.hpp>

namespace hg::viewer {

/// Dear ImGui in a window: its input, its theme at the display's scale, and its way onto a canvas.
class Gui {
public:
    explicit Gui(Window& window);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    /// ImGui takes a burst of input over several frames, so that no click is lost.
    bool has_waiting_input() const;

    void start_frame();

    /// Adds the frame's windows to a canvas of `pixels_per_unit`.
    void finish_frame(Canvas& canvas);
    float pixels_per_unit() const;

private:
    Window& window_;
    ImGuiRenderer backend_;
    float scale_ = 0;
};

} // namespace hg::viewer
