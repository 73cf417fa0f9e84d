// The editor's loop and layout.
#include "apps/editor/editor.h"

#include "apps/editor/guides.h"
#include "apps/editor/menus.h"
#include "apps/editor/widgets.h"
#include "apps/viewer/gui.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace hg::editor {
namespace {

constexpr float tools_width_em = 17, tabs_width_em = 21.4f;
constexpr ImVec2 least_room_em(48, 20); ///< A smaller window shows only the picture.

/// ImGui lays a change out in one frame, and shows it in the next.
constexpr int frames_after_input = 3;
constexpr double idle_poll_s = 0.2, busy_poll_s = 0.03;

Renderer make_renderer(RendererDesc desc, const viewer::Window& window) {
    desc.surface_extensions = window.surface_extensions();
    return Renderer(desc);
}

void begin_area(const char* name, ImVec2 corner, ImVec2 size, ImGuiWindowFlags flags = 0) {
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSize(size);
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing);
}

class Editor {
public:
    explicit Editor(const EditorDesc& desc)
        : window_(desc.size), renderer_(make_renderer(desc.renderer, window_)),
          view_(renderer_.create_view(window_.view_desc())), gui_(window_), viewport_(renderer_),
          session_(desc, renderer_, viewport_, dialogs_) {}

    void run() {
        try {
            while (!commands_.has_quit()) step();
        } catch (...) {
            session_.rescue();
            throw;
        }
        session_.discard_recovery();
        view_.wait();
    }

private:
    void step() {
        const bool is_busy = frames_owed_ > 0 || gui_.has_waiting_input() || tools_.is_stroking() ||
                             (session_.is_open() && viewport_.is_due());
        const bool is_expecting = session_.progress() || (session_.is_open() && viewport_.wants_frames());
        window_.wait_for_events(!window_.is_shown() ? idle_poll_s
                                : is_busy           ? 0
                                : is_expecting      ? busy_poll_s
                                                    : idle_poll_s);

        if (gui_.has_waiting_input()) viewport_.note_input();
        if (gui_.has_waiting_input() || window_.take_redraw_request() || window_.size() != drawn_size_)
            frames_owed_ = frames_after_input;
        if (session_.poll()) frames_owed_ = std::max(frames_owed_, session_.progress() ? 0 : frames_after_input);
        take_window_requests();

        const bool shows_progress = session_.progress() && viewer::seconds_since(drawn_at_) > 0.2;
        if (window_.is_shown() && (is_busy || frames_owed_ > 0 || shows_progress)) draw();
    }

    void take_window_requests() {
        const std::vector<std::filesystem::path> dropped = window_.take_dropped_files();
        const std::optional<Session::Progress> progress = session_.progress();
        const bool is_blocked = progress && progress->blocks;
        if (!dropped.empty() && session_.is_open() && !is_blocked && !dialogs_.is_open()) commands_.open(dropped[0]);

        // The question about unsaved work waits for a load, which may replace that work.
        if (!(is_blocked && session_.has_unsaved_work()) && window_.take_close_request()) {
            commands_.quit();
            frames_owed_ = frames_after_input;
        }
        if (opening_ == session_.opening_count()) return;
        if (opening_ == 0 && !Recovery::find_orphans().empty()) commands_.offer_recovery();
        opening_ = session_.opening_count();
        frame_panel_.close(viewport_);

        // A reload keeps the tools as they are set.
        const Document* document = session_.document();
        const bool is_same = document && tools_input_ == session_.input() && !session_.input().empty();
        tools_input_ = document ? session_.input() : std::filesystem::path();
        if (!is_same) box_ = document ? Toolbox::for_document(*document) : Toolbox();
        box_.selection.reset();
    }

    void draw() {
        frames_owed_ = std::max(frames_owed_ - 1, 0);
        drawn_size_ = window_.size();
        gui_.start_frame();
        canvas_.clear(gui_.pixels_per_unit());
        const std::optional<Session::Progress> progress = session_.progress();
        if (session_.is_open()) draw_workspace(progress && progress->blocks);
        if (progress && progress->blocks) draw_progress(*progress);
        dialogs_.draw();

        if (session_.is_open()) {
            session_.show_edits(!ImGui::IsAnyItemActive() || viewport_.is_held());
            dialogs_.attempt([&] { overlay_.update(session_, viewport_, box_.layer); });
            dialogs_.attempt([&] { viewport_.draw(session_.stage(), session_.scene(), canvas_); });
        }
        gui_.finish_frame(canvas_);
        view_.render(canvas_, drawn_size_);
        if (renderer_.is_software()) view_.wait();
        drawn_at_ = viewer::Clock::now();
        window_.set_title(title());
    }

    std::string title() {
        if (!session_.is_open() || viewport_.is_starting()) return "highground";
        const std::filesystem::path input = (session_.input() / "").parent_path();
        return fmt::format("{}{} - highground", input.empty() ? "New map" : input.filename().string(),
                           session_.has_unsaved_work() ? " *" : "");
    }

