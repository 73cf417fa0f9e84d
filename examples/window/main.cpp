// Draws into a window that the game owns. Drag to pan, and scroll to zoom. Usage: example_window [FRAMES]
#include "../hills.h"

#include <highground/camera_controller.hpp>
#include <highground/glfw.hpp>

#include <cstdio>

namespace {

hg::Vec2 cursor_in_pixels(GLFWwindow* window) {
    double x = 0, y = 0;
    glfwGetCursorPos(window, &x, &y);
    return hg::glfw::to_pixel(window, x, y);
}

hg::CameraController& controller_of(GLFWwindow* window) {
    return *static_cast<hg::CameraController*>(glfwGetWindowUserPointer(window));
}

void play(GLFWwindow* window, long frames) {
    hg::Renderer renderer({.surface_extensions = hg::glfw::surface_extensions()});
    hg::Scene scene = renderer.create_scene(make_hills());
    hg::View view = renderer.create_view(hg::glfw::view_desc(window));

    hg::CameraController controller(hg::CameraGround::of(scene), hg::glfw::size_px(window));
    glfwSetWindowUserPointer(window, &controller);
    glfwSetScrollCallback(window, [](GLFWwindow* scrolled, double, double notches) {
        controller_of(scrolled).zoom(cursor_in_pixels(scrolled), float(std::pow(1.25, notches)));
    });
    glfwSetMouseButtonCallback(window, [](GLFWwindow* clicked, int, int action, int) {
        if (action == GLFW_PRESS) controller_of(clicked).grab(cursor_in_pixels(clicked));
    });

    for (double time_s = glfwGetTime(); !glfwWindowShouldClose(window) && frames != 0; glfwPollEvents()) {
        const hg::Size size = hg::glfw::size_px(window);
        if (size.width == 0 || size.height == 0) {
            glfwWaitEvents(); // It is minimised.
            continue;
        }
        controller.set_picture_size(size);
        if (glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT)) controller.drag(cursor_in_pixels(window));
        const double now_s = glfwGetTime();
        controller.update(now_s - time_s);
        time_s = now_s;
        view.render(scene, {controller.camera(), time_s, size});
        if (frames > 0) --frames;
    }
}

} // namespace

int main(int argc, char** argv) try {
    GLFWwindow* window = hg::glfw::open_window("highground", {960, 540});
    play(window, argc > 1 ? std::stol(argv[1]) : -1); // The view must be gone before its window is.
    glfwTerminate();
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
