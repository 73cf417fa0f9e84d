#include "apps/editor/commands.h"

#include "apps/common/text.h"
#include "apps/editor/file_dialog.h"
#include "apps/editor/widgets.h"

#include <highground/error.hpp>
#include <highground/files.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace hg::editor {
namespace fs = std::filesystem;
namespace {

using Kind = FileRequest::Kind;

const std::vector<std::string> grid_extensions{".png", ".raw", ".r16"};

/// Returns the button that was pressed.
int draw_new_map(NewMapDesc& desc) {
    constexpr std::array sides{"64", "128", "256", "512", "1024", "2048", "4096"};
    text_field(field("Name"), desc.name);
    constexpr float game_cell_m = 20, game_detail_scale = 4;
    int scale = desc.detail_scale == game_detail_scale ? 1 : 0;
    if (combo("Scale", scale, std::array{"Life size", "Supreme Commander"})) {
        desc.cell_m = scale == 1 ? game_cell_m : NewMapDesc().cell_m;
        desc.detail_scale = scale == 1 ? game_detail_scale : 1;
        desc.height_m = scale == 1 ? 20 * game_cell_m : NewMapDesc().height_m;
        if (desc.water_level_m) desc.water_level_m = 0.8f * desc.height_m;
    }
    for (const auto& [label, cells] :
         {std::pair("Cells across", &desc.cells.width), {"Cells down", &desc.cells.height}}) {
        int index = std::ilogb(*cells / 64);
        if (combo(label, index, sides)) *cells = 64 << index;
    }
    if (auto cell_m = float(desc.cell_m); slider("Cell", cell_m, 0.25f, 100, "%.2f m", true)) desc.cell_m = cell_m;
    slider("Ground at", desc.height_m, 0, 1000, "%.0f m");
    if (bool has_water = desc.water_level_m.has_value(); ImGui::Checkbox(field("Water"), &has_water))
        desc.water_level_m = has_water ? std::optional(0.8f * desc.height_m) : std::nullopt;
    if (desc.water_level_m) slider("Water at", *desc.water_level_m, 0, 1000, "%.0f m");
    hint(fmt::format("{:.2f} × {:.2f} km", desc.cells.width * desc.cell_m / 1000,
                     desc.cells.height * desc.cell_m / 1000));
    return dialog_buttons({"Create", "Cancel"});
}

/// A number that may be left to the file.
template <typename T> void optional_field(const char* label, std::optional<T>& value, T usual) {
    ImGui::PushID(label);
    if (bool is_given = value.has_value(); ImGui::Checkbox(field(label), &is_given))
        value = is_given ? std::optional(usual) : std::nullopt;
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (value)
        ImGui::InputScalar("##value", std::is_integral_v<T> ? ImGuiDataType_S32 : ImGuiDataType_Double, &*value,
                           nullptr, nullptr, std::is_integral_v<T> ? "%d" : "%g");
    if (!value) hint("automatic");
    ImGui::PopID();
}

void bullets(const char* heading, const std::vector<std::string>& lines, void (*write)(std::string_view)) {
    if (!lines.empty()) ImGui::SeparatorText(heading);
    for (const std::string& line : lines) {
        ImGui::Bullet();
        write(line);
    }
}

} // namespace

fs::path Commands::beside_input(const std::string& name) const {
    return (session_.input().is_absolute() ? session_.input().parent_path() : fs::path(".")) / name;
}

fs::path Commands::beside_map(const std::string& name) const {
    const fs::path folder = beside_input().parent_path();
    const std::string folder_name = apps::lower_case(folder.filename().string());
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        const fs::path file = apps::lower_case(entry.path().filename().string());
        const bool is_named_alike =
            folder_name.starts_with(file.stem().string()) || folder_name == apps::lower_case(name);
        if (file.extension() == ".scmap" && is_named_alike) return folder.parent_path() / name;
    }
    return folder / name;
}

std::string Commands::stem() const {
    const fs::path input = (session_.input() / "").parent_path();
    return input.empty() ? session_.document()->supcom_folder_name() : input.stem().string();
}

