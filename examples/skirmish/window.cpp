#include "window.h"

#include <highground/glfw.hpp>

#include <utility>

namespace skirmish {

Window::Window(hg::Size size) : handle(hg::glfw::open_window("Skirmish", size)) {
    using enum Input::Kind;
    glfwSetWindowUserPointer(handle, this);
    glfwSetCursorPosCallback(handle, [](GLFWwindow* window, double x, double y) {
        static_cast<Window*>(glfwGetWindowUserPointer(window))->cursor_ = hg::glfw::to_pixel(window, x, y);
        note(window, Move, 0);
    });
    glfwSetMouseButtonCallback(handle, [](GLFWwindow* window, int button, int action, int modifiers) {
        note(window, action == GLFW_PRESS ? Press : Release, button, modifiers);
    });
    glfwSetScrollCallback(handle,
                          [](GLFWwindow* window, double, double notches) { note(window, Wheel, int(100 * notches)); });
    glfwSetKeyCallback(handle, [](GLFWwindow* window, int key, int, int action, int modifiers) {
        if (action == GLFW_PRESS) note(window, Key, key, modifiers);
    });
}

Window::~Window() {
    glfwTerminate();
}

void Window::note(GLFWwindow* handle, Input::Kind kind, int code, int modifiers) {
    Window& window = *static_cast<Window*>(glfwGetWindowUserPointer(handle));
    window.inputs_.push_back({kind, code, (modifiers & GLFW_MOD_SHIFT) != 0, window.cursor_});
}

std::vector<Input> Window::take_inputs() {
    hg::glfw::size_px(handle).width > 0 ? glfwPollEvents() : glfwWaitEvents();
    return std::exchange(inputs_, {});
}

} // namespace skirmish
