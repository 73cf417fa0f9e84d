#include "apps/viewer/window.h"

#include <highground/glfw.hpp>

#include <utility>

namespace hg::viewer {
namespace {

constexpr Size usual_size{1280, 720};

Window& owner(GLFWwindow* handle) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(handle));
}

} // namespace

Window::Window(std::optional<Size> size) {
    handle_ = glfw::open_window(title_, size.value_or(usual_size));

    // Elsewhere a window's size is in points, which the system scales.
    if (const float scale = glfw::display_scale(handle_); !size && scale != 1 && glfwGetPlatform() == GLFW_PLATFORM_X11)
        glfwSetWindowSize(handle_, int(usual_size.width * scale), int(usual_size.height * scale));
    size_ = glfw::size_px(handle_);
    glfwSetWindowUserPointer(handle_, this);
    glfwSetWindowRefreshCallback(handle_, [](GLFWwindow* handle) { owner(handle).wants_redraw_ = true; });
    glfwSetDropCallback(handle_, [](GLFWwindow* handle, int count, const char** paths) {
        owner(handle).dropped_.assign(paths, paths + count);
        owner(handle).wants_redraw_ = true;
    });
}

Window::~Window() {
    glfwTerminate();
}

std::vector<std::string> Window::surface_extensions() const {
    return glfw::surface_extensions();
}

ViewDesc Window::view_desc() const {
    return glfw::view_desc(handle_);
}

void Window::wait_for_events(double most_s) {
    if (most_s > 0) glfwWaitEventsTimeout(most_s);
    glfwPollEvents();
    size_ = glfw::size_px(handle_);
}

bool Window::take_redraw_request() {
    return std::exchange(wants_redraw_, false);
}

bool Window::take_close_request() {
    const bool was_asked = glfwWindowShouldClose(handle_);
    glfwSetWindowShouldClose(handle_, GLFW_FALSE);
    return was_asked;
}

std::vector<std::filesystem::path> Window::take_dropped_files() {
    return std::exchange(dropped_, {});
}

void Window::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title) glfwSetWindowTitle(handle_, title.c_str());
}

} // namespace hg::viewer
