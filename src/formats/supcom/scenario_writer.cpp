#include "formats/supcom/scenario_writer.h"

#include "core/error.h"
#include "core/text.h"
#include "formats/lua/literal_parser.h"
#include "formats/map_package.h"
#include "formats/utf8.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace hg::formats {
namespace {

using content::Marker, content::MarkerKind;

constexpr std::string_view blank_scenario = R"(version = 3
ScenarioInfo = {{
    name = {0},
    description = '',
    preview = '',
    map_version = 1,
    type = 'skirmish',
    starts = true,
    size = {{{1}, {2}}},
    map = {3},
    save = {4},
    script = {5},
    norushradius = 40,
    Configurations = {{
        ['standard'] = {{
            teams = {{
                {{ name = 'FFA', armies = {{}} }},
            }},
            customprops = {{}},
        }},
    }},
}}
)";

constexpr std::string_view blank_save = R"(Scenario = {{
    next_area_id = '1',
    Props = {{}},
    Areas = {{
        ['AREA_1'] = {{ ['rectangle'] = RECTANGLE( 0, 0, {}, {} ) }},
    }},
    MasterChain = {{
        ['_MASTERCHAIN_'] = {{
            Markers = {{
            }},
        }},
    }},
    Chains = {{}},
    next_queue_id = '1',
    Orders = {{}},
    next_platoon_id = '1',
    Platoons = {{}},
    next_army_id = '1',
    next_group_id = '1',
    next_unit_id = '1',
    Armies = {{
    }},
}}
)";

constexpr std::string_view blank_script = R"(local ScenarioUtils = import('/lua/sim/ScenarioUtilities.lua')

function OnPopulate()
    ScenarioUtils.InitializeArmies()
end

function OnStart(self)
end
)";

constexpr std::string_view blank_army = R"(
        [{}] = {{
            personality = '',
            plans = '',
            color = 0,
            faction = 0,
            Economy = {{ mass = 0, energy = 0 }},
            Alliances = {{}},
            ['Units'] = GROUP {{ orders = '', platoon = '', Units = {{}} }},
            PlatoonBuilders = {{ next_platoon_builder_id = '0', Builders = {{}} }},
        }},)";

Bytes to_bytes(std::string_view text) {
    return {text.begin(), text.end()};
}

std::string lua_string(std::string_view text) {
    std::string literal = "'";
    for (const char letter : text) {
        if (letter == '\'' || letter == '\\') literal += '\\';
        literal += uint8_t(letter) < ' ' ? ' ' : letter;
    }
    return literal + "'";
}

/// A Lua file, and replacements of parts of it that do not overlap.
class LuaText {
public:
    LuaText(Bytes& bytes, const std::string& name)
        : bytes_(bytes), name_(name), root_(parse_lua_literals(bytes, name)) {}

    const LuaValue& operator[](std::string_view key) const { return root_[key]; }

    void replace(const LuaValue& value, std::string_view what, std::string text) {
        if (value.span.end == 0) fail("{}: it has no {} to change", name_, what);
        patches_.push_back({value.span, std::move(text)});
    }

    void insert_into(const LuaValue& table, std::string_view what, std::string text) {
        if (!table.is_table()) fail("{}: it has no table of {} to add to", name_, what);
        const size_t start = as_text(bytes_).find('{', table.span.start) + 1;
        patches_.push_back({{start, start}, std::move(text)});
    }

    /// With its comma, and the white space before it.
    void erase(const LuaValue::Field& field) {
        const std::string_view text = as_text(bytes_);
        const size_t next = text.find_first_not_of(" \t\r\n", field.value.span.end);
        const bool has_comma = text[next] == ',' || text[next] == ';';
        const size_t line = text.find_last_not_of(" \t", field.value.key_start - 1);
        const size_t start = text[line] == '\n' ? line - (text[line - 1] == '\r' ? 1 : 0) : field.value.key_start;
        const size_t end = has_comma ? next + 1 : field.value.span.end;

        // A comment may end the line before, and must not swallow what follows the field on its own.
        const bool ends_line = text[end] == '\n' || text[end] == '\r';
        patches_.push_back({{ends_line ? start : field.value.key_start, end}, ""});
    }

