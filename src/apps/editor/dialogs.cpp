#include "apps/editor/dialogs.h"

#include "apps/editor/widgets.h"

#include <fmt/format.h>

#include <algorithm>

namespace hg::editor {

void Dialogs::show(std::string title, float width_em, Body body) {
    stack_.push_back(
        std::make_shared<Dialog>(Dialog{fmt::format("{}###{}", title, ++count_), width_em, std::move(body)}));
}

void Dialogs::show_error(const std::string& message) {
    if (is_open() && message == last_error_) return;
    last_error_ = message;
    set_status(message, true);
    show("That did not work", 30, [message] {
        text(message);
        return dialog_buttons({"OK"}) == 0;
    });
}

bool Dialogs::attempt(const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const std::bad_alloc&) {
        show_error("There is not enough memory.");
    } catch (const std::exception& error) {
        show_error(error.what());
    }
    return false;
}

void Dialogs::set_status(std::string words, bool is_warning) {
    status_ = std::move(words);
    status_is_warning_ = is_warning;
}

void Dialogs::draw() {
    if (stack_.empty()) return;
    const std::shared_ptr<Dialog> top = stack_.back(); // Its body may add to the stack.
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float width = std::min(em(top->width_em), screen.x);
    if (!ImGui::IsPopupOpen(top->title.c_str())) ImGui::OpenPopup(top->title.c_str());
    ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, screen.y});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    if (ImGui::BeginPopupModal(top->title.c_str(), nullptr,
                               ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove)) {
        const bool is_escaped = !ImGui::IsWindowAppearing() && ImGui::IsKeyPressed(ImGuiKey_Escape, false);
        if (top->body() || is_escaped) {
            std::erase(stack_, top);
            last_error_.clear();
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndPopup();
    }
    ImGui::PopStyleVar();
}

int dialog_buttons(std::initializer_list<const char*> labels) {
    // The key that opened the dialog must not answer it.
    int pressed = !ImGui::IsWindowAppearing() && is_enter_pressed() ? 0 : -1;
    ImGui::Spacing();
    for (int place = 0; const char* label : labels) {
        if (choice_button(label, place == 0, place, std::max(int(labels.size()), 3))) pressed = place;
        ++place;
    }
    return pressed;
}

} // namespace hg::editor
