#include "apps/viewer/viewer.h"

#include "apps/viewer/navigation.h"
#include "apps/viewer/resolution.h"
#include "apps/viewer/window.h"

#include <GLFW/glfw3.h>

#include <chrono>

namespace hg::viewer {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

/// The pause between two notches of a wheel is not a rest.
constexpr double rest_after_s = 0.25;

Renderer make_renderer(ViewerDesc desc, const Window& window) {
    desc.renderer.surface_extensions = window.surface_extensions();
    Renderer renderer(desc.renderer);
    if (desc.on_renderer) desc.on_renderer(renderer);
    return renderer;
}

class Viewer {
public:
    Viewer(Stage& stage, const ViewerDesc& desc)
        : stage_(stage), window_(desc.title, desc.size), renderer_(make_renderer(desc, window_)),
          scene_(stage.create_scene(renderer_)), view_(renderer_.create_view(window_.view_desc())),
          navigation_(stage, scene_, desc.camera, desc.size), time_s_(desc.time_s) {}

    void run() {
        Clock::time_point last_update = Clock::now();
        while (!window_.should_close()) {
            const bool sleeps = is_minimised() || (is_paused_ && frames_owed_ == 0);
            const std::vector<Event> events = window_.take_events(sleeps);
            const double elapsed_s = sleeps ? 0 : seconds_since(last_update);
            last_update = Clock::now();

            if (!is_paused_) time_s_ += elapsed_s;
            for (const Event& event : events) handle(event);
            if (navigation_.update(window_, events, elapsed_s, time_s_)) last_move_ = last_update;
            if (is_moving() || window_.size() != drawn_size_) owe_frames();
            if (!is_minimised() && (!is_paused_ || frames_owed_ > 0)) draw();
        }
        view_.wait();
    }

private:
    bool is_minimised() const { return window_.size().width <= 0 || window_.size().height <= 0; }
    bool is_moving() const { return last_move_ && seconds_since(*last_move_) < rest_after_s; }

    /// Two frames may be under way before the first reports what it lacked.
    void owe_frames() { frames_owed_ = 3; }

    void handle(const Event& event) {
        if (event.kind == Event::Kind::Redraw || event.kind == Event::Kind::Key) owe_frames();
        if (event.kind != Event::Kind::Key) return;
        if (event.code == GLFW_KEY_ESCAPE) window_.close();
        if (event.code == GLFW_KEY_SPACE) is_paused_ = !is_paused_;
    }

    void draw() {
        const Clock::time_point start = Clock::now();
        const bool adapts = renderer_.is_software(), moves = is_moving();
        drawn_size_ = window_.size();
        const Size size = adapts ? resolution_.next(drawn_size_, moves) : drawn_size_;

        Shot shot{navigation_.camera(), time_s_, size, stage_.settings};
        stage_.prepare(scene_, shot);
        view_.render(scene_, shot, drawn_size_);
        if (adapts) {
            // Slow frames in a queue would make the camera lag behind the hand.
            view_.wait();
            if (moves) resolution_.note_moving_frame(seconds_since(start));
        }

        if (frames_owed_ > 0) --frames_owed_;
        if (size != drawn_size_ || view_.stats().pending_pages > 0) owe_frames();
    }

    Stage& stage_;
    Window window_;
    Renderer renderer_;
    Scene scene_;
    View view_;
    Navigation navigation_;
    Resolution resolution_;

    double time_s_;
    bool is_paused_ = false;
    std::optional<Clock::time_point> last_move_;
    Size drawn_size_;
    int frames_owed_ = 0; ///< While time is paused, the viewer draws only these.
};

} // namespace

void show(Stage& stage, const ViewerDesc& desc) {
    Viewer(stage, desc).run();
}

} // namespace hg::viewer
