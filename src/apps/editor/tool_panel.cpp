#include "apps/common/text.h"
#include "apps/editor/file_dialog.h"
#include "apps/editor/panels.h"
#include "apps/editor/widgets.h"

#include <highground/files.hpp>

#include <fmt/format.h>

namespace hg::editor {
namespace {

using Kind = Item::Kind;

/// `use` gets the asset that is picked, now or when the file dialog closes.
void asset_field(const Workbench& bench, const Item& item, const std::function<void(const Asset&)>& use) {
    static const std::string earth = "packed earth", from_file = "From a file…";
    const bool is_model = item.kind == Kind::Prop, is_effect = item.kind == Kind::Effect;
    std::vector<std::string> names = bench.session.document()->asset_names(item.kind);
    if (item.kind == Kind::Road) names.insert(names.begin(), earth);
    names.insert(names.begin(), from_file);
    const std::optional<std::string> picked = name_combo(is_model    ? "Model"
                                                         : is_effect ? "Effect"
                                                                     : "Picture",
                                                         item.asset.empty() ? earth : short_name(item.asset), names);
    if (!picked) return;
    if (*picked != from_file) return use(*picked == earth ? Asset() : Asset{*picked});

    const std::vector<std::string> models = file_extensions(InputKind::Model), effects{".toml"};
    ask_for_file(bench.dialogs,
                 {fmt::format("Choose the {}'s file", apps::lower_case(item_kind_name(item.kind))),
                  FileRequest::Kind::File,
                  is_model    ? models
                  : is_effect ? effects
                              : picture_extensions,
                  bench.commands.beside_input(), [use](const std::filesystem::path& file) { use({.file = file}); }});
}

/// Returns whether any was changed.
bool item_fields(Item& item, float detail_scale) {
    const Kind kind = item.kind;
    const auto length = [&](const char* label, float& value_m) {
        return slider(label, value_m, 0.5f, 1000 * detail_scale, "%.1f m", true);
    };
    bool changed = false;
    if (kind == Kind::Prop || kind == Kind::Effect) changed |= slider("Size", item.scale, 0.05f, 50, "%.2f ×", true);
    if (kind == Kind::Decal || kind == Kind::Road) changed |= length("Width", item.size_m.x);
    if (kind == Kind::Decal) changed |= length("Length", item.size_m.y);
    if (kind == Kind::Prop || kind == Kind::Decal || kind == Kind::Effect) changed |= angle_slider("Turn", item.yaw);
    if (kind == Kind::Prop || kind == Kind::Lamp || kind == Kind::Effect)
        changed |= slider("Lift", item.lift_m, -10 * detail_scale, 50 * detail_scale, "%.1f m");
    if (kind == Kind::Decal || kind == Kind::Road || kind == Kind::Effect)
        changed |= color_field("Tint", item.color, true);
    if (kind != Kind::Lamp) return changed;
    changed |= color_field("Colour", item.color);
    changed |= slider("Strength", item.scale, 0.1f, 20, "%.1f", true);
    changed |= length("Range", item.size_m.x);
    return ImGui::Checkbox("Only at night", &item.only_at_night) || changed;
}

bool has_asset(const Item& item) {
    return item.kind != Kind::Lamp && !item.is_marker();
}

void draw_sample(const Workbench& bench, Kind kind) {
    Item& sample = bench.box.sample(kind);
    if (has_asset(sample)) asset_field(bench, sample, [&sample](const Asset& asset) { sample.asset = asset; });
    item_fields(sample, bench.session.document()->detail_scale());
}

void draw_brush(const Workbench& bench) {
    Toolbox& box = bench.box;
    const auto cell_m = float(bench.session.document()->cell_m());
    slider("Radius", box.radius_m, cell_m, 512 * cell_m, "%.1f m", true);
    if (box.tool != Tool::Erase) slider("Strength", box.strength, 0.02f, 1, "%.2f");
    if (box.tool == Tool::Sculpt || box.tool == Tool::Paint) slider("Hardness", box.hardness, 0, 1, "%.2f");
}

void draw_sculpt(const Workbench& bench) {
    for (int mode = 0; const char* name : {"Raise", "Lower", "Smooth", "Flatten"}) {
        if (choice_button(name, int(bench.box.sculpting) == mode, mode, 2)) bench.box.sculpting = Sculpting(mode);
        ++mode;
    }
    draw_brush(bench);
    hint(bench.box.sculpting == Sculpting::Flatten ? "The ground comes to the height at which the stroke starts."
                                                   : "Shift swaps raising and lowering. [ and ] size the brush.");
}

void draw_place(const Workbench& bench) {
    Toolbox& box = bench.box;
    for (int place = 0;
         const Kind kind : {Kind::Prop, Kind::Decal, Kind::Lamp, Kind::Effect, Kind::Start, Kind::Resource})
        if (choice_button(item_kind_name(kind), box.placing == kind, place++, 3)) box.placing = kind;
    draw_sample(bench, box.placing);
    if (box.placing == Kind::Start) hint("Each click adds the next army's start.");
    if (box.placing == Kind::Resource) {
        std::string& name = box.sample(Kind::Resource).asset.name;
        if (int sort = name.empty() ? 0 : 1; combo("Sort", sort, std::array{"Mass", "Hydrocarbon"}))
            name = sort == 0 ? "" : "Hydrocarbon 01";
    }
    if (box.placing != Kind::Prop) return;
    ImGui::Checkbox("Vary the turn and size", &box.varies);
    ImGui::Checkbox("Scatter with a brush", &box.scatters);
    if (!box.scatters) return;
    draw_brush(bench);
    slider("Spacing", box.spacing_m, 1, 500, "%.1f m", true);
}

void draw_selection(const Workbench& bench) {
    Session& session = bench.session;
    Toolbox& box = bench.box;
    std::optional<Item> item = box.selection ? session.document()->item(*box.selection) : std::nullopt;
    if (!item) return hint("Click the foot of a prop, the middle of a decal, or any handle. Drag to move it.");
    const auto change = [&session, &box](const Item& changed) {
        if (box.selection)
            session.edit("Change",
                         [&](Document& document) { box.selection = document.change_item(*box.selection, changed); });
    };

    text(item_kind_name(item->kind));
    if (has_asset(*item)) {
        asset_field(bench, *item, [change, changed = *item](const Asset& asset) mutable {
            changed.asset = asset;
            change(changed);
        });
    }

    // A click on another marker ends the typing, and must not give that one the name.
    ImGui::PushID(int(box.selection.value_or(0)));
    bool changed = item->is_marker() && committed_text("Name", item->asset.name);
    ImGui::PopID();
    if (double place[] = {item->point.x, item->point.z};
        item->kind != Kind::Road &&
        ImGui::DragScalarN(field("East, south"), ImGuiDataType_Double, place, 2, 0.5f, nullptr, nullptr, "%.1f")) {
        item->point = {place[0], place[1]};
        changed = true;
    }
    if (item_fields(*item, session.document()->detail_scale()) || changed) change(*item);
    if (ImGui::Button("Delete"))
        session.edit("Delete", [&](Document& document) { document.remove_item(*box.selection); });
}

void draw_options(const Workbench& bench) {
    Toolbox& box = bench.box;
    switch (box.tool) {
    case Tool::Look:
        return hint("Drag to pan, drag with the right button to turn, and use the wheel to zoom. With any other tool, "
                    "the middle button or Alt pans.");
    case Tool::Select: return draw_selection(bench);
    case Tool::Sculpt: return draw_sculpt(bench);
    case Tool::Place: return draw_place(bench);
    case Tool::Paint:
        draw_layer_list(bench);
        draw_brush(bench);
        return hint("Shift rubs the layer out. The Map tab adds layers and changes their textures.");
    case Tool::Road:
        draw_sample(bench, Kind::Road);
        return hint("Click each bend. Enter or a double click ends the road, Backspace takes a point back, and Escape "
                    "drops it.");
    case Tool::Erase:
        draw_brush(bench);
        ImGui::Checkbox("Props", &box.erases_props);
        ImGui::Checkbox("Decals and roads", &box.erases_decals);
        ImGui::Checkbox("Lights, effects, markers", &box.erases_others);
    }
}

} // namespace

void draw_tool_panel(const Workbench& bench) {
    constexpr std::array names{"Look", "Select", "Sculpt", "Paint", "Place", "Road", "Erase"};
    ImGui::PushID("tools");
    for (size_t tool = 0; tool < names.size(); ++tool) {
        if (choice_button(names[tool], bench.box.tool == Tool(tool), int(tool), 4)) bench.box.tool = Tool(tool);
        ImGui::SetItemTooltip("%c", tool_keys[tool]);
    }
    ImGui::PopID();
    Document& document = *bench.session.document();
    if (Symmetry symmetry = document.symmetry();
        combo("Symmetry", symmetry,
              std::array{"None", "East and west", "North and south", "Both axes", "Diagonal", "Half turn",
                         "Quarter turn"}))
        bench.dialogs.attempt([&] { document.set_symmetry(symmetry); });
    ImGui::SeparatorText(names[size_t(bench.box.tool)]);
    draw_options(bench);
}

} // namespace hg::editor
