#pragma once

#include <highground/camera_controller.hpp>
#include <highground/stage.hpp>

namespace hg::viewer {

/// What the mouse does over the picture, in the picture's units.
struct Pointer {
    Vec2 at;
    bool is_over = false;
    bool pans = false;
    bool turns = false;
};

/// Turns the mouse and keys into a camera. A named camera shows exactly until the user moves away from it.
class Navigation {
public:
    Navigation(const Scene& scene, NamedCamera camera);

    void show(NamedCamera camera) { named_ = std::move(camera); }

    /// Keeps the camera, over the ground of another scene.
    void change_scene(const Scene& scene);

    /// Returns whether the camera changed.
    bool update(const Pointer& pointer, bool reads_keys, Size size, double elapsed_s, double time_s);

    Camera camera() const;
    std::string camera_name() const { return named_ ? named_->name : std::string(); }

private:
    bool follow(const Pointer& pointer);
    CameraController& take_control();

    Size size_{16, 9};
    CameraController controller_;
    std::optional<NamedCamera> named_;
    double time_s_ = 0;
    Pointer last_;
};

} // namespace hg::viewer
