#include "apps/viewer/viewport.h"

#include "apps/viewer/sketch.h"

#include <highground/error.hpp>

#include <imgui.h>

#include <cmath>
#include <utility>

namespace hg::viewer {
namespace {

/// The pause between two notches of a wheel is not a rest.
constexpr double rest_after_s = 0.25;

constexpr int sketch_side_px = 200;

/// Cuts what would otherwise cost a small picture as much as a large one.
void suit_coarse_frame(Settings& settings, int divisor) {
    settings.icon_px = std::max(settings.icon_px / divisor, std::min(settings.icon_px, 7)); // At 6 they turn to pips.
    settings.shadow_size = std::min(settings.shadow_size, 512);
    settings.warped_shadows = false;
    settings.reflections = false;
}

/// Leaves out what takes long to compile or to prepare, and can be missed for a moment.
void suit_first_frame(Settings& settings) {
    settings.shadows = settings.effects = settings.lamps = settings.shore = settings.icons = settings.bars = false;
    settings.ssao = settings.bloom = false;
}

} // namespace

bool keys_are_free() {
    const ImGuiIO& io = ImGui::GetIO();
    return !io.WantTextInput && !io.KeyCtrl && !io.KeySuper && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

Viewport::Viewport(Renderer& renderer) : view_(renderer.create_view()), is_software_(renderer.is_software()) {}

void Viewport::open(const Scene& scene, NamedCamera camera, double start_s, bool is_still_life) {
    navigation_.emplace(scene, std::move(camera));
    time_s = start_s;
    is_paused = is_software_ && is_still_life;
    was_running_ = false;
    stand_in = {};
    note_change();
}

void Viewport::change_scene(const Scene& scene) {
    navigation_->change_scene(scene);
    note_change();
}

void Viewport::show(NamedCamera camera) {
    navigation_->show(std::move(camera));
    note_change();
}

void Viewport::note_change() {
    last_change_ = Clock::now();
    has_changed_ = true;
    owe_frames();
}

bool Viewport::is_moving() const {
    return has_changed_ || seconds_since(last_change_) < rest_after_s;
}

void Viewport::take_input(const Stage& stage, bool tool_has_left_button) {
    const ImGuiIO& io = ImGui::GetIO();
    const ImVec2 corner = ImGui::GetWindowPos(), extent = ImGui::GetWindowSize();
    rect_ = {corner.x, corner.y, extent.x, extent.y};
    const Size size_px{std::max(int(std::lround(extent.x * io.DisplayFramebufferScale.x)), 1),
                       std::max(int(std::lround(extent.y * io.DisplayFramebufferScale.y)), 1)};
    if (std::exchange(size_px_, size_px) != size_px) note_change();

    ImGui::SetCursorScreenPos(corner);
    ImGui::InvisibleButton("picture", extent, ImGuiButtonFlags_MouseButtonMask_);
    is_held_ = ImGui::IsItemActive();
    const bool left_pans = !tool_has_left_button || io.KeyAlt;
    pointer_ = {.at = ImGui::IsMousePosValid() ? Vec2{io.MousePos.x - corner.x, io.MousePos.y - corner.y} : pointer_.at,
                .is_over = ImGui::IsItemHovered(),
                .pans = is_held_ &&
                        (io.MouseDown[ImGuiMouseButton_Middle] || (io.MouseDown[ImGuiMouseButton_Left] && left_pans)),
                .turns = is_held_ && io.MouseDown[ImGuiMouseButton_Right]};

    if (keys_are_free()) {
        if (ImGui::IsKeyPressed(ImGuiKey_Space, false)) is_paused = !is_paused;
        for (size_t i = 0; i < std::min<size_t>(stage.cameras.size(), 9); ++i)
            if (ImGui::IsKeyPressed(ImGuiKey(ImGuiKey_1 + i), false)) show(stage.cameras[i]);
    }

    const double elapsed_s = was_running_ ? seconds_since(last_update_) : 0;
    last_update_ = Clock::now();
    if (!is_paused) time_s += elapsed_s;
    if (navigation_->update(pointer_, keys_are_free(), size(), elapsed_s, time_s)) note_change();
}

Shot Viewport::shot(const Stage& stage, Size size) const {
    return {.camera = camera(), .time_s = time_s, .size = size, .settings = stage.settings, .overlays = &overlays};
}

std::optional<Vec2> Viewport::project(Position position) const {
    const std::optional<Vec2> point = camera().project(position, size());
    if (!point || !(std::abs(point->x) + std::abs(point->y) < 1e5f)) return {};
    return Vec2{point->x + rect_.x, point->y + rect_.y};
}

bool Viewport::is_due() const {
    // A sharp frame takes a software device so long that the pointer would stutter over the panels.
    const bool waits = is_software_ && !has_changed_ && (is_moving() || seconds_since(last_input_) < rest_after_s);
    return wants_frames() && !waits && !stand_in;
}

void Viewport::draw(Stage& stage, Scene& scene, Canvas& canvas) {
    if (is_starting() && !picture_) {
        const int divisor = 1 + std::max(size().width, size().height) / sketch_side_px;
        picture_ = Sprite(sketch_ground(scene, camera(), {1 + size().width / divisor, 1 + size().height / divisor}));
    } else if (is_due()) {
        draw_scene(stage, scene);
    }
    was_running_ = wants_frames();

    if (stand_in) {
        const Size texels = stand_in.size();
        const float scale = std::min(rect_.width / float(texels.width), rect_.height / float(texels.height));
        const float width = scale * float(texels.width), height = scale * float(texels.height);
        canvas.sprite(stand_in,
                      {rect_.x + (rect_.width - width) / 2, rect_.y + (rect_.height - height) / 2, width, height});
    } else if (picture_) {
        canvas.sprite(picture_, rect_);
    }
}

void Viewport::draw_scene(Stage& stage, Scene& scene) {
    const Clock::time_point start = Clock::now();
    const bool moves = is_moving();
    Shot frame = shot(stage, is_software_ ? resolution_.next(size_px_, moves) : size_px_);
    frame.settings.time_passes |= times_passes;
    if (frame.size != size_px_) suit_coarse_frame(frame.settings, size_px_.width / frame.size.width);
    if (!std::exchange(has_drawn_, true) && frame.size != size_px_) suit_first_frame(frame.settings);
    overlays.set_scale(std::clamp(float(frame.size.width) / rect_.width * ImGui::GetStyle().FontScaleDpi, 0.5f, 16.0f));
    has_changed_ = false;
    frames_owed_ = std::max(frames_owed_ - 1, 0);

    try {
        stage.prepare(scene, frame);
        view_.render(scene, frame);
    } catch (const Error&) {
        // Or the same message would come back with every frame.
        if (good_settings_) stage.settings = *good_settings_;
        is_paused = true;
        frames_owed_ = 0;
        throw;
    }
    good_settings_ = stage.settings;
    picture_ = view_.sprite();
    if (is_software_) {
        // Slow frames in a queue would make the camera lag behind the hand.
        view_.wait();
        if (moves) resolution_.note_moving_frame(seconds_since(start));
    }
    if (frame.size != size_px_ || view_.stats().pending_pages > 0) owe_frames();
}

} // namespace hg::viewer
