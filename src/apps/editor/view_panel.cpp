// The View and Quality tabs.
#include "apps/common/text.h"
#include "apps/editor/panels.h"
#include "apps/editor/widgets.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace hg::editor {
namespace {

constexpr double tour_step_s = 4;

void set_properties(const Workbench& bench, const char* name, const SceneProperties& properties) {
    bench.session.edit(name, [&](Document& document) { document.set_properties(properties); });
}

bool wind_fields(Vec2& wind_mps) {
    float speed = std::hypot(wind_mps.x, wind_mps.y), yaw = std::atan2(wind_mps.x, wind_mps.y);
    const bool has_new_speed = slider("Wind", speed, 0.1f, 35, "%.1f m/s");
    if (!angle_slider("Blows to", yaw) && !has_new_speed) return false;
    wind_mps = {speed * std::sin(yaw), speed * std::cos(yaw)};
    return true;
}

void draw_sky(const Workbench& bench) {
    Daylight& daylight = bench.session.stage().daylight;
    const Document* document = bench.session.document();
    SceneProperties sky = document ? document->properties() : SceneProperties();
    sky.hour = daylight.hour;
    sky.weather = daylight.weather;

    float hour = sky.hour.value_or(15);
    bool changed = slider("Time of day", hour, 0, 24, sky.hour ? "%.1f h" : "the map's own");
    if (changed) sky.hour = hour;
    if (sky.hour && ImGui::Button("Use the map's own light")) sky.hour.reset(), changed = true;
    changed |= slider("Clouds", sky.weather.cloud_cover, 0, 1, "%.2f");
    changed |= slider("Haze", sky.weather.haze, 0, 100, "%.1f", true);
    changed |= wind_fields(sky.weather.wind_mps);
    if (document) changed |= combo("Falling", sky.downfall, std::array{"Nothing", "Rain", "Snow"});
    if (!changed) return;
    if (document) return set_properties(bench, "Sky", sky);
    daylight = {.hour = sky.hour, .weather = sky.weather, .grade = daylight.grade};
    bench.session.scene().set_daylight(daylight);
    bench.viewport.note_change();
}

void ask_for_camera_name(const Workbench& bench) {
    std::string name = fmt::format("camera {}", bench.session.stage().cameras.size() + 1);
    bench.dialogs.show("Save the camera", 22, [bench, name, camera = bench.viewport.camera()]() mutable {
        const char* id = field("Name");
        if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
        text_field(id, name, ImGuiInputTextFlags_AutoSelectAll);
        const int pressed = dialog_buttons({"Save", "Cancel"});
        if (pressed != 0) return pressed == 1;
        if (const Document* document = bench.session.document()) {
            SceneProperties properties = document->properties();
            std::erase_if(properties.cameras, [&](const SavedCamera& saved) {
                return apps::lower_case(saved.name) == apps::lower_case(name);
            });
            properties.cameras.push_back({name, camera});
            set_properties(bench, "Save a camera", properties);
        } else {
            bench.session.stage().set_camera({name, [camera](Size, double) { return camera; }});
        }
        return true;
    });
}

void draw_cameras(const Workbench& bench) {
    const std::vector<NamedCamera>& cameras = bench.session.stage().cameras;
    const std::string shown = bench.viewport.camera_name();
    for (size_t i = 0; i < cameras.size(); ++i)
        if (row(int(i), fmt::format("{}   {}", i + 1, cameras[i].name), cameras[i].name == shown))
            bench.viewport.show(cameras[i]);
    if (ImGui::Button("Save this view…")) ask_for_camera_name(bench);
    if (!bench.session.document()) return;
    SceneProperties properties = bench.session.document()->properties();
    if (std::erase_if(properties.cameras, [&](const SavedCamera& saved) { return saved.name == shown; }) == 0) return;
    ImGui::SameLine();
    if (ImGui::Button("Remove")) set_properties(bench, "Remove a camera", properties);
}

void draw_tour(const Workbench& bench) {
    SceneProperties properties = bench.session.document()->properties();
    std::vector<TourStop>& tour = properties.tour;
    bool changed = false;
    for (size_t i = 0; i < tour.size(); ++i) {
        ImGui::PushID(int(i));
        if (ImGui::Button("Go")) bench.viewport.show({"", [camera = tour[i].camera](Size, double) { return camera; }});
        ImGui::SameLine();
        ImGui::SetNextItemWidth(em(6));
        const double earliest_s = i == 0 ? 0 : tour[i - 1].time_s + 0.1;
        const double latest_s = std::max(i + 1 == tour.size() ? 3600 : tour[i + 1].time_s - 0.1, earliest_s);
        changed |= ImGui::DragScalar("##time", ImGuiDataType_Double, &tour[i].time_s, 0.05f, &earliest_s, &latest_s,
                                     "%.1f s", ImGuiSliderFlags_AlwaysClamp);
        ImGui::SameLine();
        if (ImGui::Button("Remove")) tour.erase(tour.begin() + ptrdiff_t(i)), changed = true;
        ImGui::PopID();
    }
    if (ImGui::Button("Add this view")) {
        tour.push_back({tour.empty() ? 0 : tour.back().time_s + tour_step_s, bench.viewport.camera()});
        changed = true;
    }
    if (changed) set_properties(bench, "Tour", properties);

    const std::vector<NamedCamera>& cameras = bench.session.stage().cameras;
    const auto camera = std::ranges::find(cameras, "tour", &NamedCamera::name);
    if (camera == cameras.end()) return;
    ImGui::SameLine();
    if (!ImGui::Button("Play")) return;
    bench.viewport.show(*camera);
    bench.viewport.time_s = 0;
    bench.viewport.is_paused = false;
}

} // namespace

void draw_view_panel(const Workbench& bench) {
    bench.overlay.draw_controls(bench.session, bench.box.layer);
    ImGui::SeparatorText("Sky");
    draw_sky(bench);
    if (bool runs = !bench.viewport.is_paused; ImGui::Checkbox(field("Time runs"), &runs))
        bench.viewport.is_paused = !runs;
    ImGui::SeparatorText("Cameras");
    draw_cameras(bench);
    if (!bench.session.document()) return;
    ImGui::SeparatorText("Tour");
    draw_tour(bench);
}

void draw_quality_panel(const Workbench& bench) {
    Settings& settings = bench.session.stage().settings;
    hint(bench.renderer.device_name());
    for (Settings::Entry entry : settings.entries()) {
        const std::string before = entry.value;
        ImGui::PushID(entry.key.c_str());
        ImGui::AlignTextToFramePadding();
        ImGui::TextUnformatted(entry.key.c_str());
        ImGui::SameLine(em(11.5f));
        ImGui::SetNextItemWidth(-FLT_MIN);
        if (entry.choices.empty()) {
            if (!committed_text("", entry.value)) entry.value = before;
        } else if (entry.choices.size() == 2 && std::ranges::count(entry.choices, "on") == 1) {
            if (bool is_on = entry.value == "on"; ImGui::Checkbox("##on", &is_on)) entry.value = is_on ? "on" : "off";
        } else {
            entry.value = name_combo("", entry.value, entry.choices).value_or(entry.value);
        }
        ImGui::PopID();
        if (entry.value == before) continue;
        bench.dialogs.attempt([&] { settings.set(entry.key, entry.value); });
        bench.viewport.note_change();
    }
}

} // namespace hg::editor