void Commands::unless_unsaved(const std::function<void()>& action) {
    if (!session_.has_unsaved_work()) return action();
    const auto awaited = std::make_shared<std::function<void()>>(action);
    awaited_action_ = awaited;
    dialogs_.show("Unsaved work", 26, [this, awaited] {
        if (!session_.has_unsaved_work()) {
            (*awaited)();
            return true;
        }
        text(fmt::format("Save the changes to {}?", session_.document()->properties().name));
        const int pressed = dialog_buttons({"Save", "Discard", "Cancel"});
        if (pressed == 0) save(*awaited);
        if (pressed == 1) (*awaited)();
        return pressed >= 0;
    });
}

void Commands::new_map() {
    unless_unsaved([this] {
        dialogs_.show("New map", 24, [this, desc = NewMapDesc()]() mutable {
            const int pressed = draw_new_map(desc);
            if (pressed == 0) session_.create(desc);
            return pressed >= 0;
        });
    });
}

void Commands::new_from_heightmap() {
    unless_unsaved([this] {
        ask_for_file(dialogs_, {"New map from a heightmap", Kind::File, file_extensions(InputKind::Heightmap),
                                beside_input(), [this](const fs::path& path) { ask_for_scale(path); }});
    });
}

void Commands::ask_for_scale(const fs::path& heightmap) {
    dialogs_.show("The heightmap's scale", 24, [this, heightmap, options = HeightmapOptions()]() mutable {
        text(heightmap.filename().string());
        optional_field("Cell, m", options.cell_m, 4.0);
        optional_field("Span, m", options.height_span_m, 200.0);
        optional_field("Sea at, m", options.sea_level_m, 20.0);
        optional_field("RAW width", options.raw_width, 513);
        hint("The span runs from the lowest sample to the highest. Layers and woods are added to suit the land.");
        const int pressed = dialog_buttons({"Create", "Cancel"});
        if (pressed == 0) session_.open(heightmap, options);
        return pressed >= 0;
    });
}

void Commands::open() {
    std::vector<std::string> extensions{".toml", ".json"};
    for (const InputKind kind : {InputKind::GameMap, InputKind::Model, InputKind::Heightmap})
        std::ranges::copy(file_extensions(kind), std::back_inserter(extensions));
    unless_unsaved([this, extensions] {
        ask_for_file(dialogs_, {"Open", Kind::FileOrFolder, extensions, beside_input(),
                                [this](const fs::path& path) { session_.open(path); }});
    });
}

void Commands::open(const fs::path& input) {
    unless_unsaved([this, input] { session_.open(input); });
}

void Commands::reload() {
    unless_unsaved([this] { session_.reload(); });
}

void Commands::save(const std::function<void()>& then) {
    const fs::path path = session_.input();
    if (!Document::is_scene_file(path)) return save_as(then);
    const auto write = [this, path, then] {
        if (dialogs_.attempt([&] { session_.save(path); }) && then) then();
    };
    if (!session_.differs_on_disk_now()) return write();
    dialogs_.show("Changed on disk", 28, [this, path, then, write] {
        text(fmt::format("Something else has changed {} since it was opened.", path.string()));
        const int pressed = dialog_buttons({"Save as…", "Replace it", "Cancel"});
        if (pressed == 0) save_as(then);
        if (pressed == 1) write();
        return pressed >= 0;
    });
}

void Commands::save_as(const std::function<void()>& then) {
    ask_for_file(
        dialogs_,
        {"Save the scene", Kind::Save, {".toml"}, beside_input(stem() + ".toml"), [this, then](const fs::path& path) {
             session_.save(path);
             if (then) then();
         }});
}

void Commands::export_heights() {
    ask_for_file(dialogs_, {"Export the heights", Kind::Save, grid_extensions, beside_map(stem() + "_heights.png"),
                            [this](const fs::path& path) {
                                const Document& document = *session_.document();
                                const auto [low_m, high_m] = document.export_heights(path);
                                const auto [width, height] = document.heights_m().size;
                                dialogs_.set_status(fmt::format(
                                    "Wrote {}: {}×{} samples {} m apart; 0 is {} m and 65535 is {} m.",
                                    path.filename().string(), width, height, document.cell_m(), low_m, high_m));
                            }});
}

