#pragma once

#include <highground/view.hpp>

#include <filesystem>
#include <string>
#include <vector>

struct GLFWwindow;

namespace hg::viewer {

/// The program's one window. It must outlive the view that draws to it. The mouse and keys are read through Gui.
class Window {
public:
    /// Throws Error if there is no display. Without a size, it has a usual one for the display's scale.
    explicit Window(std::optional<Size> size);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    GLFWwindow* handle() const { return handle_; }
    std::vector<std::string> surface_extensions() const;
    ViewDesc view_desc() const;

    /// Sleeps until something happens, but no longer than that.
    void wait_for_events(double most_s);

    /// Each is true, or not empty, once for each time that it happens.
    bool take_redraw_request();
    bool take_close_request();
    std::vector<std::filesystem::path> take_dropped_files();

    /// In pixels, and empty while it is minimised. It changes only in `wait_for_events`, so never within a frame.
    Size size() const { return size_; }
    bool is_shown() const { return size_.width > 0 && size_.height > 0; }

    void set_title(const std::string& title);

private:
    GLFWwindow* handle_ = nullptr;
    Size size_;
    std::string title_ = "highground";
    bool wants_redraw_ = false;
    std::vector<std::filesystem::path> dropped_;
};

} // namespace hg::viewer
