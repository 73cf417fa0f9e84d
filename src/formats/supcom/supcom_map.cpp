// Turns a .scmap's record into a map in metres and linear light.
#include "formats/supcom/supcom_map.h"

#include "content/game_look.h"
#include "core/color.h"
#include "core/error.h"
#include "core/jobs.h"
#include "core/text.h"
#include "formats/game_pictures.h"
#include "formats/images/images.h"
#include "formats/supcom/scenario.h"
#include "formats/supcom/scmap.h"

#include <algorithm>
#include <cctype>

namespace hg::formats {
namespace {

using content::Image, content::Layer, content::Map, content::SharedImage;

constexpr float cell_m = 20;
constexpr float ticks_per_second = 10;

/// A tank is about one cell long, where a real one has five metres.
constexpr float detail_scale = cell_m / 5;

/// Also false for NaN. Editors leave such values in records that the game then fails to draw.
template <typename... Vectors> bool are_sane(const Vectors&... vectors) {
    return ((glm::length(vectors) < 1e6f) && ...);
}

vec2 ground_m(vec3 cells) {
    return vec2(cells.x, cells.z) * cell_m;
}

/// What a terrain shader makes of the strata.
struct Shader {
    size_t masked_strata = 7;
    bool has_upper = false;
    bool half_range = true;
    bool has_lava = false;
    bool is_original = false;
};

Shader shader_of(const Scmap& file) {
    const std::string name = lower_case(file.shader);
    const bool is_original = name == "tterrain" || name == "tterrainglow";
    if (is_original || file.version == 53)
        return {.masked_strata = 4, .has_upper = true, .has_lava = name == "tterrainglow", .is_original = true};
    if (name.starts_with("tterrainxp")) return {.masked_strata = 8, .has_upper = true};

    // In the numbered family, the last stratum and the upper slot hold data, and the middle digit gives the range.
    const bool is_numbered = name.starts_with("terrain") && name.size() >= 10 && std::isdigit(uint8_t(name[7]));
    return {.half_range = !is_numbered || name[8] != '0'};
}

Layer convert_stratum(const Scmap::Stratum& stratum, MapPackage& package) {
    const auto repeat_m = [](float cells) { return vec2(are_sane(cells) && cells > 0 ? cells * cell_m : cell_m); };
    Layer layer{.name = stratum.albedo,
                .albedo = package.picture(stratum.albedo),
                .normal = with_green_north(package.picture(stratum.normal)),
                .albedo_repeat_m = repeat_m(stratum.albedo_repeat),
                .normal_repeat_m = repeat_m(stratum.normal_repeat)};
    layer.missing = !layer.albedo && !stratum.albedo.empty();
    return layer;
}

/// Drops the albedo if its mask never lets it show, and says whether anything is left.
bool trim_to_mask(Layer& layer, bool half_range) {
    const uint8_t strongest = layer.weights.empty() ? 255 : std::ranges::max(layer.weights.values);
    if (strongest <= (half_range ? 128 : 0)) {
        layer.albedo = nullptr;
        layer.missing = false;
    }
    return strongest > 0 && (layer.albedo || layer.normal || layer.missing);
}

void convert_layers(const Scmap& file, MapPackage& package, Map& map) {
    const Shader shader = shader_of(file);
    std::vector<Image> masks(package.facts_only() ? 0 : divide_up(shader.masked_strata, size_t(4)));
    parallel_for(masks.size(), [&](size_t i) {
        masks[i] =
            package.assets().decode(file.masks_dds[i], package.own().describe(package.file()) + ": a layer mask");
    });

    std::vector<Layer> layers(1 + shader.masked_strata + (shader.has_upper ? 1 : 0));
    parallel_for(layers.size(), [&](size_t i) {
        const bool is_upper = i > shader.masked_strata;
        const Scmap::Stratum& stratum = is_upper ? file.strata.back() : file.strata[i];
        layers[i] = convert_stratum(stratum, package);
        if (is_upper) layers[i].blend = content::LayerBlend::Alpha;
        if (!is_upper && i > 0 && !masks.empty()) layers[i].weights = channel_of(masks[(i - 1) / 4], int(i - 1) % 4);
    });
    if (shader.has_lava) layers[2].glow = 1;
    layers[0].missing = !layers[0].albedo;

    map.half_range_weights = shader.half_range;
    for (Layer& layer : layers) {
        if (!package.facts_only() && trim_to_mask(layer, shader.half_range)) map.layers.push_back(std::move(layer));
    }
}

content::DecalKind convert_decal_kind(const Scmap::Decal& decal, MapPackage& package) {
    using enum Scmap::DecalType;
    const SharedImage picture = package.picture(decal.textures[0]);
    content::DecalKind kind{.name = decal.textures[0],
                            .glow = decal.type == Glow ? 0.25f : 0.0f,
                            .missing = !picture,
                            .changes_normal = decal.type == Normal || decal.type == AlphaNormal};
    const auto cut_out = [](u8vec4 texel) { return u8vec4(texel.r, texel.g, texel.b, texel.a >= 230 ? 255 : 0); };
    // The game keeps opacity in red, and the slopes along u and v in alpha and green.
    if (kind.changes_normal)
        kind.normal = with_texels(picture, [](u8vec4 texel) { return normal_texel(texel.a, texel.g, texel.r); });
    else
        kind.albedo = decal.type == GlowMask ? with_texels(picture, cut_out) : picture;
    return kind;
}

void convert_decals(const Scmap& file, MapPackage& package, Map& map) {
    std::map<std::pair<Scmap::DecalType, std::string>, uint32_t> kinds;
    std::vector<const Scmap::Decal*> examples;
    for (const Scmap::Decal& decal : file.decals) {
        if (!is_shown(decal)) continue;
        const auto [kind, is_new] = kinds.try_emplace({decal.type, lower_case(decal.textures[0])}, kinds.size());
        if (is_new) examples.push_back(&decal);

        const vec2 along(std::cos(decal.rotation.y), std::sin(decal.rotation.y));
        map.decals.push_back({.kind = kind->second,
                              .corner_m = ground_m(decal.corner),
                              .u_axis_m = along * decal.size.x * cell_m,
                              .v_axis_m = vec2(-along.y, along.x) * decal.size.z * cell_m});
    }
    map.decal_kinds.resize(examples.size());
    parallel_for(examples.size(), [&](size_t i) { map.decal_kinds[i] = convert_decal_kind(*examples[i], package); });
}

void convert_props(const Scmap& file, MapPackage& package, Map& map) {
    std::map<std::string, uint32_t> kinds;
    for (const Scmap::Prop& prop : file.props) {
        if (!is_shown(prop)) continue;
        const auto [kind, is_new] = kinds.try_emplace(lower_case(prop.blueprint), kinds.size());
        if (is_new) map.prop_kinds.push_back({.name = prop.blueprint});
        map.props.push_back({.kind = kind->second,
                             .position_m = prop.position * cell_m,
                             .rotation = glm::normalize(glm::quat_cast(prop.axes)),
                             .scale = prop.scale.x > 0 ? prop.scale.x : 1});
    }
    parallel_for(map.prop_kinds.size(),
                 [&](size_t i) { map.prop_kinds[i].model = package.model(map.prop_kinds[i].name); });
}

/// The preview is a courtesy of the editor, and some generators leave it out.
SharedImage decode_preview(const Scmap& file, Assets& assets) {
    try {
        return with_texels(std::make_shared<Image>(assets.decode(file.preview_dds, "preview")),
                           [](u8vec4 texel) { return u8vec4(texel.r, texel.g, texel.b, 255); });
    } catch (const Error&) {
        return nullptr;
    }
}

/// The colour comes from a ramp that only the game has, but the preview shows it wherever the water is deep.
std::optional<vec3> color_in_preview(const Map& map, float below_m) {
    if (!map.preview) return std::nullopt;
    const ivec2 size = map.preview->size;
    const ivec2 rim = size / 16; // Often darkened.
    dvec3 sum(0);
    int count = 0;
    for (int y = rim.y; y < size.y - rim.y; ++y) {
        for (int x = rim.x; x < size.x - rim.x; ++x) {
            const ivec2 cell = ivec2(x, y) * map.terrain.cells() / size;
            if (map.terrain.heights_m.at(cell.x, cell.y) > below_m) continue;
            sum += vec3(map.preview->at(x, y)) / 255.0f;
            ++count;
        }
    }
    if (count <= size.x * size.y / 200) return std::nullopt;
    return linear_from_srgb(vec3(sum / double(count)));
}

std::optional<vec3> deep_color(const Scmap& file, MapPackage& package, const Map& map) {
    const Scmap::WaterShading& water = file.water;
    const SharedImage ramp = package.picture(file.water_ramp);
    if (!ramp || !are_sane(water.color, water.color_share))
        return color_in_preview(map, glm::mix(water.surface, water.abyss, 0.6f) * cell_m);
    const vec3 bottom = vec3(ramp->at(ramp->size.x - 1, 0)) / 255.0f;
    return linear_from_srgb(glm::clamp(glm::mix(bottom, water.color, water.color_share.y), 0.0f, 1.0f));
}

content::Water convert_water(const Scmap& file, MapPackage& package, const Map& map) {
    content::Water water{.level_m = file.water.surface * cell_m, .color = deep_color(file, package, map)};
    if (const float depth = file.water.surface - file.water.abyss; are_sane(depth) && depth > 0)
        water.deep_m = depth * cell_m;

    // The game moves the point that it samples, so the picture slides the other way.
    for (const Scmap::Ripples& ripples : file.ripples) {
        const float repeat = 1 / ripples.repeats_per_cell;
        if (!are_sane(repeat, ripples.cells_per_tick) || repeat <= 0 || ripples.normal.empty()) continue;
        water.ripples.push_back({.normal = with_green_north(package.picture(ripples.normal)),
                                 .repeat_m = repeat * cell_m,
                                 .velocity_mps = -ripples.cells_per_tick * cell_m * ticks_per_second});
    }
    for (const Scmap::WaveGenerator& wave : file.wave_generators) {
        if (!are_sane(wave.position, wave.cells_per_tick, wave.lifetime_ticks, wave.period_s, wave.size)) continue;
        water.wave_generators.push_back(
            {.position_m = ground_m(wave.position),
             .velocity_mps = ground_m(wave.cells_per_tick) * ticks_per_second,
             .lifetime_s = (wave.lifetime_ticks.x + wave.lifetime_ticks.y) / 2 / ticks_per_second,
             .period_s = (wave.period_s.x + wave.period_s.y) / 2,
             .size_m = wave.size * cell_m});
    }
    return water;
}

/// The game's factor is multiplier · k + fill · (1 − k), where k = sun · cosine · shadow + ambient.
content::MapLight convert_light(const Scmap::Lighting& lighting) {
    const vec3 gain = lighting.multiplier - lighting.shadow_fill;
    content::MapLight light =
        light_from_gamma(lighting.toward_sun, lighting.shadow_fill + gain * lighting.ambient, gain * lighting.sun);
    if (are_sane(lighting.fog)) light.fog = linear_from_srgb(glm::clamp(lighting.fog, 0.0f, 1.0f));
    return light;
}

/// The game's ramps are nearly clear at the shore and opaque in the abyss.
SharedImage stand_in_ramp(std::optional<vec3> deep) {
    const vec3 linear = deep.value_or(hex_color(0x0F3F5C));
    auto ramp = std::make_shared<Image>(ivec2(64, 1));
    for (int x = 0; x < ramp->size.x; ++x) {
        ramp->at(x, 0) = {srgb8_from_linear(linear.r), srgb8_from_linear(linear.g), srgb8_from_linear(linear.b),
                          unorm8(1 - std::exp(-float(x) / 12))};
    }
    return ramp;
}

content::GameLook convert_game_look(const Scmap& file, MapPackage& package, const Map& map) {
    using content::GameLook;
    const Scmap::Lighting& lighting = file.lighting;
    const GameLook::Light light{lighting.sun, lighting.ambient, lighting.shadow_fill, lighting.multiplier};
    GameLook look{shader_of(file).is_original ? GameLook::Shader::SupCom : GameLook::Shader::SupComXp, light, light,
                  lighting.specular};
    if (!map.water) return look;

    const Scmap::WaterShading& water = file.water;
    const SharedImage ramp = package.picture(file.water_ramp);
    look.depths = {.ramp = ramp ? ramp : stand_in_ramp(map.water->color),
                   .abyss_m = map.water->deep_m.value_or(cell_m)};
    look.surface = {.color = water.color,
                    .color_share = water.color_share,
                    .sky_reflection = water.sky_reflection,
                    .fresnel = {water.fresnel_bias, 1 - water.fresnel_bias, water.fresnel_power},
                    .toward_sun = -water.from_sun / std::max(glm::length(water.from_sun), 1.0f),
                    .sun = water.sun,
                    .shininess = water.sun_shininess};
    return look;
}

} // namespace

Map read_supcom_map(MapPackage& package) {
    Scenario scenario = read_scenario(package, cell_m);
    const Scmap file = parse_scmap(*package.own().read(package.file()), package.own().describe(package.file()));

    Map map{.terrain = {content::Grid<float>(file.heights.size), cell_m}, .detail_scale = detail_scale};
    std::ranges::transform(file.heights.values, map.terrain.heights_m.values.begin(),
                           [step_m = file.height_scale * cell_m](uint16_t sample) { return sample * step_m; });
    if (!package.facts_only()) map.preview = decode_preview(file, package.assets());
    convert_layers(file, package, map);
    convert_decals(file, package, map);
    convert_props(file, package, map);
    if (file.has_water && are_sane(file.water.surface)) map.water = convert_water(file, package, map);
    map.light = convert_light(file.lighting);
    map.game_look = std::make_shared<content::GameLook>(convert_game_look(file, package, map));
    map.markers = std::move(scenario.markers);

    const auto is_used = [](const Scmap::Stratum& stratum) { return !stratum.albedo.empty(); };
    map.info = {.format = "scmap",
                .name = std::move(scenario.name),
                .version = file.version,
                .layers = int(std::ranges::count_if(file.strata, is_used)),
                .decals = int(file.decals.size()),
                .props = int(file.props.size())};
    describe_terrain(map, cell_m);
    return map;
}

bool is_shown(const Scmap::Decal& decal) {
    using enum Scmap::DecalType;
    constexpr std::array ground_types{Albedo, Normal, Glow, AlphaNormal, GlowMask};
    return std::ranges::count(ground_types, decal.type) > 0 && !decal.textures.empty() && !decal.textures[0].empty() &&
           are_sane(decal.size, decal.corner, decal.rotation.y) && decal.size.x * decal.size.z != 0;
}

bool is_shown(const Scmap::Prop& prop) {
    return are_sane(prop.position, prop.scale, prop.axes[0], prop.axes[1], prop.axes[2]);
}

size_t masked_strata(const Scmap& file) {
    return shader_of(file).masked_strata;
}

} // namespace hg::formats