void Commands::export_weights() {
    const auto write = [this](const fs::path& path) {
        const std::vector<fs::path> files = session_.document()->export_weights(path);
        dialogs_.set_status(fmt::format("Wrote {} files, from {} on.", files.size(), files[0].string()));
    };
    const auto confirm = [this, write](const fs::path& path) {
        std::vector<std::string> taken;
        for (const fs::path& file : session_.document()->weight_files(path))
            if (!file.empty() && fs::exists(file)) taken.push_back(file.string());
        if (taken.empty()) return write(path);
        dialogs_.show("Export the weights", 34, [this, write, path, taken] {
            bullets("These will be replaced", taken, text);
            const int pressed = dialog_buttons({"Replace", "Cancel"});
            return pressed == 1 || (pressed == 0 && dialogs_.attempt([&] { write(path); }));
        });
    };
    ask_for_file(dialogs_, {"Export the weights, as NAME_NUMBER_LAYER", Kind::Save, grid_extensions,
                            beside_map(stem() + "_weights.png"), confirm});
}

void Commands::export_supcom() {
    std::string name;
    if (!dialogs_.attempt([&] { name = session_.document()->supcom_folder_name(); })) return;
    for (std::error_code ignored; fs::exists(beside_map(name), ignored);) name += "_edited";
    ask_for_file(
        dialogs_,
        {"Export for Supreme Commander", Kind::NewFolder, {}, beside_map(name), [this](const fs::path& folder) {
             confirm_export(folder);
         }});
}

void Commands::confirm_export(const fs::path& folder) {
    const auto draw_top = [&](Size size) {
        if (session_.is_picture_stale()) throw Error("The preview cannot be drawn: the scene lacks the latest edits.");
        Stage& stage = session_.stage();
        Shot shot{Camera::top(session_.scene().bounds()), 0, size, stage.settings};
        shot.settings.effects = shot.settings.lamps = false;
        stage.prepare(session_.scene(), shot);

        // The game has no night, and no clouds to cast shadows.
        session_.scene().set_daylight({.weather = {.cloud_cover = 0, .haze = 0}});
        try {
            Picture picture = renderer_.render_still(session_.scene(), shot);
            session_.scene().set_daylight(stage.daylight);
            return picture;
        } catch (...) {
            session_.scene().set_daylight(stage.daylight);
            throw;
        }
    };
    dialogs_.show("Export for Supreme Commander", 38,
                  [this, folder, made = session_.document()->export_supcom(folder, draw_top)] {
                      text(folder.string());
                      bullets("The format cannot hold", made.losses, warning);
                      bullets("What changes", made.notes, text);
                      if (made.losses.empty() && made.notes.empty()) text("Every file keeps its bytes.");
                      ImGui::Separator();
                      hint("Exports have not been tried in the game.");
                      const int pressed = dialog_buttons({"Export", "Cancel"});
                      if (pressed != 0 || !dialogs_.attempt(made.write)) return pressed == 1;
                      dialogs_.set_status(fmt::format("Exported to {}.", folder.string()));
                      return true;
                  });
}

void Commands::screenshot(Size size) {
    Shot shot = viewport_.shot(session_.stage(), size);
    if (std::optional<Vec2>& extent = shot.camera.orthographic_size_m)
        extent->x = extent->y * float(size.width) / float(size.height);
    ask_for_file(dialogs_, {"Save a screenshot",
                            Kind::Save,
                            {".png", ".jpg", ".jpeg", ".exr"},
                            beside_map("screenshot.png"),
                            [this, shot](const fs::path& path) mutable {
                                session_.stage().prepare(session_.scene(), shot);
                                save_picture(renderer_.render_still(session_.scene(), shot), path);
                                dialogs_.set_status(fmt::format("Saved {}.", path.string()));
                            }});
}

void Commands::offer_recovery() {
    const std::vector<std::shared_ptr<Recovery>> orphans = Recovery::find_orphans();
    if (orphans.empty()) return dialogs_.set_status("There is no work to recover.");
    dialogs_.show("Recover unsaved work", 30, [this, orphans, index = size_t(0)]() mutable {
        const std::shared_ptr<Recovery>& orphan = orphans[index];
        text(fmt::format("The editor ended before the changes to {} were saved.",
                         orphan->input().empty() ? "a new map" : orphan->input().string()));
        const int pressed = dialog_buttons({"Recover", "Discard", "Later"});
        if (pressed == 0) unless_unsaved([this, orphan] { session_.recover(orphan); });
        if (pressed == 1) orphan->discard();
        return pressed == 0 || (pressed > 0 && ++index == orphans.size());
    });
}

void Commands::quit() {
    if (awaited_action_.expired()) unless_unsaved([this] { has_quit_ = true; });
}

} // namespace hg::editor
