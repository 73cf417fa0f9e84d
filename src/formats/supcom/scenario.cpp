#include "formats/supcom/scenario.h"

#include "core/error.h"
#include "core/text.h"
#include "formats/lua/literal_parser.h"

#include <algorithm>
#include <charconv>

namespace hg::formats {
namespace {

using content::Marker, content::MarkerKind;

/// The paths in a scenario go stale, so the file named like the map, or the only one of its kind, also serves.
std::string find_companion(const MapPackage& package, std::string_view suffix, std::string_view named) {
    std::vector<std::string> names{std::string(bare_name(named)), package.stem().append(suffix)};
    if (const std::vector<std::string> all = package.files_ending("", suffix); all.size() == 1) names.push_back(all[0]);
    for (const std::string& name : names)
        if (package.own().contains(name)) return lower_case(name);
    return {};
}

LuaValue read_lua(const MapPackage& package, const std::string& name) {
    const std::optional<Bytes> bytes = package.own().read(name);
    return bytes ? parse_lua_literals(*bytes, package.own().describe(name)) : LuaValue();
}

/// The n of ARMY_n, or 0.
int army_number(std::string_view name) {
    constexpr std::string_view prefix = "army_";
    int number = 0;
    if (lower_case(name).starts_with(prefix))
        std::from_chars(name.data() + prefix.size(), name.data() + name.size(), number);
    return number;
}

std::vector<Marker> read_markers(const LuaValue& table, const LuaValue& armies, float metres_per_cell) {
    std::map<std::string, size_t> seats;
    for (const LuaValue& army : armies.items()) seats.emplace(lower_case(army.text()), seats.size());

    std::vector<Marker> starts, numbered, resources;
    for (const auto& [name, fields] : table.fields()) {
        const std::optional<vec3> position = fields["position"].vector();
        if (!position) continue;
        const vec2 position_m = vec2(position->x, position->z) * metres_per_cell;
        if (glm::any(glm::isinf(position_m))) continue;
        const std::string type = lower_case(fields["type"].text());
        if (seats.contains(lower_case(name))) starts.push_back({MarkerKind::Start, name, position_m});
        if (army_number(name) > 0) numbered.push_back({MarkerKind::Start, name, position_m});
        if (type == "mass" || type == "hydrocarbon") resources.push_back({MarkerKind::Resource, name, position_m});
    }
    if (starts.empty()) starts = std::move(numbered);
    std::ranges::stable_sort(starts, {}, [&](const Marker& start) {
        return std::pair(army_number(start.name), seats[lower_case(start.name)]);
    });
    starts.insert(starts.end(), resources.begin(), resources.end());
    return starts;
}

} // namespace

Scenario read_scenario(MapPackage& package, float metres_per_cell) {
    const std::string file = find_companion(package, "_scenario.lua", "");
    const LuaValue scenario = read_lua(package, file);
    const LuaValue& info = scenario["ScenarioInfo"];
    if (!file.empty() && !info.is_table()) package.assets().note_missing(file + ": ScenarioInfo");
    package.choose_file(info["map"].text());

    const std::string save_file = find_companion(package, "_save.lua", info["save"].text());
    const LuaValue save = read_lua(package, save_file);
    const LuaValue& markers = save["Scenario"]["MasterChain"]["_MASTERCHAIN_"]["Markers"];
    if (save_file.empty())
        package.assets().note_missing(info["save"].text());
    else if (!save["Scenario"].is_table())
        fail("{}: it has no table Scenario, where the starts belong", package.own().describe(save_file));
    else if (!markers.is_table())
        package.assets().note_missing(save_file + ": Scenario.MasterChain._MASTERCHAIN_.Markers");
    return {without_loc_tag(info["name"].text()),
            read_markers(markers, info["Configurations"]["standard"]["teams"][1]["armies"], metres_per_cell), file,
            save_file};
}

} // namespace hg::formats
