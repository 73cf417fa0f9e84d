#include "apps/viewer/navigation.h"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace hg::viewer {
namespace {

constexpr float zoom_per_notch = 1.3f;
constexpr float turn_per_window_height = 2.5f;

CameraController::Steering held_steering() {
    const auto held = [](ImGuiKey key, ImGuiKey other) {
        return float(ImGui::IsKeyDown(key) || ImGui::IsKeyDown(other));
    };
    return {.right = held(ImGuiKey_D, ImGuiKey_RightArrow) - held(ImGuiKey_A, ImGuiKey_LeftArrow),
            .forward = held(ImGuiKey_W, ImGuiKey_UpArrow) - held(ImGuiKey_S, ImGuiKey_DownArrow),
            .turn_left = float(ImGui::IsKeyDown(ImGuiKey_Q)) - float(ImGui::IsKeyDown(ImGuiKey_E))};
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

Navigation::Navigation(const Scene& scene, NamedCamera camera)
    : controller_(CameraGround::of(scene), size_), named_(std::move(camera)) {}

void Navigation::change_scene(const Scene& scene) {
    if (!named_) named_ = NamedCamera{"", [held = camera()](Size, double) { return held; }};
    controller_ = CameraController(CameraGround::of(scene), size_);
}

bool Navigation::update(const Pointer& pointer, bool reads_keys, Size size, double elapsed_s, double time_s) {
    size_ = size;
    time_s_ = time_s;
    controller_.set_picture_size(size_);
    bool changed = follow(pointer);

    const CameraController::Steering steering = reads_keys ? held_steering() : CameraController::Steering();
    if (steering.right != 0 || steering.forward != 0 || steering.turn_left != 0) take_control();
    controller_.steer(steering);
    changed |= !named_ && controller_.is_moving();
    controller_.update(elapsed_s);
    return changed;
}

Camera Navigation::camera() const {
    return named_ ? unstretched(named_->at(size_, time_s_), size_) : controller_.camera();
}

bool Navigation::follow(const Pointer& pointer) {
    const Pointer last = std::exchange(last_, pointer);
    const float notches = pointer.is_over ? ImGui::GetIO().MouseWheel : 0;
    if (notches != 0) take_control().zoom(pointer.at, std::pow(zoom_per_notch, notches));
    if (pointer.pans && !last.pans) take_control().grab(pointer.at);

    // The last of a drag may come in one frame with the button's release.
    if (pointer.at.x == last.at.x && pointer.at.y == last.at.y) return notches != 0;
    if (last.turns) {
        const float turn_per_unit = turn_per_window_height / float(size_.height);
        take_control().turn((last.at.x - pointer.at.x) * turn_per_unit, (pointer.at.y - last.at.y) * turn_per_unit);
    } else if (last.pans && !named_) {
        controller_.drag(pointer.at);
    }
    return notches != 0 || last.turns || last.pans;
}

CameraController& Navigation::take_control() {
    if (named_) controller_.jump_to(camera());
    named_.reset();
    return controller_;
}

} // namespace hg::viewer
