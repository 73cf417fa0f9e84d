#include "formats/spring/features.h"

#include "core/error.h"
#include "core/jobs.h"
#include "core/text.h"
#include "formats/lua/sandbox.h"

#include <utility>

namespace hg::formats {
namespace {

/// Features are decoration, and their scripts may call into the engine, so one that fails is only noted.
LuaValue run_or_note(Assets& assets, const std::string& name, LuaBudget& budget) {
    try {
        const std::optional<Bytes> source = assets.read(name);
        return source ? run_lua(*source, name, budget) : LuaValue();
    } catch (const Error&) {
        assets.note_missing(name);
        return {};
    }
}

/// The path of each defined feature's model, by its name in lower case.
std::map<std::string, std::string> read_definitions(Assets& assets, LuaBudget& budget) {
    std::map<std::string, std::string> models;
    for (const std::string& file : assets.list("features")) {
        if (!file.ends_with(".lua")) continue;
        const LuaValue definitions = run_or_note(assets, file, budget);
        for (const auto& [name, definition] : definitions.fields()) {
            const std::string& object = definition["object"].text();
            if (object.empty()) continue;
            const bool has_extension = bare_name(object).find('.') != std::string_view::npos;
            models[lower_case(name)] = "objects3d/" + object + (has_extension ? "" : ".s3o");
        }
    }
    return models;
}

/// Takes the connected patch around `start` out of the grid. Gives its centre of mass, unless it is a whole field.
std::optional<dvec2> take_spot(content::Grid<uint8_t>& metal, ivec2 start) {
    constexpr size_t most_cells = 400;
    std::vector<ivec2> cells;
    dvec3 sum(0);
    const auto take = [&](ivec2 cell) {
        if (cell != glm::clamp(cell, ivec2(0), metal.size - 1) || metal.at(cell.x, cell.y) == 0) return;
        sum += dvec3(dvec2(cell) + 0.5, 1) * double(std::exchange(metal.at(cell.x, cell.y), 0));
        cells.push_back(cell);
    };
    take(start);
    for (size_t next = 0; next < cells.size(); ++next) { // NOLINT(modernize-loop-convert): it grows.
        for (int i = 0; i < 9; ++i) take(cells[next] + ivec2(i % 3, i / 3) - 1);
    }
    return cells.size() <= most_cells ? std::optional(dvec2(sum) / sum.z) : std::nullopt;
}

/// Metal is painted, not placed. Where it is sprinkled all over the map, it has no spots.
void add_metal_spots(content::Grid<uint8_t> metal, content::Map& map) {
    constexpr size_t most_spots = 1000;
    std::vector<content::Marker> spots;
    for (int y = 0; y < metal.size.y; ++y) {
        for (int x = 0; x < metal.size.x; ++x) {
            const std::optional<dvec2> centre = metal.at(x, y) > 0 ? take_spot(metal, {x, y}) : std::nullopt;
            if (centre) spots.push_back({content::MarkerKind::Resource, "Metal", *centre * 2.0 * map.terrain.cell_m});
            if (spots.size() > most_spots) return;
        }
    }
    map.markers.insert(map.markers.end(), spots.begin(), spots.end());
}

class Placer {
public:
    explicit Placer(content::Map& map) : map_(map) {}

    void place(const std::string& name, vec2 position_elmos, float heading) {
        if (name.empty() || !std::isfinite(glm::length(position_elmos) + heading)) return;
        const vec2 position_m = position_elmos * metres_per_elmo;
        const std::string key = lower_case(name);
        if (key == "geovent") return map_.markers.push_back({content::MarkerKind::Resource, name, position_m});

        const auto [kind, is_new] = kinds_.try_emplace(key, kinds_.size());
        if (is_new) map_.prop_kinds.push_back({.name = name});
        map_.props.push_back({.kind = kind->second,
                              .position_m = {position_m.x, map_.terrain.height_at(position_m), position_m.y},
                              .rotation = yaw_rotation(heading / 32768 * pi)});
    }

private:
    content::Map& map_;
    std::map<std::string, uint32_t> kinds_;
};

} // namespace

void add_features(const Smf& smf, MapPackage& package, content::Map& map) {
    add_metal_spots(smf.metal, map);
    Placer placer(map);
    for (const Smf::Feature& feature : smf.features)
        placer.place(smf.feature_types[feature.type], {feature.position_elmos.x, feature.position_elmos.z},
                     feature.heading);

    LuaBudget budget;
    const LuaValue placed = run_or_note(package.assets(), "mapconfig/featureplacer/set.lua", budget);
    for (const LuaValue& object : placed["objectlist"].items()) {
        // −1 asks for any heading; steps of the golden angle look random and are the same in every run.
        const float heading = object["rot"].number_or(0);
        placer.place(object["name"].text(), {object["x"].number_or(NAN), object["z"].number_or(NAN)},
                     heading == -1 ? float(map.props.size() * 25033 % 65536) : heading);
    }
    if (map.prop_kinds.empty()) return;

    const std::map<std::string, std::string> models = read_definitions(package.assets(), budget);
    parallel_for(map.prop_kinds.size(), [&](size_t i) {
        content::PropKind& kind = map.prop_kinds[i];
        const std::string key = lower_case(kind.name);
        const bool is_engines_tree = key.starts_with("treetype");
        if (const auto model = models.find(key); model != models.end())
            kind.model = package.model(model->second);
        else if (!is_engines_tree)
            package.assets().note_missing("features/" + kind.name + ".lua");
    });
}

} // namespace hg::formats
