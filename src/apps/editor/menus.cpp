#include "apps/editor/menus.h"

#include "apps/common/text.h"
#include "apps/editor/user_state.h"
#include "apps/editor/widgets.h"

#include <algorithm>

namespace hg::editor {
namespace {

struct Entry {
    std::string label; ///< Empty for a line.
    std::function<void()> run;
    bool is_enabled = true;
    ImGuiKeyChord keys = 0;
    const char* keys_name = nullptr;
    std::function<void()> draw_submenu;
};

struct Menu {
    const char* name;
    std::vector<Entry> entries;
};

void draw_inputs(Commands& commands, const std::vector<std::filesystem::path>& inputs) {
    if (inputs.empty()) ImGui::TextDisabled("None yet");
    for (int id = 0; const std::filesystem::path& input : inputs)
        if (row(id++, input.string(), false,
                std::max(ImGui::CalcTextSize(input.string().c_str()).x, ImGui::GetContentRegionAvail().x)))
            commands.open(input);
}

void draw_built_ins(Commands& commands) {
    const std::vector<std::string> names = built_in_stages();
    draw_inputs(commands, {names.begin(), names.end()});
}

Menu file_menu(const Workbench& bench) {
    constexpr ImGuiKeyChord ctrl = ImGuiMod_Ctrl;
    Commands& commands = bench.commands;
    const bool edits = bench.session.document() != nullptr;
    const Size size = bench.viewport.size_px();
    return {"File",
            {{"New map…", [&] { commands.new_map(); }, true, ctrl | ImGuiKey_N, "Ctrl+N"},
             {"New from a heightmap…", [&] { commands.new_from_heightmap(); }},
             {"Open…", [&] { commands.open(); }, true, ctrl | ImGuiKey_O, "Ctrl+O"},
             {.label = "Recent", .draw_submenu = [&] { draw_inputs(commands, recent_files()); }},
             {.label = "Built in", .draw_submenu = [&] { draw_built_ins(commands); }},
             {"Reload", [&] { commands.reload(); }, bench.session.input().is_absolute(), ImGuiKey_F5, "F5"},
             {"Recover unsaved work…", [&] { commands.offer_recovery(); }},
             {},
             {"Save", [&] { commands.save(); }, edits, ctrl | ImGuiKey_S, "Ctrl+S"},
             {"Save as…", [&] { commands.save_as(); }, edits, ctrl | ImGuiMod_Shift | ImGuiKey_S, "Ctrl+Shift+S"},
             {},
             {"Export for Supreme Commander…", [&] { commands.export_supcom(); }, edits, ctrl | ImGuiKey_E, "Ctrl+E"},
             {"Export the heights…", [&] { commands.export_heights(); }, edits},
             {"Export the weights…", [&] { commands.export_weights(); }, edits},
             {"Screenshot…", [&commands, size] { commands.screenshot(size); }, true, ImGuiKey_F12, "F12"},
             {"Screenshot at 3840×2160…", [&] { commands.screenshot({3840, 2160}); }},
             {},
             {"Quit", [&] { commands.quit(); }, true, ctrl | ImGuiKey_Q, "Ctrl+Q"}}};
}

Menu edit_menu(Document* document) {
    const std::optional<std::string> done = document ? document->undo_name() : std::nullopt;
    const std::optional<std::string> undone = document ? document->redo_name() : std::nullopt;
    return {"Edit",
            {{"Undo " + apps::lower_case(done.value_or("")), [=] { document->undo(); }, done.has_value(),
              ImGuiMod_Ctrl | ImGuiKey_Z, "Ctrl+Z"},
             {"Redo " + apps::lower_case(undone.value_or("")), [=] { document->redo(); }, undone.has_value(),
              ImGuiMod_Ctrl | ImGuiKey_Y, "Ctrl+Y"}}};
}

bool draw_keys() {
    constexpr std::pair<const char*, const char*> keys[] = {
        {"Wheel", "Zoom towards the pointer"},
        {"Middle drag, Alt+drag", "Pan; under Look, any left drag"},
        {"Right drag", "Turn and tilt"},
        {"W A S D, arrows; Q E", "Pan; turn"},
        {"1 to 9", "Cameras"},
        {"Space", "Pause or run time"},
        {"L V B P O R X", "Look, Select, Sculpt, Paint, Place, Road, Erase"},
        {"[ ]", "Brush size"},
        {"Shift", "Lower instead of raise; rub out instead of paint"},
        {"Delete", "Delete the selection"},
        {"Ctrl+click on a slider", "Type its value"},
    };
    for (const auto& [key, meaning] : keys) {
        ImGui::TextDisabled("%s", key);
        ImGui::SameLine(em(12));
        ImGui::TextUnformatted(meaning);
    }
    return dialog_buttons({"Close"}) == 0;
}

bool is_pressed(ImGuiKeyChord keys) {
    const bool is_other_redo =
        keys == (ImGuiMod_Ctrl | ImGuiKey_Y) && ImGui::IsKeyChordPressed(ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_Z);
    return is_other_redo || (keys != 0 && ImGui::IsKeyChordPressed(keys));
}

void draw_menu(const Menu& menu, Dialogs& dialogs) {
    if (!ImGui::BeginMenu(menu.name)) return;
    for (const Entry& entry : menu.entries) {
        if (entry.label.empty()) {
            ImGui::Separator();
        } else if (!entry.draw_submenu) {
            if (ImGui::MenuItem(entry.label.c_str(), entry.keys_name, false, entry.is_enabled))
                dialogs.attempt(entry.run);
        } else if (ImGui::BeginMenu(entry.label.c_str())) {
            entry.draw_submenu();
            ImGui::EndMenu();
        }
    }
    ImGui::EndMenu();
}

} // namespace

float run_menus(const Workbench& bench, bool shows_bar, bool is_enabled, bool& shows_panels) {
    const Menu menus[] = {
        file_menu(bench),
        edit_menu(bench.session.document()),
        {"Window",
         {{"Hide or show the panels", [&] { shows_panels = !shows_panels; }, true, ImGuiKey_F9, "F9"},
          {"Keys…", [&] { bench.dialogs.show("Keys", 36, draw_keys); }, true, ImGuiKey_F1, "F1"}}},
    };
    const bool takes_keys = is_enabled && !bench.dialogs.is_open() && !ImGui::IsAnyItemActive();
    for (const Menu& menu : menus)
        for (const Entry& entry : menu.entries)
            if (takes_keys && entry.is_enabled && is_pressed(entry.keys)) bench.dialogs.attempt(entry.run);

    if (!shows_bar || !ImGui::BeginMainMenuBar()) return 0;
    for (const Menu& menu : menus) draw_menu(menu, bench.dialogs);
    const float height = ImGui::GetWindowHeight();
    ImGui::EndMainMenuBar();
    return height;
}

} // namespace hg::editor
