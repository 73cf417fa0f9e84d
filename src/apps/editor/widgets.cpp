#include "apps/editor/widgets.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace hg::editor {
namespace {

void colored(ImU32 color, std::string_view words) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    text(words);
    ImGui::PopStyleColor();
}

int resize_string(ImGuiInputTextCallbackData* data) {
    std::string& words = *static_cast<std::string*>(data->UserData);
    words.resize(size_t(data->BufTextLen));
    data->Buf = words.data();
    return 0;
}

} // namespace

void text(std::string_view words) {
    ImGui::TextWrapped("%.*s", int(words.size()), words.data());
}

void hint(std::string_view words) {
    colored(ImGui::GetColorU32(ImGuiCol_TextDisabled), words);
}

void warning(std::string_view words) {
    colored(warning_color, words);
}

const char* field(const char* label) {
    static std::string id;
    id = std::string("##") + label;
    if (*label == 0) return id.c_str();
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(label);
    ImGui::SameLine(std::max(em(6.4f), ImGui::CalcTextSize(label).x + em(1.4f)));
    ImGui::SetNextItemWidth(-FLT_MIN);
    return id.c_str();
}

bool row(int id, std::string_view words, bool is_selected, float width) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::PushID(id);
    const bool is_clicked = ImGui::Selectable("##row", is_selected, ImGuiSelectableFlags_AllowDoubleClick, {width, 0});
    ImGui::PopID();
    const ImVec4 clip(corner.x, corner.y, ImGui::GetItemRectMax().x, ImGui::GetItemRectMax().y);
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, corner, ImGui::GetColorU32(ImGuiCol_Text), words.data(),
                                        words.data() + words.size(), 0, &clip);
    return is_clicked;
}

bool choice_button(const char* label, bool is_chosen, int place, int per_line) {
    if (place % per_line > 0) ImGui::SameLine();
    const auto left = float(per_line - place % per_line);
    const float width = (ImGui::GetContentRegionAvail().x - (left - 1) * ImGui::GetStyle().ItemSpacing.x) / left;
    for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered})
        ImGui::PushStyleColor(part, ImGui::GetColorU32(is_chosen ? ImGuiCol_ButtonActive : part));
    const bool is_pressed = ImGui::Button(label, {std::floor(width), 0});
    ImGui::PopStyleColor(2);
    return is_pressed;
}

bool combo(const char* label, int& index, std::span<const char* const> choices) {
    return ImGui::Combo(field(label), &index, choices.data(), int(choices.size()));
}

std::optional<std::string> name_combo(const char* label, std::string_view shown, std::span<const std::string> names) {
    std::optional<std::string> picked;
    if (!ImGui::BeginCombo(field(label), std::string(shown).c_str(), ImGuiComboFlags_HeightLarge)) return picked;
    for (size_t i = 0; i < names.size(); ++i) {
        const std::string name = short_name({names[i]});
        const float width = std::max(ImGui::CalcTextSize(name.c_str()).x, ImGui::GetContentRegionAvail().x);
        if (row(int(i), name, name == shown, width)) picked = names[i];
    }
    ImGui::EndCombo();
    return picked;
}

bool slider(const char* label, float& value, float least, float most, const char* format, bool is_logarithmic) {
    return ImGui::SliderFloat(field(label), &value, least, most, format,
                              ImGuiSliderFlags_AlwaysClamp | (is_logarithmic ? ImGuiSliderFlags_Logarithmic : 0));
}

bool angle_slider(const char* label, float& radians) {
    constexpr double degree = std::numbers::pi / 180;
    auto degrees = float(std::remainder(radians / degree, 360));
    if (!slider(label, degrees, -180, 180, "%.0f°")) return false;
    radians = float(degrees * degree);
    return true;
}

bool color_field(const char* label, Color& color, bool has_alpha) {
    constexpr float gamma = 2.2f;
    float shown[] = {std::pow(color.r, 1 / gamma), std::pow(color.g, 1 / gamma), std::pow(color.b, 1 / gamma), color.a};
    const ImGuiColorEditFlags flags =
        ImGuiColorEditFlags_DisplayHex | (has_alpha ? ImGuiColorEditFlags_AlphaBar : ImGuiColorEditFlags_NoAlpha);
    if (!ImGui::ColorEdit4(field(label), shown, flags)) return false;
    color = {std::pow(shown[0], gamma), std::pow(shown[1], gamma), std::pow(shown[2], gamma), shown[3]};
    return true;
}

bool text_field(const char* id, std::string& words, ImGuiInputTextFlags flags) {
    return ImGui::InputText(id, words.data(), words.capacity() + 1, flags | ImGuiInputTextFlags_CallbackResize,
                            resize_string, &words);
}

bool committed_text(const char* label, std::string& words) {
    // ImGui hands the text over only in frames in which it changes.
    static std::string typed;
    if (text_field(field(label), words)) typed = words;
    if (!ImGui::IsItemDeactivatedAfterEdit()) return false;
    words = typed;
    return true;
}

std::string short_name(const Asset& asset) {
    return asset.file.empty() ? asset.name.substr(asset.name.find_last_of("/\\") + 1) : asset.file.filename().string();
}

bool is_enter_pressed() {
    return ImGui::IsKeyPressed(ImGuiKey_Enter, false) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter, false);
}

} // namespace hg::editor