    void draw_workspace(bool is_blocked) {
        const ImVec2 screen = ImGui::GetIO().DisplaySize;
        const bool has_panels = shows_panels_ && screen.x >= em(least_room_em.x) && screen.y >= em(least_room_em.y);
        if (!ImGui::IsAnyItemActive() || ImGui::IsMouseClicked(ImGuiMouseButton_Left)) session_.end_gesture();
        if (!has_panels && viewer::keys_are_free() && box_.tool == Tool::Look &&
            ImGui::IsKeyPressed(ImGuiKey_Escape, false))
            commands_.quit();

        ImGui::BeginDisabled(is_blocked);
        const float top = run_menus(bench_, has_panels, !is_blocked, shows_panels_);
        const float bottom = has_panels ? screen.y - std::ceil(ImGui::GetFrameHeight()) : screen.y;
        const float left = has_panels && session_.document() ? std::round(em(tools_width_em)) : 0;
        const float right = has_panels ? screen.x - std::round(em(tabs_width_em)) : screen.x;
        draw_picture({left, top}, {right - left, bottom - top});
        if (left > 0) {
            begin_area("tools", {0, top}, {left, bottom - top});
            draw_tool_panel(bench_);
            ImGui::End();
        }
        if (has_panels) {
            draw_tabs({right, top}, {screen.x - right, bottom - top});
            draw_status({0, bottom}, {screen.x, screen.y - bottom});
        }
        ImGui::EndDisabled();
    }

    void draw_picture(ImVec2 corner, ImVec2 size) {
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
        begin_area("picture", corner, size,
                   ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
        ImGui::PopStyleVar();
        viewport_.take_input(session_.stage(), box_.tool != Tool::Look);
        tools_.update();
        if (session_.document() && !viewport_.stand_in) {
            if (overlay_.shows_markers) draw_markers(session_, viewport_);
            draw_tool_guides(box_, tools_.ground_under_pointer(), session_, viewport_);
        }
        ImGui::End();
    }

    void draw_tabs(ImVec2 corner, ImVec2 size) {
        begin_area("tabs", corner, size);
        ImGui::BeginTabBar("tabs");
        const auto tab = [&](const char* name, const std::function<void(const Workbench&)>& contents) {
            if (!ImGui::BeginTabItem(name)) return false;
            ImGui::BeginChild(name);
            contents(bench_);
            ImGui::EndChild();
            ImGui::EndTabItem();
            return true;
        };
        tab("View", draw_view_panel);
        tab("Map", draw_map_panel);
        tab("Assets", draw_assets_panel);
        tab("Quality", draw_quality_panel);
        if (!tab("Frame", [&](const Workbench& bench) { frame_panel_.draw(bench); })) frame_panel_.close(viewport_);
        ImGui::EndTabBar();
        ImGui::End();
    }

    void draw_status(ImVec2 corner, ImVec2 size) {
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImGui::GetStyle().FramePadding);
        ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {0, 0});
        ImGui::PushStyleColor(ImGuiCol_WindowBg, ImGui::GetColorU32(ImGuiCol_MenuBarBg));
        begin_area("status", corner, size, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
        ImGui::PopStyleColor();
        ImGui::PopStyleVar(2);

        const std::optional<Position>& ground = tools_.ground_under_pointer();
        ImGui::TextDisabled(
            "%s",
            ground
                ? fmt::format("{:.0f} m east, {:.0f} m south, {:.1f} m high", ground->x, ground->z, ground->y).c_str()
                : "");
        ImGui::SameLine(em(tools_width_em + 3));
        const bool is_behind = session_.differs_on_disk() && !session_.progress() &&
                               (session_.has_unsaved_work() || !dialogs_.status_is_warning());
        const std::string words = session_.progress()       ? session_.progress()->words + "…"
                                  : viewport_.is_starting() ? "Compiling shaders, which is slow only the first time…"
                                  : is_behind
                                      ? "Its files have changed on disk. F5 reloads them, and asks about any edits."
                                      : dialogs_.status();
        ImGui::PushStyleColor(ImGuiCol_Text, is_behind || dialogs_.status_is_warning()
                                                 ? warning_color
                                                 : ImGui::GetColorU32(ImGuiCol_Text));
        ImGui::TextUnformatted(words.c_str());
        ImGui::PopStyleColor();
        if (ImGui::CalcTextSize(words.c_str()).x > size.x - em(tools_width_em + 3) && ImGui::BeginItemTooltip()) {
            ImGui::PushTextWrapPos(em(40));
            ImGui::TextUnformatted(words.c_str());
            ImGui::PopTextWrapPos();
            ImGui::EndTooltip();
        }
        ImGui::End();
    }

    static void draw_progress(const Session::Progress& progress) {
        const ImVec2 screen = ImGui::GetIO().DisplaySize;
        ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5f, 0.5f});
        ImGui::SetNextWindowSize({em(22), em(4.2f)});
        ImGui::Begin("progress", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
        text(progress.words + "…");
        ImGui::ProgressBar(progress.share, {-FLT_MIN, 0}, "");
        ImGui::End();
    }

    viewer::Window window_;
    Renderer renderer_;
    View view_;
    viewer::Gui gui_;
    Canvas canvas_;
    viewer::Viewport viewport_;
    Dialogs dialogs_;
    Session session_;
    Commands commands_{session_, dialogs_, renderer_, viewport_};
    Toolbox box_;
    ToolUse tools_{box_, session_, viewport_};
    GroundOverlay overlay_;
    FramePanel frame_panel_;
    const Workbench bench_{renderer_, viewport_, dialogs_, session_, commands_, box_, tools_, overlay_};

    bool shows_panels_ = true;
    uint64_t opening_ = 0;
    std::filesystem::path tools_input_; ///< What the tools were sized for.
    int frames_owed_ = frames_after_input;
    Size drawn_size_;
    viewer::Clock::time_point drawn_at_;
};

} // namespace

void run(const EditorDesc& desc) {
    Editor(desc).run();
}

} // namespace hg::editor
