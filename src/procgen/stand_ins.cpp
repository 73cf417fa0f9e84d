#include "procgen/stand_ins.h"

#include "core/color.h"
#include "procgen/canvas.h"
#include "procgen/decals.h"
#include "procgen/dress.h"
#include "procgen/layer_fit.h"
#include "procgen/names.h"

#include <algorithm>
#include <array>

namespace hg::procgen {
namespace {

using content::Layer, content::LayerBlend, content::Map;

constexpr float rock_slope = 0.45f, cliff_slope = 0.9f;
constexpr uint32_t variants_of_species = 3;

bool is_green(vec3 color) {
    return color.g > 1.05f * color.r && color.g > 1.3f * color.b;
}

Ground choose_ground(std::optional<Ground> named, vec3 color, float slope) {
    const bool steep = slope > cliff_slope;
    if (named == Ground::Grass && color.r > 1.1f * color.g) return Ground::DryGrass;
    if (named == Ground::Rock && steep) return Ground::Cliff;
    if (named == Ground::Lava && color.r < 1.8f * color.g) return Ground::Rock;
    if (named) return *named;
    if (slope > rock_slope) return steep ? Ground::Cliff : Ground::Rock;
    if (is_green(color)) return Ground::Grass;
    if (luminance(color) > 0.45f && color.b > 0.9f * color.r) return Ground::Snow;
    if (color.b > 0.75f * color.r) return Ground::Gravel;
    return luminance(color) > 0.28f ? Ground::Sand : Ground::Dirt;
}

/// Overlays only vary the layers beneath them, which the renderer does for stand-ins anyway.
void drop_missing_overlays(Map& map) {
    for (Layer& layer : map.layers)
        if (layer.missing && (layer.blend == LayerBlend::Alpha || layer.blend == LayerBlend::Detail))
            layer.albedo = nullptr, layer.missing = false;
    std::erase_if(map.layers, [](const Layer& layer) { return !layer.missing && !layer.albedo && !layer.normal; });
}

std::vector<vec3> guess_colors(const Map& map) {
    std::vector<vec3> colors(map.layers.size());
    parallel_for(colors.size(), [&](size_t i) {
        const Layer& layer = map.layers[i];
        if (layer.missing)
            colors[i] = ground_color(ground_named(layer.name).value_or(i == 0 ? Ground::Grass : Ground::Dirt));
        else if (layer.albedo)
            colors[i] = mean_color(*layer.albedo) * layer.tint;
    });
    return colors;
}

/// A colour of that luminance, whose hue is moved by a share towards that of the ground.
vec3 nearer_hue(vec3 color, Ground ground, float share, float level) {
    const vec3 natural = ground_color(ground);
    return level * glm::mix(color / luminance(color), natural / luminance(natural), share);
}

/// Games show dark ground brighter than their previews do, and grass is never pure green. Previews bleach sand, and
/// tinge it and rock with the turf and the water around them. Ochres and reds keep their hue, but for a pink cast.
vec3 in_daylight(vec3 fitted, Ground ground) {
    constexpr float dim = 0.14f, dim_rock = 0.18f, pale_sand = 0.38f;
    fitted.b = glm::mix(fitted.b, std::min(fitted.b, 0.45f * fitted.g), ramp(1.3f, 1.55f, fitted.r / fitted.g));
    const float level = luminance(fitted), tinged = 0.8f * ramp(1.3f, 1.2f, fitted.r / fitted.g);
    const bool is_pale = ground != Ground::Snow && fitted.r > 1.1f * fitted.b && level > pale_sand;
    if (is_pale || (ground == Ground::Sand && level > dim))
        return nearer_hue(fitted, Ground::Sand, tinged, std::min(level, pale_sand));
    if (ground == Ground::Rock || ground == Ground::Cliff)
        return nearer_hue(fitted, Ground::Gravel, 0.7f * tinged,
                          level * std::pow(std::max(dim_rock / level, 1.0f), 0.7f));
    const float murky = ground == Ground::Grass && is_green(fitted) ? ramp(0.13f, 0.1f, level) : 0;
    const vec3 muted = nearer_hue(fitted, Ground::Grass, 0.45f * murky, level);
    return glm::max(muted, muted.g * vec3(0.68f, 0, 0.22f)) * std::pow(std::max(dim / level, 1.0f), 0.7f);
}

/// Returns the map-wide colour of the ground.
content::Grid<vec3> replace_missing_ground(Map& map) {
    const LayerMixture mixture(map);
    std::vector<vec3> colors = mixture.fit(guess_colors(map));
    std::vector<Ground> grounds;
    for (size_t i = 0; i < map.layers.size(); ++i) {
        if (!map.layers[i].missing) continue;
        grounds.push_back(choose_ground(ground_named(map.layers[i].name), colors[i], mixture.slope(i)));
        colors[i] = map.preview && !map.preview->empty() ? in_daylight(colors[i], grounds.back())
                                                         : ground_color(grounds.back());
    }
    for (const Ground ground : grounds_for_decals(map)) grounds.push_back(ground);
    std::vector<Layer> painted = make_ground_layers(grounds, map.detail_scale);

    size_t used = 0;
    for (size_t i = 0; i < map.layers.size(); ++i) {
        Layer& layer = map.layers[i];
        if (!layer.missing) continue;
        Layer& stand_in = painted[used];
        stand_in.name = std::move(layer.name);
        stand_in.weights = std::move(layer.weights);
        stand_in.tint = colors[i] / ground_color(grounds[used++]);
        layer = std::move(stand_in);
    }
    content::Grid<vec3> ground_colors = mixture.mix(colors);
    replace_missing_decals(map, std::span(painted).subspan(used), ground_colors);
    return ground_colors;
}

/// The mean colour of the ground beneath the props of each species.
std::array<vec3, species_count> colors_beneath(const Map& map, std::span<const Species> species_of_kinds,
                                               const content::Grid<vec3>& ground_colors) {
    std::array<glm::dvec4, species_count> sums;
    sums.fill({0.2, 0.2, 0.2, 1});
    const vec2 points_per_m(dvec2(ground_colors.size) / map.terrain.size_m());
    for (const content::Prop& prop : map.props) {
        const vec2 point = vec2(prop.foot_m()) * points_per_m;
        const ivec2 within(glm::clamp(point, vec2(0), vec2(ground_colors.size)));
        sums[size_t(species_of_kinds[prop.kind])] += vec4(ground_colors.clamped(within.x, within.y), 1);
    }
    std::array<vec3, species_count> means;
    std::ranges::transform(sums, means.begin(), [](const glm::dvec4& sum) { return vec3(sum / sum.w); });
    return means;
}

vec3 prop_color(Species species, std::string_view path, vec3 ground) {
    constexpr Keywords<uint32_t> leaf_themes[] = {
        {"winter|snow|tundra", 0x7E9088}, {"autumn|fall_", 0xA0702C}, {"lava|geothermal", 0x5E5232},
        {"desert|redrock", 0x737840},     {"swamp", 0x4C6236},        {"tropical|jungle", 0x466834},
    };
    const vec3 natural = natural_color(species);
    if (species == Species::Rocks || species == Species::Boulder || species == Species::Vent) {
        const vec3 bedrock = is_green(ground) ? vec3(luminance(ground)) : ground;
        return mentions(path, "lava") ? 0.3f * natural : glm::mix(natural, bedrock * 0.85f, 0.7f);
    }
    if (!has_leaves(species)) return natural;
    const std::optional theme = look_up(path, leaf_themes);
    const vec3 leaves = theme ? glm::mix(natural, hex_color(*theme), 0.7f) : natural;
    // Authors pair strong light with dark ground, on which leaves of natural brightness would glare.
    const float contrast = luminance(leaves) / luminance(ground);
    return glm::mix(leaves, ground * contrast, 0.25f) / glm::clamp(1.8f * contrast, 1.0f, 1.6f);
}

float size_named(std::string_view name) {
    constexpr Keywords<float> sizes[] = {{"_s1", 0.9f}, {"_s2", 0.78f}, {"_s3|_s4|_s5|small", 0.65f}};
    return look_up(name, sizes).value_or(1) * (mentions(name, "big|large") ? 1.2f : 1);
}

void replace_missing_props(Map& map, const content::Grid<vec3>& ground_colors) {
    if (std::ranges::all_of(map.prop_kinds, [](const content::PropKind& kind) { return bool(kind.model); })) return;
    std::vector<Species> species_of_kinds(map.prop_kinds.size());
    std::ranges::transform(map.prop_kinds, species_of_kinds.begin(), species_named, &content::PropKind::name);
    const std::array beneath = colors_beneath(map, species_of_kinds, ground_colors);

    std::vector<PropRecipe> recipes;
    std::vector<std::pair<content::PropKind*, size_t>> wishes;
    for (content::PropKind& kind : map.prop_kinds) {
        if (kind.model) continue;
        const Species species = species_named(kind.name);
        const PropRecipe recipe{species, uint32_t(wishes.size()) % variants_of_species, is_group(kind.name),
                                prop_color(species, kind.name, beneath[size_t(species)])};
        wishes.emplace_back(&kind, std::ranges::find(recipes, recipe) - recipes.begin());
        if (wishes.back().second == recipes.size()) recipes.push_back(recipe);
    }
    const std::vector<content::SharedModel> models = make_props(recipes);
    for (const auto& [kind, recipe] : wishes) {
        kind->model = models[recipe];
        kind->scale = map.detail_scale * size_named(file_name(kind->name));
    }
}

} // namespace

void add_stand_ins(Map& map) {
    drop_missing_overlays(map);
    const bool is_all_missing = !map.layers.empty() && std::ranges::all_of(map.layers, &Layer::missing);
    if (is_all_missing && !map.tint && !map.ground_picture) map.tint = make_relief_tint(map);
    const content::Grid<vec3> ground_colors = replace_missing_ground(map);
    replace_missing_props(map, ground_colors);
    const auto has_albedo = [](const Layer& layer) { return layer.albedo != nullptr; };
    if (map.ground_picture && map.layers.size() < content::max_layers && std::ranges::none_of(map.layers, has_albedo))
        map.layers.insert(map.layers.begin(), make_detail_layer(map.detail_scale));
}

} // namespace hg::procgen
