// Joins GLFW 3.4 to a renderer. It is all inline, so only programs that include it link GLFW.
#pragma once

#include <highground/error.hpp>
#include <highground/vulkan.hpp>

// GLFW declares its Vulkan functions only after Vulkan's header.
#include <GLFW/glfw3.h>

#include <cstdlib>

namespace hg::glfw {

/// Throws Error, with GLFW's own account of its last failure.
[[noreturn]] inline void fail(const std::string& what) {
    const char* cause = nullptr;
    glfwGetError(&cause);
    throw Error(cause ? what + ": " + cause : what);
}

/// Starts GLFW if need be, and opens a window that Vulkan can draw to. Destroy it after its view.
inline GLFWwindow* open_window(const std::string& title, Size size) {
    // Otherwise GLFW tries Wayland, whose library prints a complaint of its own.
    const char* wayland = std::getenv("WAYLAND_DISPLAY");
    if ((!wayland || !*wayland) && glfwPlatformSupported(GLFW_PLATFORM_X11))
        glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
    glfwInitVulkanLoader(vkGetInstanceProcAddr);
    if (!glfwInit()) fail("there is no display");

    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    GLFWwindow* window = glfwCreateWindow(size.width, size.height, title.c_str(), nullptr, nullptr);
    if (!window) fail("the window cannot be opened");
    return window;
}

/// For RendererDesc. GLFW must have started.
inline std::vector<std::string> surface_extensions() {
    uint32_t count = 0;
    const char** names = glfwGetRequiredInstanceExtensions(&count);
    if (!names) fail("no Vulkan driver can draw to this display");
    return {names, names + count};
}

inline ViewDesc view_desc(GLFWwindow* window) {
    ViewDesc desc;
    desc.create_surface = [window](void* instance) {
        VkSurfaceKHR surface = VK_NULL_HANDLE;
        if (glfwCreateWindowSurface(static_cast<VkInstance>(instance), window, nullptr, &surface) != VK_SUCCESS)
            fail("Vulkan cannot draw to the window");
        return reinterpret_cast<uint64_t>(surface);
    };
    return desc;
}

/// Empty while the window is minimised.
inline Size size_px(GLFWwindow* window) {
    Size size;
    if (!glfwGetWindowAttrib(window, GLFW_ICONIFIED)) glfwGetFramebufferSize(window, &size.width, &size.height);
    return size;
}

/// For Canvas and Overlays.
inline float display_scale(GLFWwindow* window) {
    float scale = 1;
    glfwGetWindowContentScale(window, &scale, nullptr);
    return scale;
}

/// From the cursor's position as GLFW gives it, which on Wayland and macOS is not in pixels.
inline Vec2 to_pixel(GLFWwindow* window, double x, double y) {
    const bool has_points = glfwGetPlatform() == GLFW_PLATFORM_WAYLAND || glfwGetPlatform() == GLFW_PLATFORM_COCOA;
    const float scale = has_points ? display_scale(window) : 1;
    return {float(x) * scale, float(y) * scale};
}

} // namespace hg::glfw
