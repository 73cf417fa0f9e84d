#include "apps/viewer/window.h"

#include <highground/error.hpp>
#include <highground/vulkan.hpp>

// GLFW declares its Vulkan functions only after Vulkan's header.
#include <GLFW/glfw3.h>

#include <cstdlib>
#include <utility>

namespace hg::viewer {
namespace {

Error glfw_error(const std::string& what) {
    const char* cause = nullptr;
    glfwGetError(&cause);
    return Error(cause ? what + ": " + cause : what); // NOLINT(modernize-return-braced-init-list)
}

Window& owner(GLFWwindow* handle) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(handle));
}

/// Otherwise GLFW tries Wayland, whose library prints a complaint of its own.
void avoid_absent_wayland() {
    const char* display = std::getenv("WAYLAND_DISPLAY");
    if ((!display || !*display) && glfwPlatformSupported(GLFW_PLATFORM_X11))
        glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
}

} // namespace

Window::Window(std::optional<Size> size) {
    avoid_absent_wayland();
    glfwInitVulkanLoader(vkGetInstanceProcAddr);
    if (!glfwInit()) throw glfw_error("there is no display for the viewer (`render` needs none)");

    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, !size);
    const auto [width, height] = size.value_or(Size{1280, 720});
    handle_ = glfwCreateWindow(width, height, title_.c_str(), nullptr, nullptr);
    if (!handle_) {
        const Error error = glfw_error("the window cannot be opened");
        glfwTerminate();
        throw Error(error);
    }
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
    uint32_t count = 0;
    const char** names = glfwGetRequiredInstanceExtensions(&count);
    if (!names) throw glfw_error("no Vulkan driver can draw to this display");
    return {names, names + count};
}

ViewDesc Window::view_desc() const {
    return {.create_surface = [handle = handle_](void* instance) {
        VkSurfaceKHR surface = VK_NULL_HANDLE;
        if (glfwCreateWindowSurface(static_cast<VkInstance>(instance), handle, nullptr, &surface) != VK_SUCCESS)
            throw glfw_error("Vulkan cannot draw to the window");
        return reinterpret_cast<uint64_t>(surface);
    }};
}

void Window::wait_for_events(double most_s) {
    if (most_s > 0) glfwWaitEventsTimeout(most_s);
    glfwPollEvents();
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

Size Window::size() const {
    Size size;
    if (!glfwGetWindowAttrib(handle_, GLFW_ICONIFIED)) glfwGetFramebufferSize(handle_, &size.width, &size.height);
    return size;
}

void Window::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title) glfwSetWindowTitle(handle_, title.c_str());
}

} // namespace hg::viewer
