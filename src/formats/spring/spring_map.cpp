// Turns a Spring or Recoil map into one in metres and linear light. Defaults are the engine's.
#include "formats/spring/spring_map.h"

#include "content/game_look.h"
#include "core/color.h"
#include "core/error.h"
#include "formats/lua/sandbox.h"
#include "formats/spring/features.h"
#include "formats/spring/ground.h"
#include "formats/spring/smd.h"

#include <algorithm>

namespace hg::formats {
namespace {

using content::Map;

/// A tank is about 30 elmos long, where a real one has five metres.
constexpr float detail_scale = 30 * metres_per_elmo / 5;

/// The engine dims all light on the ground by this factor.
constexpr float ground_brightness = 210.0f / 255;

LuaValue read_descriptor(MapPackage& package) {
    const Assets& own = package.own();
    if (const std::optional<Bytes> source = own.read("mapinfo.lua")) {
        LuaBudget budget;
        LuaValue info = run_lua(*source, own.describe("mapinfo.lua"), budget);
        if (!info.is_table()) fail("{}: the script returns no table", own.describe("mapinfo.lua"));
        package.choose_file(info["mapFile"].text());
        return info;
    }
    package.choose_file("");
    const std::string name = join_names(folder_of(package.file()), package.stem() + ".smd");
    const std::optional<Bytes> text = own.read(name);
    return text ? parse_smd(*text, own.describe(name)) : LuaValue();
}

content::Heightfield convert_heights(const Smf& smf, const LuaValue& overrides, const std::string& name) {
    const float low_m = overrides["minHeight"].number_or(smf.min_height_elmos) * metres_per_elmo;
    const float high_m = overrides["maxHeight"].number_or(smf.max_height_elmos) * metres_per_elmo;
    if (!(std::abs(low_m) + std::abs(high_m) < 1e6f))
        fail("{}: its heights run from {} m to {} m", name, low_m, high_m);

    content::Heightfield terrain{content::Grid<float>(smf.heights.size), elmos_per_cell * metres_per_elmo};
    const double step_m = (double(high_m) - low_m) / 65536;
    std::ranges::transform(smf.heights.values, terrain.heights_m.values.begin(),
                           [&](uint16_t sample) { return float(low_m + sample * step_m); });
    return terrain;
}

/// Descriptors are copied from map to map, so some starts lie outside; those are dropped.
std::vector<content::Marker> convert_starts(const LuaValue& teams, vec2 map_size_m) {
    constexpr int most_teams = 255;
    std::vector<content::Marker> starts;
    for (int team = 0; team < most_teams; ++team) {
        const LuaValue& start = teams[team]["startPos"];
        const vec2 position_m = vec2(start["x"].number_or(-1), start["z"].number_or(-1)) * metres_per_elmo;
        if (position_m == glm::clamp(position_m, vec2(0), map_size_m))
            starts.push_back({content::MarkerKind::Start, fmt::format("Team {}", team), position_m});
    }
    return starts;
}

/// The engine darkens the sea floor's light from a base colour down to a least one, by so much for each elmo.
content::Water convert_water(const LuaValue& settings) {
    constexpr float typical_floor_albedo = 0.5f;
    const vec3 least = glm::clamp(settings["minColor"].vector().value_or(vec3(0)), 0.0f, 1.0f);
    const vec3 fall = settings["baseColor"].vector().value_or(vec3(0)) - least;
    const vec3 absorbed = settings["absorb"].vector().value_or(vec3(0));

    content::Water water;
    if (least != vec3(0)) water.color = linear_from_srgb(least * ground_brightness * typical_floor_albedo);
    if (const float elmos = luminance(fall) / luminance(absorbed); std::isnormal(elmos) && elmos > 0)
        water.deep_m = std::clamp(elmos, 10.0f, 1000.0f) * metres_per_elmo;
    return water;
}

content::MapLight convert_light(const LuaValue& lighting, const LuaValue& atmosphere) {
    const vec3 toward_sun = lighting["sunDir"].vector().value_or(vec3(0, 1, 2));
    const vec3 ambient = lighting["groundAmbientColor"].vector().value_or(vec3(0.5f)) * ground_brightness;
    const vec3 sun = lighting["groundDiffuseColor"].vector().value_or(vec3(0.5f)) * ground_brightness;

    // Shadows are not wholly dense, and the sunlight that level ground keeps in them counts as ambient.
    const float density = std::clamp(lighting["groundShadowDensity"].number_or(0.8f), 0.0f, 1.0f);
    const float level_cosine = toward_sun.y > 0 ? toward_sun.y / glm::length(toward_sun) : 0;
    content::MapLight light = light_from_gamma(toward_sun, ambient + sun * level_cosine * (1 - density), sun * density);
    if (const std::optional<vec3> fog = atmosphere["fogColor"].vector())
        light.fog = linear_from_srgb(glm::clamp(*fog, 0.0f, 1.0f));
    return light;
}

content::GameLook convert_game_look(const LuaValue& info) {
    const LuaValue &lighting = info["lighting"], &water = info["water"];
    const auto color = [](const LuaValue& value, float grey) { return value.vector().value_or(vec3(grey)); };
    return {
        .shader = content::GameLook::Shader::Spring,
        .ground = {.sun = color(lighting["groundDiffuseColor"], 0.5f),
                   .ambient = color(lighting["groundAmbientColor"], 0.5f),
                   .multiplier = ground_brightness,
                   .shadow_density = lighting["groundShadowDensity"].number_or(0.8f)},
        .objects = {.sun = color(lighting["unitDiffuseColor"], 0.7f),
                    .ambient = color(lighting["unitAmbientColor"], 0.4f),
                    .shadow_density = lighting["unitShadowDensity"].number_or(0.8f)},
        .specular = {color(lighting["groundSpecularColor"], 0.1f), lighting["specularExponent"].number_or(100)},
        .depths = {.abyss_m = 100 * metres_per_elmo,
                   .base = color(water["baseColor"], 0),
                   .absorbed_per_m = color(water["absorb"], 0) / metres_per_elmo,
                   .least = color(water["minColor"], 0)},
        .surface = {.sky = water["surfaceColor"].vector().value_or(vec3(0.75f, 0.8f, 0.85f)),
                    .sky_reflection = water["surfaceAlpha"].number_or(0.55f),
                    .fresnel = {water["fresnelMin"].number_or(0.2f), water["fresnelMax"].number_or(0.8f),
                                water["fresnelPower"].number_or(4)}},
    };
}

} // namespace

Map read_spring_map(MapPackage& package) {
    const LuaValue info = read_descriptor(package);
    const std::string name = package.own().describe(package.file());
    const Smf smf = parse_smf(*package.own().read(package.file()), name);

    Map map{.terrain = convert_heights(smf, info["smf"], name), .detail_scale = detail_scale};
    map.markers = convert_starts(info["teams"], map.terrain.size_m());
    map.light = convert_light(info["lighting"], info["atmosphere"]);
    map.game_look = std::make_shared<content::GameLook>(convert_game_look(info));
    if (info["voidWater"].is_true())
        map.void_below_m = 0;
    else if (std::ranges::min(map.terrain.heights_m.values) < 0 || info["water"]["forceRendering"].is_true())
        map.water = convert_water(info["water"]);
    add_ground(smf, info, package, map);
    add_features(smf, package, map);

    map.info = {
        .format = "smf", .name = info["name"].text(), .version = smf.version, .props = int(smf.features.size())};
    describe_terrain(map, metres_per_elmo);
    return map;
}

} // namespace hg::formats
