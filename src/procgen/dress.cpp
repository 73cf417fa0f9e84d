#include "procgen/dress.h"

#include "procgen/names.h"
#include "procgen/survey.h"
#include "procgen/woods.h"

#include <algorithm>
#include <array>

namespace hg::procgen {
namespace {

using content::Grid, content::Image, content::Layer, content::Map;

struct Cover {
    Ground ground;
    float (*weight)(const Site&);
};

/// From the bottom up, over grass.
constexpr std::array<Cover, 8> covers{{
    {Ground::DryGrass,
     [](const Site& s) {
         return 0.9f * ramp(0.5f, -1.9f, s.moisture - 0.33f * s.fine - 0.9f * s.steepness - 2 * s.alpine - 4 * s.beach);
     }},
    {Ground::ForestFloor, [](const Site& s) { return ramp(0.1f, 0.9f, s.woods); }},
    {Ground::Dirt,
     [](const Site& s) {
         const float worn = 0.6f * ramp(1.2f, 2.8f, s.fine - 0.5f * s.moisture) * (1 - s.woods);
         return std::max(
             {worn, s.track * (0.8f + 0.1f * s.fine), 0.6f * ramp(0.55f, 1, s.steepness - 0.1f * s.moisture)});
     }},
    {Ground::Sand, [](const Site& s) { return s.beach; }},
    {Ground::Gravel,
     [](const Site& s) {
         const float scree =
             ramp(0.75f, 1.25f, s.steepness + 0.5f * s.stream + 0.45f * s.alpine) * ramp(-0.3f, 0.4f, s.hollow);
         return std::max(0.8f * scree, 0.7f * s.beach * ramp(0.15f, 0.5f, s.steepness));
     }},
    {Ground::Rock,
     [](const Site& s) {
         const float reef = ramp(-1, -3, s.altitude_m) * ramp(1.1f, 2, 0.75f * s.fine + 0.6f * s.broad);
         return std::max(reef, ramp(0.8f, 1.2f, s.steepness - 0.2f * s.hollow + 0.4f * s.alpine + 0.3f * s.beach));
     }},
    {Ground::Cliff, [](const Site& s) { return ramp(1.25f, 1.7f, s.steepness); }},
    {Ground::Snow, [](const Site& s) { return s.snow; }},
}};

/// Gullies are dark and lush, crests pale, rock is banded, and sand that the waves reach is wet.
u8vec4 tint_at(const Site& site, bool wet_shore) {
    const float land = (1 - site.beach) * (1 - site.snow);
    vec3 tint = 1.0f +
                land * (vec3(0.055f, 0.02f, 0) * site.broad - vec3(0.13f, 0.08f, 0.1f) * site.hollow -
                        vec3(0.26f, 0.13f, 0.18f) * site.stream) +
                0.025f * site.fine;
    const float strata = std::sin(0.55f * site.altitude_m + 0.8f * site.broad) * std::sin(0.21f * site.altitude_m);
    tint *= 1 + land * ramp(0.8f, 1.2f, site.steepness) * (0.1f * site.fine + 0.14f * strata - 0.08f);
    if (wet_shore) tint *= 1 - 0.25f * ramp(0.7f, 0.2f, site.altitude_m) * ramp(-1.5f, -0.2f, site.altitude_m);
    return {to_byte(tint.r / 2), to_byte(tint.g / 2), to_byte(tint.b / 2), 255};
}

float grit_at(const Site& site) {
    const float tide_line = ramp(0.6f, 0, std::abs(site.altitude_m - 0.9f + 0.15f * site.fine));
    return site.beach * (0.55f * tide_line + 0.3f * ramp(0, 2, site.fine)) + 0.25f * site.stream;
}

Habitat habitat_at(const Site& site, float fertility) {
    const float soil =
        fertility * ramp(1.15f, 0.85f, site.steepness) * ramp(0.5f, 0.1f, site.beach) * (1 - site.alpine);
    const float fringe = ramp(0, 0.15f, site.woods) * ramp(0.8f, 0.3f, site.woods);
    const float thicket = ramp(0.7f, 2, site.fine + site.stream + site.steepness - 0.3f) * (1 - site.clearing);
    const float talus = ramp(0.5f, 0.9f, site.steepness + 0.45f * site.beach);
    const float outcrop = ramp(1.6f, 2.6f, -site.fine) * (1 - site.clearing);
    return {.woods = to_byte(fertility * site.woods),
            .scrub = to_byte(soil * (0.5f * fringe + 0.25f * thicket)),
            .stones = to_byte((0.13f * talus + 0.15f * outcrop) * (1 - site.snow) * ramp(1.4f, 1, site.steepness)),
            .conifers = to_byte(ramp(-0.5f, 1.1f, site.broad + site.steepness + site.altitude_m / 1100 - 0.5f))};
}

/// The map's own layers on which nothing grows.
std::vector<const Layer*> barren_layers(const Map& map) {
    std::vector<const Layer*> barren;
    for (const Layer& layer : map.layers)
        if (!layer.weights.empty() && ground_named(layer.name).value_or(Ground::Grass) > Ground::Dirt)
            barren.push_back(&layer);
    return barren;
}

/// Takes a grid of weights for each cover, and leaves out those that show nowhere.
std::vector<Layer> make_layers(std::vector<Grid<uint8_t>> weights, float detail_scale) {
    std::vector<Ground> grounds{Ground::Grass};
    std::vector<Grid<uint8_t>> kept(1);
    for (size_t i = 0; i < covers.size(); ++i) {
        if (std::ranges::max(weights[i].values) < 32) continue;
        grounds.push_back(covers[i].ground);
        kept.push_back(std::move(weights[i]));
    }
    std::vector<Layer> layers = make_ground_layers(grounds, detail_scale);
    for (size_t i = 0; i < layers.size(); ++i) layers[i].weights = std::move(kept[i]);
    return layers;
}

/// From 0 in the open to 1 in a wood.
Field measure_canopy(const Map& map, ivec2 size) {
    constexpr float crown_m2 = 70, trees_in_a_group = 6;
    std::vector<float> trees_of_kinds(map.prop_kinds.size());
    std::ranges::transform(map.prop_kinds, trees_of_kinds.begin(), [](const content::PropKind& kind) {
        if (!forms_woods(species_named(kind.name))) return 0.0f;
        return is_group(kind.name) ? trees_in_a_group : 1;
    });

    const vec2 texels_per_m(dvec2(size) / map.terrain.size_m());
    const float crown = crown_m2 * map.detail_scale * map.detail_scale * texels_per_m.x * texels_per_m.y;
    Field crowns(size);
    for (const content::Prop& prop : map.props) {
        if (!map.terrain.contains(prop.foot_m())) continue;
        const ivec2 texel = glm::min(ivec2(vec2(prop.foot_m()) * texels_per_m), size - 1);
        crowns.at(texel.x, texel.y) += crown * trees_of_kinds[prop.kind];
    }
    Field canopy = blur(blur(crowns, 1, Edge::Clamp), 1, Edge::Clamp);
    for (float& cover : canopy.values) cover = 1 - std::exp(-2.5f * cover);
    return canopy;
}

/// From 0 to 1 at the foot of a cliff.
Field measure_scree(const Grid<Site>& sites, float detail_scale) {
    const Field heights_m = make_grid(sites.size, [&](int x, int y) { return sites.at(x, y).altitude_m; });
    const Field around_m = blur(blur(heights_m, 2, Edge::Clamp), 2, Edge::Clamp);
    return make_grid(sites.size, [&](int x, int y) {
        const Site& site = sites.at(x, y);
        const float overhead = (around_m.at(x, y) - site.altitude_m) / detail_scale * (1 + 0.3f * site.fine);
        return ramp(0.7f, 3, overhead) * ramp(1.2f, 0.7f, site.steepness) * (1 - site.beach);
    });
}

} // namespace

void dress_heightmap(Map& map, const DressOptions& options) {
    if (!map.water) map.water = suggest_sea(map.terrain);
    const bool needs_layers = map.layers.empty() && !map.ground_picture;
    if (!needs_layers && !map.props.empty()) return;
    const Survey survey(map, options.seed, 2048);
    const ivec2 size = survey.size();
    const std::vector<const Layer*> barren = barren_layers(map);

    std::vector weights(covers.size(), Grid<uint8_t>(size));
    Image tint(size);
    Grid<uint8_t> grit(size);
    Grid<Habitat> habitats(size);
    for_each_texel(size, [&](int x, int y) {
        const Site site = survey.at(x, y);
        for (size_t i = 0; i < covers.size(); ++i) weights[i].at(x, y) = to_byte(covers[i].weight(site));
        tint.at(x, y) = tint_at(site, map.water.has_value());
        grit.at(x, y) = to_byte(grit_at(site));
        float fertility = 1;
        for (const Layer* layer : barren)
            fertility *= ramp(128, 32, sample_spanning(layer->weights, (vec2(x, y) + 0.5f) / vec2(size)));
        habitats.at(x, y) = habitat_at(site, fertility);
    });

    if (needs_layers) {
        map.layers = make_layers(std::move(weights), map.detail_scale);
        if (!map.tint) map.tint = std::make_shared<Image>(std::move(tint));
        if (map.grit.empty()) map.grit = std::move(grit);
    }
    if (map.props.empty()) plant_woods(map, habitats, options.prop_count, options.seed);
}

content::SharedImage make_relief_tint(const Map& map) {
    const Survey survey(map, 1, 384);
    const Grid<Site> sites = make_grid(survey.size(), [&](int x, int y) { return survey.at(x, y); });
    dvec3 moments(1e-6, 0, 0);
    for (const Site& site : sites.values)
        if (!map.water || site.altitude_m > 0) moments += dvec3(1, site.altitude_m, site.altitude_m * site.altitude_m);
    const double mean_m = moments.y / moments.x;
    const double spread_m = std::sqrt(std::max(moments.z / moments.x - mean_m * mean_m, 0.0)) + map.detail_scale;

    const Field canopy = measure_canopy(map, sites.size), scree = measure_scree(sites, map.detail_scale);

    // Low ground is paler and high ground darker, so that levels can be told apart from above.
    return std::make_shared<Image>(make_grid(sites.size, [&](int x, int y) {
        const Site& site = sites.at(x, y);
        const float rank = glm::clamp(float((site.altitude_m - mean_m) / spread_m), -1.0f, 1.4f) * (1 - site.beach) *
                           ramp(1.3f, 0.3f, site.steepness);
        const vec3 tint = vec3(tint_at(site, false)) * (1.0f - rank * vec3(0.17f, 0.2f, 0.22f)) *
                          (1.0f - canopy.at(x, y) * vec3(0.42f, 0.33f, 0.36f)) *
                          (1.0f + scree.at(x, y) * vec3(0.42f, 0.27f, 0.4f));
        return u8vec4(glm::min(tint, 255.0f), 255);
    }));
}

} // namespace hg::procgen
