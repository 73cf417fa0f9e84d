// The order of an export to Supreme Commander, its preview, its Lua files and its folder.
#include "api/import/document/supcom_export.h"

#include "api/import/document/supcom_art.h"
#include "core/text.h"
#include "formats/images/dds_writer.h"
#include "formats/supcom/scenario_writer.h"
#include "procgen/field.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>

namespace hg {
namespace fs = std::filesystem;
namespace {

using document::SupcomExport;

constexpr int preview_side = 256;

/// It goes into Lua strings, and onto Windows disks.
bool is_plain_folder_name(std::string_view name) {
    const auto is_odd = [](char c) {
        return uint8_t(c) < ' ' || std::string_view(R"(/\:*?"'<>|)").find(c) != std::string_view::npos;
    };
    return !name.empty() && !name.starts_with('.') && std::ranges::none_of(name, is_odd);
}

void draw_preview(SupcomExport& job, const std::function<Picture(Size)>& draw_top) {
    const Picture picture = draw_top({preview_side, preview_side});
    content::Image top({preview_side, preview_side});
    if (picture.rgba.size() != 4 * top.values.size())
        fail("a preview must have {0}x{0} eight-bit pixels", preview_side);
    std::memcpy(static_cast<void*>(top.values.data()), picture.rgba.data(), picture.rgba.size());
    const vec2 padding = dvec2(job.map.cells()) * job.cell_m / job.state.terrain.size_m();
    job.map.preview_dds = formats::encode_dds(procgen::make_grid(top.size, [&](int x, int y) {
        return u8vec4(document::sample_image(top, (vec2(x, y) + 0.5f) / float(preview_side) * padding) + 0.5f);
    }));
    job.report.notes.emplace_back("The preview is drawn anew.");
}

/// The game's lobby knows armies only by such names.
std::vector<content::Marker> game_markers(const SupcomExport& job) {
    std::vector<content::Marker> markers = job.state.markers();
    std::set<std::string> names;
    for (size_t i = 0; !job.is_native && i < markers.size(); ++i) {
        content::Marker& marker = markers[i];
        if (marker.kind == content::MarkerKind::Start) marker.name = fmt::format("ARMY_{}", i + 1);
        if (marker.name.empty()) marker.name = "Mass";
        while (!names.insert(marker.name).second) marker.name += fmt::format(" {}", i);
    }
    return markers;
}

void write_lua(SupcomExport& job) {
    const std::string& name = job.state.properties.name;
    const bool has_new_name = !job.copy.scenario_file.empty() && name != job.origin.map.info.name;
    const std::vector<std::string> added = formats::add_missing_lua(
        job.copy, job.folder, name, job.map.cells(), ivec2(glm::round(job.state.terrain.size_m() / job.cell_m)));
    if (job.is_native && !added.empty())
        job.report.notes.push_back(fmt::format("Added, since the map had none: {}.", fmt::join(added, ", ")));

    const formats::ScenarioEdits edits{.name = has_new_name ? std::optional(name) : std::nullopt,
                                       .before =
                                           job.is_native ? job.origin.map.markers : std::vector<content::Marker>(),
                                       .after = game_markers(job),
                                       .metres_per_cell = float(job.cell_m),
                                       .height = [&](vec2 place) { return job.height(place); },
                                       .rise = [&](vec2 place) { return job.rise(place); }};
    formats::edit_scenario(job.copy, edits);
    if (std::ranges::count(edits.after, content::MarkerKind::Start, &content::Marker::kind) == 0)
        job.report.notes.emplace_back("The map has no start marker, and a skirmish needs two.");
}

/// The game finds a map's files by the name of its folder.
void rename_folder(SupcomExport& job, const std::string& earlier) {
    const std::string from = lower_case("/maps/" + earlier + "/"), to = "/maps/" + job.folder + "/";
    if (earlier.empty() || from == lower_case(to)) return;
    const auto rename = [&](std::string& text) {
        const std::string lowered = lower_case(text);
        for (size_t at = lowered.rfind(from); at != std::string::npos;
             at = at == 0 ? std::string::npos : lowered.rfind(from, at - 1))
            text.replace(at, from.size(), to);
    };
    formats::Scmap& map = job.map;
    for (std::string* path : {&map.background, &map.sky_cube, &map.water_sky_cube, &map.water_ramp,
                              &map.sky.planet_albedo, &map.sky.planet_glow, &map.sky.cirrus_texture})
        rename(*path);
    for (auto& cube : map.reflection_cubes) rename(cube[1]);
    for (auto& ripples : map.ripples) rename(ripples.normal);
    for (auto& wave : map.wave_generators) rename(wave.texture), rename(wave.ramp);
    for (auto& stratum : map.strata) rename(stratum.albedo), rename(stratum.normal);
    for (auto& decal : map.decals) std::ranges::for_each(decal.textures, rename);
    for (auto& prop : map.props) rename(prop.blueprint);
    for (auto& [name, bytes] : job.copy.files) {
        if (!lower_case(name).ends_with(".lua") && !lower_case(name).ends_with(".bp")) continue;
        std::string text(bytes.begin(), bytes.end());
        rename(text);
        bytes.assign(text.begin(), text.end());
    }
    job.report.notes.push_back(fmt::format("Paths into /maps/{} now lead into /maps/{}.", earlier, job.folder));
}

void list_other_losses(SupcomExport& job) {
    const SceneProperties& properties = job.state.properties;
    std::vector<std::string>& losses = job.report.losses;
    for (const Item::Kind kind : {Item::Kind::Lamp, Item::Kind::Effect}) {
        const auto count =
            std::ranges::count_if(job.state.items, [=](const auto& entry) { return entry.second.kind == kind; });
        if (count > 0) losses.push_back(fmt::format("All {} ({}).", formats::item_keys[size_t(kind)].list, count));
    }
    const Weather &weather = properties.weather, fair;
    if (properties.hour || properties.downfall != Downfall::None || weather.cloud_cover != fair.cloud_cover ||
        weather.haze != fair.haze || weather.wind_mps.x != fair.wind_mps.x || weather.wind_mps.y != fair.wind_mps.y)
        losses.emplace_back("The time of day and the weather.");
    if (!properties.cameras.empty() || !properties.tour.empty()) losses.emplace_back("The saved cameras and the tour.");
    if (!job.is_native && job.origin.is_game_map())
        losses.emplace_back("The map's own light, water colours and scripts.");

    // Some maps repeat a name themselves, and the markers of other formats are named anew.
    std::map<std::string, int> counts;
    for (const content::Marker& marker : game_markers(job)) ++counts[marker.name];
    for (const auto& [name, count] : counts)
        if (count > 1 && count > std::ranges::count(job.origin.map.markers, name, &content::Marker::name))
            losses.push_back(fmt::format("All but one of the {} markers that are named {:?}.", count, name));
}

} // namespace

std::string Document::supcom_folder_name() const {
    const formats::MapCopy& copy = state_->origin->copy;
    if (!copy.is_supcom()) return formats::plain_stem(properties().name, "map");
    const std::string named = formats::scenario_folder(copy), stem = fs::path(copy.map_file).stem().string();
    return is_plain_folder_name(named) ? named : is_plain_folder_name(stem) ? stem : formats::plain_stem(stem, "map");
}

MapExport Document::export_supcom(const fs::path& folder, const std::function<Picture(Size)>& draw_top) const {
    const fs::path target = (fs::absolute(folder) / "").lexically_normal().parent_path();
    if (!is_plain_folder_name(target.filename().string()))
        fail("{}: a map's folder cannot have quotes or any of / \\ : * ? < > | in its name, or start with a dot",
             folder.string());
    SupcomExport job(*state_, target.filename().string());
    const std::string earlier_folder = formats::scenario_folder(job.copy);
    job.convert_heights();
    job.convert_water();
    job.convert_layers();
    job.convert_props();
    job.convert_decals();
    if (job.has_new_heights || job.has_new_water || job.has_new_look) draw_preview(job, draw_top);
    write_lua(job);
    job.copy.files.erase(job.copy.map_file);
    rename_folder(job, earlier_folder);
    list_other_losses(job);
    job.copy.files[job.copy.map_file] = formats::encode_scmap(job.map);

    std::error_code ignored;
    for (const auto& [name, bytes] : job.copy.files)
        if (fs::exists(target / name, ignored) && !formats::holds_bytes(target / name, bytes))
            job.report.notes.push_back(fmt::format("{} will be replaced.", (target / name).string()));
    job.report.write = [target, files = std::make_shared<const formats::FileSet>(std::move(job.copy.files))] {
        formats::write_files(target, *files);
    };
    return std::move(job.report);
}

} // namespace hg
