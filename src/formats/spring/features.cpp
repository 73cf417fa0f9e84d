#include "formats/spring/features.h"

#include "core/error.h"
#include "core/jobs.h"
#include "core/text.h"
#include "formats/lua/sandbox.h"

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
