#pragma once

#include "apps/viewer/clock.h"
#include "apps/viewer/navigation.h"
#include "apps/viewer/resolution.h"

#include <highground/overlays.hpp>

namespace hg::viewer {

/// The part of the window that shows the scene. It has a view of its own, so that on a software device panels stay
/// sharp while the scene is coarse, and can change without the scene being drawn again.
class Viewport {
public:
    explicit Viewport(Renderer& renderer);

    /// Call one of these whenever the scene has been replaced. The second keeps the camera.
    void open(const Scene& scene, NamedCamera camera, double time_s, bool is_still_life);
    void change_scene(const Scene& scene);

    /// Within the current ImGui window, which it fills. The left button pans unless a tool has it.
    void take_input(const Stage& stage, bool tool_has_left_button);

    /// Draws the scene if it has changed, and puts the latest picture on the canvas.
    void draw(Stage& stage, Scene& scene, Canvas& canvas);

    void note_change(); ///< Of anything that the picture shows.
    void note_input() { last_input_ = Clock::now(); }
    bool wants_frames() const { return !is_paused || frames_owed_ > 0; }
    bool is_starting() const { return is_software_ && !has_drawn_; } ///< It shows a sketch, or nothing yet.
    bool is_due() const;                                             ///< It wants a frame, and has no reason to wait.

    void show(NamedCamera camera);
    Camera camera() const { return navigation_->camera(); }
    std::string camera_name() const { return navigation_->camera_name(); }
    Shot shot(const Stage& stage, Size size) const;
    Size size_px() const { return size_px_; }
    const FrameStats& stats() const { return view_.stats(); }

    /// Between the world and ImGui's coordinates.
    const Pointer& pointer() const { return pointer_; }
    bool is_held() const { return is_held_; } ///< A button went down over it, and is still down.
    Ray pointer_ray() const { return camera().ray(pointer_.at, size()); }
    std::optional<Vec2> project(Position position) const;

    double time_s = 0;
    bool is_paused = false;
    bool times_passes = false;
    Sprite stand_in; ///< If set, shown in place of the scene.
    Overlays overlays;

private:
    Size size() const { return {std::max(int(rect_.width), 1), std::max(int(rect_.height), 1)}; }
    bool is_moving() const;
    void draw_scene(Stage& stage, Scene& scene);

    /// Two frames may be under way before the first reports what it lacked.
    void owe_frames() { frames_owed_ = is_software_ ? 1 : 3; }

    View view_;
    const bool is_software_;
    std::optional<Navigation> navigation_;
    Resolution resolution_;
    UiRect rect_;
    Size size_px_;
    Pointer pointer_;
    bool is_held_ = false;
    Sprite picture_;
    std::optional<Settings> good_settings_; ///< Of the latest frame that was drawn.

    Clock::time_point last_update_ = Clock::now(), last_change_, last_input_;
    bool has_drawn_ = false;
    bool was_running_ = false;
    bool has_changed_ = false;
    int frames_owed_ = 0; ///< While time is paused, only these are drawn.
};

/// Whether plain keys are commands now, rather than typing or part of a shortcut.
bool keys_are_free();

} // namespace hg::viewer
