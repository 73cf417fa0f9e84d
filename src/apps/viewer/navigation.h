#pragma once

#include "apps/viewer/window.h"

#include <highground/camera_controller.hpp>
#include <highground/stage.hpp>

namespace hg::viewer {

/// Turns the mouse and keys into a camera. One of the stage's cameras shows exactly until the user moves away from it.
class Navigation {
public:
    Navigation(const Stage& stage, const Scene& scene, std::string camera, Size size);

    /// Returns whether the camera changed.
    bool update(const Window& window, std::span<const Event> events, double elapsed_s, double time_s);

    Camera camera() const;

private:
    bool handle(const Event& event);
    CameraController& take_control();

    const Stage& stage_;
    CameraController controller_;
    std::optional<std::string> stage_camera_;
    Size size_;
    double time_s_ = 0;
    std::optional<int> held_button_;
    Vec2 cursor_;
};

} // namespace hg::viewer
