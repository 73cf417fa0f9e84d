// The Map and Assets tabs.
#include "apps/editor/file_dialog.h"
#include "apps/editor/panels.h"
#include "apps/editor/widgets.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace hg::editor {
namespace fs = std::filesystem;
namespace {

const std::string from_file = "From a file…", from_game = "A game's path…", own_look = "The map's own";

/// Offers every source of a texture. `use` gets the layer with the one that is picked.
void texture_field(const Workbench& bench, const char* label, std::string_view shown, const GroundLayer& layer,
                   bool has_own_look, const std::function<void(Document&, const GroundLayer&)>& use) {
    Session& session = bench.session;
    std::vector<std::string> names = session.document()->texture_names();
    names.insert(names.begin(), {from_file, from_game});
    if (has_own_look) names.insert(names.begin(), own_look);
    const std::optional<std::string> picked = name_combo(label, shown, names);
    if (!picked) return;

    const auto apply = [&session, use](const Asset& texture, float repeat_m) {
        return session.edit("Layer", [&](Document& document) {
            use(document, {.texture = texture,
                           .repeat_m = texture.name.empty() ? repeat_m : document.natural_repeat_m(texture.name)});
        });
    };
    const float repeat_m = layer.texture.empty() ? 16 * session.document()->detail_scale() : layer.repeat_m;
    if (*picked == from_file) {
        ask_for_file(bench.dialogs,
                     {"Choose a texture", FileRequest::Kind::File, picture_extensions, bench.commands.beside_input(),
                      [=](const fs::path& file) { apply({.file = file}, repeat_m); }});
    } else if (*picked == from_game) {
        bench.dialogs.show("A texture of the game's", 30, [=, path = std::string("/env/")]() mutable {
            text_field(field("Path"), path);
            hint("An export names it, and does not copy it. Without the game's folder, a stand-in shows.");
            const int pressed = dialog_buttons({"Use", "Cancel"});
            return pressed == 1 || (pressed == 0 && apply({path}, repeat_m));
        });
    } else {
        apply(*picked == own_look ? Asset() : Asset{*picked}, repeat_m);
    }
}

void draw_layer(const Workbench& bench) {
    Session& session = bench.session;
    const Document& open = *session.document();
    const size_t index = bench.box.layer;
    GroundLayer layer = open.layer(index);
    const auto set = [index](Document& document, const GroundLayer& changed) { document.set_layer(index, changed); };
    texture_field(bench, "Texture", open.layer_name(index), layer, open.has_own_look(index), set);
    if (!layer.texture.empty()) {
        if (!layer.texture.file.empty() &&
            ImGui::Button(layer.normal.empty() ? "Add a normal map…" : "Change the normal map…")) {
            ask_for_file(bench.dialogs, {"Choose a normal map", FileRequest::Kind::File, picture_extensions,
                                         layer.texture.file, [&session, set, layer](const fs::path& file) mutable {
                                             layer.normal = file;
                                             session.edit("Layer", [&](Document& document) { set(document, layer); });
                                         }});
        }
        const bool has_new_repeat = slider("Repeat", layer.repeat_m, 0.5f, 5000, "%.1f m", true);
        if (color_field("Tint", layer.tint) || has_new_repeat)
            session.edit("Layer", [&](Document& document) { set(document, layer); });
    }
    if (open.can_remove_layer(index) && ImGui::Button("Remove the layer"))
        session.edit("Remove a layer", [&](Document& document) { document.remove_layer(index); });
}

void draw_water(const Workbench& bench) {
    SceneProperties properties = bench.session.document()->properties();
    const Bounds bounds = bench.session.scene().bounds();
    const auto low_m = float(bounds.low.y), high_m = float(bounds.high.y);
    const float margin_m = std::max(0.1f * (high_m - low_m), 10 * bench.session.document()->detail_scale());
    bool has_water = properties.water_level_m.has_value();
    bool changed = ImGui::Checkbox(field("Water"), &has_water);
    if (changed)
        properties.water_level_m =
            has_water ? std::optional(std::round(std::lerp(low_m, high_m, 0.2f)) - 1) : std::nullopt;
    if (has_water) changed |= slider("Level", *properties.water_level_m, low_m - margin_m, high_m + margin_m, "%.1f m");
    if (changed) bench.session.edit("Water", [&](Document& document) { document.set_properties(properties); });
}

} // namespace

