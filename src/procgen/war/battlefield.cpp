#include "procgen/war/battlefield.h"

#include "core/color.h"
#include "procgen/ground.h"
#include "procgen/props.h"
#include "procgen/survey.h"
#include "procgen/war/strewing.h"
#include "procgen/war/theatre.h"
#include "procgen/woods.h"

#include <algorithm>
#include <array>

namespace hg::procgen {
namespace {

using content::Grid, content::Map, theatre::Chart, theatre::Soil;

struct Cover {
    Ground ground;
    uint32_t color; ///< The mean, as 0xRRGGBB.
    float (*weight)(const Site&, const Soil&);
};

float woods_at(const Site& site, const Soil& place) {
    return site.woods * ramp(6, 30, place.wild_m) * ramp(330, 190, site.altitude_m) *
           ramp(0.5f, 0.1f, place.embattled()) * ramp(120, 260, place.front_m);
}

/// From the bottom up.
constexpr std::array<Cover, 10> covers{{
    {Ground::DryGrass, 0x796E52, [](const Site&, const Soil&) { return 1.0f; }},
    {Ground::Grass, 0x586140,
     [](const Site& s, const Soil& p) {
         return 0.9f * ramp(0.55f, 0.25f, s.steepness) *
                ramp(-0.2f, 1.9f,
                     0.25f * s.moisture + 0.15f * s.broad +
                         ramp(-20, 60, p.wild_m) * (1.6f * ramp(200, 700, p.front_m) - 0.8f) + 1.4f * p.lush +
                         1.3f * (0.5f - p.fold) + 0.9f * (0.5f - p.bare) - 0.9f * p.embattled() + s.altitude_m / 200);
     }},
    {Ground::ForestFloor, 0x4A4E30, [](const Site& s, const Soil& p) { return ramp(0.1f, 0.9f, woods_at(s, p)); }},
    {Ground::Dirt, 0x74664C,
     [](const Site& s, const Soil& p) {
         const float trodden = 0.5f * ramp(10, -25, p.wild_m) * ramp(-20, 40, p.holding_m) + 0.55f * p.embattled() +
                               0.8f * p.burnt - 0.4f * p.lush + 1.1f * (p.bare - 0.5f);
         return std::max(0.9f * ramp(0.4f, 1.6f, trodden + 0.12f * s.fine), 0.75f * ramp(0.14f, 0.4f, s.steepness));
     }},
    {Ground::CrackedMud, 0x867C64,
     [](const Site& s, const Soil& p) {
         const float pan = ramp(0, -130, p.basin_m) * (1 - p.embattled()) * ramp(0.4f, 0.2f, p.fold);
         return 0.85f * std::max(pan, ramp(0.85f, 1, p.wadi() + 0.05f * s.fine)) * ramp(0.3f, 0.1f, s.steepness);
     }},
    {Ground::Gravel, 0x5A554A, [](const Site&, const Soil& p) { return 0.62f * p.burnt; }},
    {Ground::Sand, 0x988A6C, [](const Site& s, const Soil&) { return s.beach; }},
    {Ground::Gravel, 0x686056,
     [](const Site& s, const Soil&) {
         return 0.8f *
                std::max(ramp(0.45f, 0.9f, s.steepness) * ramp(-0.4f, 0.3f, s.hollow), ramp(-1.3f, -2.5f, s.fine));
     }},
    {Ground::Rock, 0x5E5246,
     [](const Site& s, const Soil&) {
         const float reef = ramp(-1, -3, s.altitude_m) * ramp(0.9f, 1.9f, 0.75f * s.fine + 0.6f * s.broad);
         return std::max(reef, ramp(0.6f, 1, s.steepness - 0.2f * s.hollow + s.altitude_m / 600));
     }},
    // So warm that the renderer takes it for desert rock, on which no scrub grows.
    {Ground::Cliff, 0x604832,
     [](const Site& s, const Soil& p) {
         return ramp(0.8f, 1.15f, s.steepness + 0.4f * ramp(600, 300, p.front_m) * ramp(0, 10, p.wild_m));
     }},
}};

/// Gullies are dark and crests pale, cliffs are banded, the front is burnt, and weed darkens the sea bed.
u8vec4 tint_at(const Site& site, const Soil& place) {
    vec3 tint = 1.0f +
                (1 - site.beach) * (vec3(0.05f, 0.025f, 0) * site.broad - vec3(0.13f, 0.1f, 0.09f) * site.hollow) +
                0.045f * site.fine;
    const float strata = std::sin(0.6f * site.altitude_m + 0.8f * site.broad) * std::sin(0.23f * site.altitude_m);
    tint *= 1.0f + ramp(0.7f, 1.1f, site.steepness) * vec3(0.26f, 0.3f, 0.32f) * strata;
    const float open = (1 - site.beach) * ramp(120, 20, place.wild_m) * ramp(0, 130, place.holding_m);
    tint *= 1.0f + vec3(0.42f, 0.36f, 0.3f) * open * (place.fold - 0.6f);
    // The low sun would turn ochre into the Spikes' own red. Close views of the coast need paler ash than the map does.
    tint *= glm::mix(vec3(0.95f, 1, 1.16f), vec3(0.82f, 1, 1.25f), ramp(0.7f, 1.1f, site.steepness));
    const float charred = 0.5f + 1.7f * ramp(150, 330, glm::distance(place.plan, theatre::coast().centre));
    tint *= 1.0f - vec3(0.26f, 0.25f, 0.2f) * charred * place.burnt * (1 - site.beach);
    tint *= 1.0f - vec3(0.17f, 0.13f, 0.05f) * ramp(50, 170, site.altitude_m);
    tint *= 1 - 0.3f * ramp(0.8f, 0.2f, site.altitude_m);
    tint *= 1.0f - vec3(0.15f, 0.36f, 0.34f) * ramp(-0.3f, -2.5f, site.altitude_m + 0.5f * site.fine);
    return {to_byte(tint.r / 2), to_byte(tint.g / 2), to_byte(tint.b / 2), 255};
}

Habitat habitat_at(const Site& site, const Soil& place) {
    const float wild = ramp(0, 12, place.wild_m),
                soil = wild * ramp(1, 0.7f, site.steepness) * ramp(0.7f, 0.2f, site.beach);
    const float talus = ramp(0.12f, 0.4f, site.steepness + 0.2f * site.beach) * ramp(1.1f, 0.7f, site.steepness) *
                        ramp(110, 60, site.altitude_m);
    return {.woods = to_byte(0.62f * woods_at(site, place)),
            .scrub = to_byte(soil * (0.02f + 0.3f * ramp(0.2f, 1.8f, site.fine + site.stream)) *
                             ramp(220, 120, site.altitude_m) * ramp(0.6f, 0.1f, place.embattled())),
            .stones = to_byte(wild * (0.4f * talus + 0.2f) * ramp(0.5f, 1.6f, -site.fine)),
            .conifers = to_byte(ramp(-1.9f, 0.2f, site.broad + site.altitude_m / 80))};
}

void dress(Map& map, const Noise& noise, const Chart& chart, uint32_t seed) {
    const Survey survey(map, seed, 2048);
    const ivec2 size = survey.size();
    std::array<Ground, covers.size()> grounds{};
    std::ranges::transform(covers, grounds.begin(), &Cover::ground);
    map.layers = make_ground_layers(grounds, 1);
    for (size_t i = 0; i < covers.size(); ++i) {
        map.layers[i].tint = hex_color(covers[i].color) / ground_color(grounds[i]);
        if (i > 0) map.layers[i].weights = Grid<uint8_t>(size);
    }
    content::Image tint(size);
    Grid<Habitat> habitats(size);
    for_each_texel(size, [&](int x, int y) {
        const Site site = survey.at(x, y);
        const Soil place = soil_at(noise, chart.at((vec2(x, y) + 0.5f) / vec2(size) * 2.0f - 1.0f));
        for (size_t i = 1; i < covers.size(); ++i)
            map.layers[i].weights.at(x, y) = to_byte(covers[i].weight(site, place));
        tint.at(x, y) = tint_at(site, place);
        habitats.at(x, y) = habitat_at(site, place);
    });
    map.tint = std::make_shared<content::Image>(std::move(tint));
    plant_woods(map, habitats, std::nullopt, seed);
    for (content::PropKind& kind : map.prop_kinds)
        if (kind.model->materials[0].foliage) kind.model = tinted(*kind.model, {0.9f, 0.68f, 0.7f});
}

} // namespace

Map make_battlefield(uint32_t seed) {
    const Noise noise(seed);
    const Chart chart;
    Map map{.terrain = theatre::make_relief(noise, chart),
            .water = content::Water{.color = vec3(0.013f, 0.034f, 0.052f), .deep_m = 12}};
    const std::vector<Crater> craters = scar_battlefield(map, seed);
    dress(map, noise, chart, seed);
    strew_battlefield(map, noise, chart, craters, seed);
    for (size_t team = 0; team < faction_count; ++team) {
        const theatre::Route& route = theatre::sectors()[2].routes[team];
        map.markers.push_back({content::MarkerKind::Start, team == 0 ? "East" : "West",
                               theatre::on_map(route.point(route.length_m(), 0))});
    }
    return map;
}

} // namespace hg::procgen
