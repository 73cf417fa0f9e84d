#include "apps/editor/panels.h"
#include "apps/editor/widgets.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace hg::editor {
namespace {

constexpr int most_capture_side = 1280, most_shown_side = 2048;

/// Opaque and eight-bit, with values stretched from black to white.
Picture to_shown(const Picture& picture) {
    float low = INFINITY, high = -INFINITY;
    const auto channels = size_t(picture.channels);
    for (size_t i = 0; i < picture.values.size(); ++i)
        if (const float value = picture.values[i]; std::isfinite(value) && i % channels < 3)
            low = std::min(low, value), high = std::max(high, value);

    const int step = (std::max(picture.size.width, picture.size.height) - 1) / most_shown_side + 1;
    Picture shown{.size = {(picture.size.width - 1) / step + 1, (picture.size.height - 1) / step + 1}};
    for (int y = 0; y < picture.size.height; y += step) {
        for (int x = 0; x < picture.size.width; x += step) {
            const size_t pixel = size_t(y) * size_t(picture.size.width) + size_t(x);
            for (size_t channel = 0; channel < 3; ++channel) {
                if (!picture.rgba.empty()) {
                    shown.rgba.push_back(picture.rgba[4 * pixel + channel]);
                    continue;
                }
                const float value = channels == 1        ? picture.values[pixel]
                                    : channel < channels ? picture.values[pixel * channels + channel]
                                                         : low;
                const float share = (value - low) / (high - low);
                shown.rgba.push_back(
                    share > 0 ? uint8_t(255 * std::pow(std::min(share, 1.0f), channels >= 3 ? 0.45f : 1)) : 0);
            }
            shown.rgba.push_back(255);
        }
    }
    return shown;
}

void draw_timings(const FrameStats& stats) {
    double longest_ms = 1e-9, end_ms = 0;
    for (const PassTime& pass : stats.passes) {
        longest_ms = std::max(longest_ms, pass.duration_ms);
        end_ms = std::max(end_ms, pass.start_ms + pass.duration_ms);
    }
    text(fmt::format("Device {:.2f} ms, CPU {:.2f} ms", end_ms, stats.cpu_ms));
    hint(fmt::format("{} triangles, {} dispatches, {} MiB", stats.triangles, stats.dispatches,
                     stats.device_bytes >> 20));
    ImGui::BeginChild("timings", {0, ImGui::GetContentRegionAvail().y * 0.5f}, ImGuiChildFlags_FrameStyle);
    for (const PassTime& pass : stats.passes) {
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const float width = ImGui::GetContentRegionAvail().x;
        const std::string time = fmt::format("{:.2f}", pass.duration_ms);
        ImGui::GetWindowDrawList()->AddRectFilled(
            corner, {corner.x + width * float(pass.duration_ms / longest_ms), corner.y + em(1)},
            ImGui::GetColorU32(ImGuiCol_PlotHistogram));
        ImGui::TextUnformatted(pass.name.c_str());
        ImGui::SameLine(width - ImGui::CalcTextSize(time.c_str()).x);
        ImGui::TextUnformatted(time.c_str());
    }
    ImGui::EndChild();
}

} // namespace

void FramePanel::draw(const Workbench& bench) {
    if (!bench.viewport.times_passes) bench.viewport.note_change();
    bench.viewport.times_passes = true;
    draw_timings(bench.viewport.stats());
    if (ImGui::Button("Capture the outputs")) bench.dialogs.attempt([&] { capture(bench); });
    if (!outputs_.empty()) draw_outputs(bench);
}

void FramePanel::close(viewer::Viewport& viewport) {
    if (viewport.stand_in) viewport.note_change();
    viewport.times_passes = false;
    viewport.stand_in = {};
    *this = {};
}

void FramePanel::capture(const Workbench& bench) {
    close(bench.viewport);
    const auto [width, height] = bench.viewport.size_px();
    const int step = (std::max(width, height) - 1) / most_capture_side + 1;
    Shot shot = bench.viewport.shot(bench.session.stage(), {std::max(width / step, 1), std::max(height / step, 1)});
    bench.session.stage().prepare(bench.session.scene(), shot);
    bench.renderer.render_still(bench.session.scene(), shot, {.outputs = &outputs_});
}

void FramePanel::draw_outputs(const Workbench& bench) {
    ImGui::BeginChild("outputs", {0, 0}, ImGuiChildFlags_FrameStyle);
    if (row(-1, "The live picture", !shown_)) {
        shown_.reset();
        bench.viewport.stand_in = {};
        bench.viewport.note_change();
    }
    for (size_t i = 0; i < outputs_.size(); ++i) {
        const auto& [name, picture] = outputs_[i];
        if (!row(int(i), name, shown_ == i)) continue;
        shown_ = i;
        bench.dialogs.attempt([&] { bench.viewport.stand_in = Sprite(to_shown(picture)); });
        bench.dialogs.set_status(fmt::format("{}: {}×{}", name, picture.size.width, picture.size.height));
    }
    ImGui::EndChild();
}

} // namespace hg::editor
