#include "apps/viewer/navigation.h"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace hg::viewer {
namespace {

constexpr float zoom_per_notch = 1.3f;
constexpr float turn_per_window_height = 2.5f;

CameraController::Steering held_steering(const Window& window) {
    const auto held = [&](int key, int other) { return float(window.is_held(key) || window.is_held(other)); };
    return {.right = held(GLFW_KEY_D, GLFW_KEY_RIGHT) - held(GLFW_KEY_A, GLFW_KEY_LEFT),
            .forward = held(GLFW_KEY_W, GLFW_KEY_UP) - held(GLFW_KEY_S, GLFW_KEY_DOWN),
            .turn_left = float(window.is_held(GLFW_KEY_Q)) - float(window.is_held(GLFW_KEY_E))};
}

/// An orthographic camera fills any picture, and a window's shape would stretch it.
Camera unstretched(Camera camera, Size picture) {
    if (std::optional<Vec2>& size_m = camera.orthographic_size_m) {
        const float pixel_m = std::max(size_m->x / float(picture.width), size_m->y / float(picture.height));
        size_m = Vec2{pixel_m * float(picture.width), pixel_m * float(picture.height)};
    }
    return camera;
}

} // namespace

Navigation::Navigation(const Stage& stage, const Scene& scene, std::string camera, Size size)
    : stage_(stage), controller_(CameraGround::of(scene), size), stage_camera_(std::move(camera)), size_(size) {}

bool Navigation::update(const Window& window, std::span<const Event> events, double elapsed_s, double time_s) {
    if (window.size().width > 0 && window.size().height > 0) size_ = window.size();
    time_s_ = time_s;
    controller_.set_picture_size(size_);

    bool changed = false;
    for (const Event& event : events) changed |= handle(event);

    const CameraController::Steering steering = held_steering(window);
    if (steering.right != 0 || steering.forward != 0 || steering.turn_left != 0) take_control();
    controller_.steer(steering);
    changed |= !stage_camera_ && controller_.is_moving();
    controller_.update(elapsed_s);
    return changed;
}

Camera Navigation::camera() const {
    return stage_camera_ ? unstretched(stage_.camera(*stage_camera_, size_, time_s_), size_) : controller_.camera();
}

bool Navigation::handle(const Event& event) {
    const Vec2 from = std::exchange(cursor_, event.cursor);
    switch (event.kind) {
    case Event::Kind::Wheel: take_control().zoom(cursor_, std::pow(zoom_per_notch, event.notches)); return true;
    case Event::Kind::Press:
        held_button_ = event.code;
        if (event.code != GLFW_MOUSE_BUTTON_RIGHT) take_control().grab(cursor_);
        return false;
    case Event::Kind::Release: held_button_.reset(); return false;
    case Event::Kind::Move:
        if (held_button_ == GLFW_MOUSE_BUTTON_RIGHT) {
            const float turn_per_pixel = turn_per_window_height / float(size_.height);
            take_control().turn((from.x - cursor_.x) * turn_per_pixel, (cursor_.y - from.y) * turn_per_pixel);
        } else if (held_button_) {
            controller_.drag(cursor_);
        }
        return held_button_.has_value();
    case Event::Kind::Key:
        if (event.code < GLFW_KEY_1 || event.code > GLFW_KEY_9) return false;
        if (const auto index = size_t(event.code - GLFW_KEY_1); index < stage_.cameras.size())
            stage_camera_ = stage_.cameras[index].name;
        return true;
    case Event::Kind::Redraw: break;
    }
    return false;
}

CameraController& Navigation::take_control() {
    if (stage_camera_) controller_.jump_to(camera());
    stage_camera_.reset();
    return controller_;
}

} // namespace hg::viewer
