#include "apps/viewer/gui.h"

#include <highground/skin.hpp>

#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_internal.h>

#include <algorithm>
#include <utility>

namespace hg::viewer {
namespace {

ImVec4 rgb(uint32_t hex, float alpha = 1) {
    return {float(hex >> 16) / 255, float(hex >> 8 & 255) / 255, float(hex & 255) / 255, alpha};
}

ImGuiStyle make_theme(float scale) {
    ImGuiStyle style;
    style.WindowPadding = {10, 9};
    style.FramePadding = {7, 4};
    style.ItemSpacing = {6, 6};
    style.FrameRounding = style.GrabRounding = style.TabRounding = style.PopupRounding = style.ChildRounding = 3;
    style.WindowBorderSize = 0;
    style.ScrollbarSize = 11;
    style.SeparatorTextBorderSize = 1;
    style.SeparatorTextPadding = {0, 4};
    style.FontSizeBase = 15;
    style.ScaleAllSizes(scale);
    style.FontScaleDpi = scale;

    const auto set = [&](ImVec4 color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = color;
    };
    set(rgb(0xE4E6EA), {ImGuiCol_Text});
    set(rgb(0x959CA8), {ImGuiCol_TextDisabled});
    set(rgb(0x22252B), {ImGuiCol_WindowBg});
    set(rgb(0x282C33), {ImGuiCol_PopupBg});
    set(rgb(0x191B20),
        {ImGuiCol_MenuBarBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_FrameBg, ImGuiCol_TableHeaderBg});
    set(rgb(0x353A44),
        {ImGuiCol_Button, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_Border, ImGuiCol_Separator});
    set(rgb(0x454C59), {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_TabHovered, ImGuiCol_ScrollbarGrab});
    set(rgb(0x2F5F96), {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TabSelected,
                        ImGuiCol_PlotHistogram, ImGuiCol_TextSelectedBg, ImGuiCol_SliderGrab});
    set(rgb(0x62A0EA), {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive});
    set(rgb(0, 0), {ImGuiCol_Tab, ImGuiCol_ScrollbarBg, ImGuiCol_ModalWindowDimBg});
    return style;
}

/// A slow frame gathers input that ImGui misreads when it comes at once: tabs ignore a click unless the frame before
/// saw them hovered, and a shortcut is missed if Ctrl is let go in the frame of its key.
ImGuiInputEvent* end_of_frame(ImVector<ImGuiInputEvent>& queue) {
    bool has_moved = false, has_pressed = false;
    for (ImGuiInputEvent& event : queue) {
        const bool is_key = event.Type == ImGuiInputEventType_Key;
        const bool is_modifier = is_key && (event.Key.Key & ImGuiMod_Mask_) != 0;
        if ((has_moved && event.Type == ImGuiInputEventType_MouseButton) || (has_pressed && is_modifier)) return &event;
        has_moved |= event.Type == ImGuiInputEventType_MousePos;
        has_pressed |= is_key && !is_modifier && event.Key.Down;
    }
    return queue.end();
}

} // namespace

Gui::Gui(Window& window) : window_(window) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
    io.Fonts->TexMaxWidth = io.Fonts->TexMaxHeight = 4096;

    ImFontConfig font;
    font.FontDataOwnedByAtlas = false;
    const std::span<const uint8_t> file = default_font_bytes();
    io.Fonts->AddFontFromMemoryTTF(const_cast<uint8_t*>(file.data()), int(file.size()), 0, &font);
    ImGui_ImplGlfw_InitForOther(window.handle(), true);
}

Gui::~Gui() {
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

bool Gui::has_waiting_input() const {
    return !ImGui::GetCurrentContext()->InputEventsQueue.empty();
}

void Gui::start_frame() {
    const float scale = std::clamp(ImGui_ImplGlfw_GetContentScaleForWindow(window_.handle()), 0.5f, 8.0f);
    if (std::exchange(scale_, scale) != scale) ImGui::GetStyle() = make_theme(scale);
    ImGui_ImplGlfw_NewFrame();
    ImVector<ImGuiInputEvent>& queue = ImGui::GetCurrentContext()->InputEventsQueue;
    const std::vector<ImGuiInputEvent> later(end_of_frame(queue), queue.end());
    queue.shrink(queue.Size - int(later.size()));
    ImGui::NewFrame();
    for (const ImGuiInputEvent& event : later) queue.push_back(event);
}

void Gui::finish_frame(Canvas& canvas) {
    ImGui::Render();
    backend_.draw(*ImGui::GetDrawData(), canvas);
}

float Gui::pixels_per_unit() const {
    return std::clamp(ImGui::GetIO().DisplayFramebufferScale.x, 0.25f, 16.0f);
}

} // namespace hg::viewer
