// Small things that all panels use. Users' text goes through these, so that ImGui never reads it as a format or an id.
#pragma once

#include <highground/scene_parts.hpp>

#include <imgui.h>

#include <span>
#include <string>
#include <string_view>

namespace hg::editor {

inline constexpr ImU32 warning_color = IM_COL32(255, 190, 100, 255);

/// Lengths in heights of the font follow the display's scale.
inline float em(float count) {
    return count * ImGui::GetFontSize();
}

/// These wrap.
void text(std::string_view words);
void hint(std::string_view words);
void warning(std::string_view words);

/// Writes a label, unless it is empty, and makes the next widget fill the rest of the line. Returns the widget's id.
const char* field(const char* label);

/// A line of a list. Returns whether it was clicked.
bool row(int id, std::string_view words, bool is_selected = false, float width = 0);

/// A button that stays lit, and is one of `per_line` that share a line.
bool choice_button(const char* label, bool is_chosen, int place, int per_line);

bool combo(const char* label, int& index, std::span<const char* const> choices);
template <typename Enum> bool combo(const char* label, Enum& value, std::span<const char* const> choices) {
    int index = int(value);
    const bool changed = combo(label, index, choices);
    value = Enum(index);
    return changed;
}

/// Returns the name that was picked, if one was.
std::optional<std::string> name_combo(const char* label, std::string_view shown, std::span<const std::string> names);

bool slider(const char* label, float& value, float least, float most, const char* format, bool is_logarithmic = false);
bool angle_slider(const char* label, float& radians);
bool color_field(const char* label, Color& color, bool has_alpha = false);
bool text_field(const char* id, std::string& words, ImGuiInputTextFlags flags = 0);

/// Returns true once, when the user has changed the text and left the field.
bool committed_text(const char* label, std::string& words);

/// The last part of its name or path.
std::string short_name(const Asset& asset);

bool is_enter_pressed();

} // namespace hg::editor