void draw_layer_list(const Workbench& bench) {
    const Document& document = *bench.session.document();
    const size_t count = document.layer_count();
    const float lines = std::clamp(float(count), 2.0f, 10.0f);
    ImGui::BeginChild("layers", {0, lines * ImGui::GetTextLineHeightWithSpacing() + em(0.3f)},
                      ImGuiChildFlags_FrameStyle);
    for (size_t i = count; i-- > 0;)
        if (row(int(i), document.layer_name(i), i == bench.box.layer)) bench.box.layer = i;
    ImGui::EndChild();
}

void draw_map_panel(const Workbench& bench) {
    Session& session = bench.session;
    if (!session.document()) {
        hint("This scene can only be looked at. Open a map, a heightmap or a scene file to edit, or start one in the "
             "File menu.");
        if (!session.input().is_absolute() && ImGui::Button("Edit a copy of its land"))
            session.open(session.input(), {}, true);
        return;
    }
    const Document& open = *session.document();
    if (SceneProperties properties = open.properties(); committed_text("Name", properties.name))
        session.edit("Rename", [&](Document& document) { document.set_properties(properties); });
    const Size cells{open.heights_m().size.width - 1, open.heights_m().size.height - 1};
    hint(fmt::format("{} × {} cells, {:.2f} × {:.2f} km", cells.width, cells.height, cells.width * open.cell_m() / 1000,
                     cells.height * open.cell_m() / 1000));
    draw_water(bench);

    ImGui::SeparatorText("Layers, from the top");
    draw_layer_list(bench);
    if (bench.box.layer < open.layer_count()) draw_layer(bench);
    ImGui::Separator();
    texture_field(
        bench, "Add a layer", "", {}, false,
        [&box = bench.box](Document& document, const GroundLayer& layer) { box.layer = document.add_layer(layer); });
}

void draw_assets_panel(const Workbench& bench) {
    Session& session = bench.session;
    ImGui::SeparatorText("Game folders");
    std::vector<fs::path> folders = session.game_folders();
    if (folders.empty()) hint("A game's own textures and models show once its folder is here.");
    for (const fs::path& folder : folders) text(folder.string());
    if (ImGui::Button("Add…")) {
        ask_for_file(bench.dialogs, {"Choose the game's folder",
                                     FileRequest::Kind::FileOrFolder,
                                     {".scd", ".nx2", ".sdz", ".sd7"},
                                     "",
                                     [&session, folders](const fs::path& folder) mutable {
                                         folders.push_back(folder);
                                         session.set_game_folders(folders);
                                     }});
    }
    if (!folders.empty()) ImGui::SameLine();
    if (!folders.empty() && ImGui::Button("Clear")) bench.dialogs.attempt([&] { session.set_game_folders({}); });
    if (const Document* document = session.document(); document && (document->undo_name() || document->redo_name()))
        warning("Changing the folders keeps your edits, but they can then no longer be undone.");

    const std::vector<std::string>& missing = session.missing_assets();
    ImGui::SeparatorText(fmt::format("Missing assets: {}", missing.size()).c_str());
    if (missing.empty()) return;
    hint("Generated stand-ins show in their place.");
    if (ImGui::Button("Copy the list")) {
        std::string lines;
        for (const std::string& name : missing) lines += name + '\n';
        ImGui::SetClipboardText(lines.c_str());
    }
    ImGui::BeginChild("missing", {0, 0}, ImGuiChildFlags_FrameStyle);
    for (int id = 0; const std::string& name : missing) {
        row(id++, short_name({name}));
        ImGui::SetItemTooltip("%s", name.c_str());
    }
    ImGui::EndChild();
}

} // namespace hg::editor