    void apply() {
        const std::string_view text = as_text(bytes_);
        const bool has_crlf = text.find("\r\n") != std::string_view::npos;
        Bytes result(bytes_.begin(), bytes_.end() - ptrdiff_t(text.size()));
        std::ranges::stable_sort(patches_, {}, [](const Patch& p) { return std::pair(p.span.start, p.span.end); });
        size_t done = 0;
        for (const auto& [span, replacement] : patches_) {
            result.insert(result.end(), text.begin() + done, text.begin() + span.start);
            for (const char letter : replacement) {
                if (letter == '\n' && has_crlf) result.push_back('\r');
                result.push_back(uint8_t(letter));
            }
            done = span.end;
        }
        result.insert(result.end(), text.begin() + done, text.end());
        bytes_ = std::move(result);
    }

private:
    struct Patch {
        LuaValue::Span span;
        std::string text;
    };

    Bytes& bytes_;
    const std::string& name_;
    LuaValue root_;
    std::vector<Patch> patches_;
};

std::string vector_text(vec2 place, float height) {
    return fmt::format("VECTOR3( {}, {}, {} )", place.x, height, place.y);
}

std::string marker_text(const Marker& marker, const std::string& position) {
    std::vector<std::pair<std::string_view, std::string>> fields;
    const auto add_look = [&](const char* color, const char* type, const char* model) {
        fields.insert(fields.end(),
                      {{"color", fmt::format("STRING( '{}' )", color)},
                       {"type", fmt::format("STRING( '{}' )", type)},
                       {"prop", fmt::format("STRING( '/env/common/props/markers/M_{}_prop.bp' )", model)}});
    };
    if (marker.kind == MarkerKind::Start) {
        add_look("ff800080", "Blank Marker", "Blank");
    } else {
        const bool is_mass = !lower_case(marker.name).starts_with("hydro");
        const char* type = is_mass ? "Mass" : "Hydrocarbon";
        fields = {{"size", is_mass ? "FLOAT( 1.000000 )" : "FLOAT( 3.000000 )"},
                  {"resource", "BOOLEAN( true )"},
                  {"amount", "FLOAT( 100.000000 )"}};
        add_look(is_mass ? "ff808080" : "ff008000", type, type);
    }
    fields.insert(fields.end(), {{"orientation", "VECTOR3( 0, 0, 0 )"}, {"position", position}});

    std::string text = fmt::format("\n{:16}[{}] = {{", "", lua_string(marker.name));
    for (const auto& [key, value] : fields) text += fmt::format("\n{:20}['{}'] = {},", "", key, value);
    return text + fmt::format("\n{:16}}},", "");
}

void edit_markers(LuaText& save, const ScenarioEdits& edits) {
    const auto position_of = [&](const Marker& marker) {
        const vec2 place = marker.position_m / edits.metres_per_cell;
        return vector_text(place, edits.height(place));
    };
    std::set<std::string> known, present;
    std::multimap<std::string, const Marker*> wanted;
    for (const Marker& marker : edits.before) known.insert(marker.name);
    for (const Marker& marker : edits.after) wanted.emplace(marker.name, &marker);

    const LuaValue& table = save["Scenario"]["MasterChain"]["_MASTERCHAIN_"]["Markers"];
    for (const LuaValue::Field& field : table.fields()) {
        const LuaValue& position = field.value["position"];
        const std::optional<vec3> old = position.vector();
        if (!old) continue;
        const vec2 place(old->x, old->z);
        const std::string name = as_utf8(field.key);
        present.insert(name);
        const auto [first, last] = wanted.equal_range(name);
        const auto stays = [&](const auto& entry) { return entry.second->position_m == place * edits.metres_per_cell; };
        if (first == last && known.contains(name))
            save.erase(field);
        else if (first != last && std::none_of(first, last, stays))
            save.replace(position, "position", position_of(*first->second));
        else if (const float rise = edits.rise(place); rise != 0)
            save.replace(position, "position", vector_text(place, old->y + rise));
    }
    for (const Marker& marker : edits.after)
        if (!present.contains(marker.name))
            save.insert_into(table, "markers", marker_text(marker, position_of(marker)));
}

