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

Window::Window(const std::string& title, Size size) {
    avoid_absent_wayland();
    glfwInitVulkanLoader(vkGetInstanceProcAddr);
    if (!glfwInit()) throw glfw_error("there is no display for the viewer (`render` needs none)");

    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    handle_ = glfwCreateWindow(size.width, size.height, title.c_str(), nullptr, nullptr);
    if (!handle_) {
        const Error error = glfw_error("the window cannot be opened");
        glfwTerminate();
        throw Error(error);
    }
    double x = 0, y = 0;
    glfwGetCursorPos(handle_, &x, &y);
    cursor_ = {float(x), float(y)};
    listen();
}

Window::~Window() {
    glfwTerminate();
}

void Window::listen() {
    using Kind = Event::Kind;
    glfwSetWindowUserPointer(handle_, this);
    glfwSetCursorPosCallback(handle_, [](GLFWwindow* handle, double x, double y) {
        owner(handle).cursor_ = {float(x), float(y)};
        record(handle, {.kind = Kind::Move});
    });
    glfwSetMouseButtonCallback(handle_, [](GLFWwindow* handle, int button, int action, int) {
        record(handle, {.kind = action == GLFW_PRESS ? Kind::Press : Kind::Release, .code = button});
    });
    glfwSetScrollCallback(handle_, [](GLFWwindow* handle, double, double notches) {
        record(handle, {.kind = Kind::Wheel, .notches = float(notches)});
    });
    glfwSetKeyCallback(handle_, [](GLFWwindow* handle, int key, int, int action, int) {
        if (action == GLFW_PRESS) record(handle, {.kind = Kind::Key, .code = key});
    });
    glfwSetWindowRefreshCallback(handle_, [](GLFWwindow* handle) { record(handle, {.kind = Kind::Redraw}); });
}

void Window::record(GLFWwindow* handle, Event event) {
    Window& window = owner(handle);
    float pixels_per_point = 1;
    if (glfwGetPlatform() == GLFW_PLATFORM_WAYLAND) glfwGetWindowContentScale(handle, &pixels_per_point, nullptr);
    event.cursor = {window.cursor_.x * pixels_per_point, window.cursor_.y * pixels_per_point};
    window.events_.push_back(event);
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

std::vector<Event> Window::take_events(bool wait) {
    if (wait && events_.empty()) glfwWaitEvents();
    glfwPollEvents();
    return std::exchange(events_, {});
}

Size Window::size() const {
    Size size;
    if (!glfwGetWindowAttrib(handle_, GLFW_ICONIFIED)) glfwGetFramebufferSize(handle_, &size.width, &size.height);
    return size;
}

bool Window::is_held(int key) const {
    return glfwGetKey(handle_, key) == GLFW_PRESS;
}

bool Window::should_close() const {
    return glfwWindowShouldClose(handle_);
}

void Window::close() {
    glfwSetWindowShouldClose(handle_, GLFW_TRUE);
}

} // namespace hg::viewer