std::vector<std::string> start_names(const std::vector<Marker>& markers) {
    std::vector<std::string> names;
    for (const Marker& marker : markers)
        if (marker.kind == MarkerKind::Start) names.push_back(marker.name);
    return names;
}

/// Armies that never had a start, as in a campaign, keep their seats.
void edit_armies(LuaText& scenario, LuaText& save, const ScenarioEdits& edits) {
    const std::vector<std::string> before = start_names(edits.before), after = start_names(edits.after);
    const LuaValue& list = scenario["ScenarioInfo"]["Configurations"]["standard"]["teams"][1]["armies"];
    if (std::ranges::is_permutation(before, after) && !list.items().empty()) return;
    if (before.empty() && after.empty()) return;

    std::vector<std::string> seats;
    for (const LuaValue& army : list.items())
        if (std::ranges::count(after, army.text()) > 0 || std::ranges::count(before, army.text()) == 0)
            seats.push_back(lua_string(army.text()));
    for (const std::string& name : after) {
        if (std::ranges::count(seats, lua_string(name)) == 0) seats.push_back(lua_string(name));
        if (const LuaValue& armies = save["Scenario"]["Armies"]; armies[name].is_nil())
            save.insert_into(armies, "armies", fmt::format(blank_army, lua_string(name)));
    }
    scenario.replace(list, "list of armies", fmt::format("{{{}}}", fmt::join(seats, ", ")));
}

LuaValue scenario_info(const MapCopy& map) {
    if (map.scenario_file.empty()) return {};
    return parse_lua_literals(map.files.at(map.scenario_file), map.scenario_file)["ScenarioInfo"];
}

} // namespace

std::string scenario_folder(const MapCopy& map) {
    constexpr std::string_view root = "/maps/";
    const std::string path = scenario_info(map)["map"].text();
    const size_t end = path.find('/', root.size());
    if (!lower_case(path).starts_with(root) || end == std::string::npos) return {};
    return path.substr(root.size(), end - root.size());
}

std::vector<std::string> add_missing_lua(MapCopy& map, std::string_view folder, std::string_view name, ivec2 cells,
                                         ivec2 playable_cells) {
    const std::string stem = map.map_file.substr(0, map.map_file.rfind('.'));
    const LuaValue info = scenario_info(map);
    std::vector<std::string> added;
    const auto add = [&](std::string_view key, std::string_view text) {
        const std::string_view named = bare_name(info[key].text());
        added.push_back(named.ends_with(".lua") ? std::string(named) : fmt::format("{}_{}.lua", stem, key));
        map.files.try_emplace(added.back(), to_bytes(text));
        return added.back();
    };
    const auto in_game = [&](std::string_view file) { return lua_string(fmt::format("/maps/{}/{}", folder, file)); };

    std::string script;
    for (const auto& [file, bytes] : map.files)
        if (lower_case(file).ends_with("_script.lua")) script = file;
    if (script.empty()) script = add("script", blank_script);
    if (map.save_file.empty()) map.save_file = add("save", fmt::format(blank_save, playable_cells.x, playable_cells.y));
    if (map.scenario_file.empty()) {
        map.scenario_file =
            add("scenario", fmt::format(blank_scenario, lua_string(name), cells.x, cells.y, in_game(map.map_file),
                                        in_game(map.save_file), in_game(script)));
    }
    return added;
}

void edit_scenario(MapCopy& map, const ScenarioEdits& edits) {
    LuaText scenario(map.files.at(map.scenario_file), map.scenario_file),
        save(map.files.at(map.save_file), map.save_file);
    if (edits.name) scenario.replace(scenario["ScenarioInfo"]["name"], "name", lua_string(*edits.name));
    edit_markers(save, edits);
    edit_armies(scenario, save, edits);
    scenario.apply();
    save.apply();
}

} // namespace hg::formats
