#include "procgen/war/battlefield.h"

#include "core/color.h"
#include "procgen/erosion.h"
#include "procgen/ground.h"
#include "procgen/props.h"
#include "procgen/sculpt.h"
#include "procgen/survey.h"
#include "procgen/war/theatre.h"
#include "procgen/woods.h"

#include <algorithm>
#include <array>

namespace hg::procgen {
namespace {

using content::Grid, content::Heightfield, content::Map;

constexpr float plain_m = 5;

/// A point of the square from −1 to 1, and what the plan says of it.
struct Place {
    vec2 point;
    vec2 plan;
    float wild_m;
    float front_m;
    float holding_m;
    float basin_m;

    /// 1 where the front passes, and 0 well behind it.
    float embattled() const { return ramp(340, 80, front_m) * ramp(130, 40, wild_m); }
};

/// The plan's distances, worked out once.
class Chart {
public:
    Place at(vec2 point) const {
        const vec2 texel = (point + 1.0f) * (cells / 2.0f);
        const ivec2 low = glm::clamp(ivec2(texel), 0, cells - 1);
        const vec2 share = texel - vec2(low);
        const auto row = [&](int y) { return glm::mix(distances_.at(low.x, y), distances_.at(low.x + 1, y), share.x); };
        const vec4 from = glm::mix(row(low.y), row(low.y + 1), share.y);
        return {point, theatre::on_plan((point + 1.0f) * theatre::half_side_m), from.x, from.y, from.z, from.w};
    }

private:
    static constexpr int cells = 320;

    content::Grid<vec4> distances_ = make_grid(ivec2(cells + 1), [](int x, int y) {
        const auto from = theatre::distances_at(theatre::on_plan(vec2(x, y) * (2 * theatre::half_side_m / cells)));
        return vec4(from.open_m, from.front_m, from.holding_m, from.basin_m);
    });
};

/// Roughly the distance inland from the coast; negative at sea.
float inland_m(const Noise& noise, const Place& place) {
    const vec2 squared = glm::pow(glm::abs((place.plan + vec2(0, 330)) / vec2(2400, 1950)), vec2(2.6f));
    const float island_m = 2000 * (1 - std::pow(squared.x + squared.y, 1 / 2.6f));
    const float ragged_m =
        (90 * noise.smooth(place.point, 4.3f) + 75 * noise.rough(place.point, 9.1f)) * ramp(20, 420, place.wild_m);
    const float coves_m = 11 * noise.rough(place.point, 33);
    const float border_m = theatre::half_side_m * (0.88f - std::max(std::abs(place.point.x), std::abs(place.point.y)));
    const float land_m = std::min({island_m, theatre::from_bay_m(place.plan), border_m - 120}) + ragged_m + coves_m;
    return std::max(std::min(land_m, border_m + 100), 46 + 0.5f * coves_m - place.wild_m);
}

/// 1 in the bed of a dry river. They wind from the mountains to the sea, across the armies' ways.
float wadi_at(const Place& place) {
    const float wind_m = 70 * std::sin(place.plan.y / 170) + 28 * std::sin(place.plan.y / 61 + 1);
    const auto from = [&](float x_m, float lean) {
        return std::abs(place.plan.x - x_m - lean * place.plan.y - wind_m);
    };
    return ramp(75, 12, std::min({from(560, 0.22f), from(-520, -0.3f), from(1020, -0.1f)}));
}

float lowland_m(const Noise& noise, const Place& place) {
    const vec2 point = place.point;
    const float from_sea_m = inland_m(noise, place);
    if (from_sea_m < 0) return -40 * (1 - std::exp(from_sea_m / 380)) - 8 * ramp(-60, -260, from_sea_m);
    const float rolling_m =
        (1 - wadi_at(place)) *
        (8 + 4.2f * noise.smooth(point, 17) * ramp(120, 450, glm::distance(place.plan, theatre::sectors()[0].centre)) +
         0.5f * noise.smooth(point, 61));
    const float level = ramp(0, 250, place.holding_m);
    return plain_m * (1 - std::exp(-from_sea_m / 32)) +
           ramp(30, 220, from_sea_m) * glm::mix(5.0f, std::max(rolling_m, 0.0f), level);
}

float uplift_m(const Noise& noise, const Place& place) {
    const vec2 point = place.point;
    const float range = ramp(-1000, -1700, place.plan.y) * ramp(2100, 700, std::abs(place.plan.x));
    return ramp(35, 330, place.wild_m - 170 * ramp(-1, 1.5f, noise.smooth(point, 8.9f))) *
           ramp(20, 260, inland_m(noise, place)) * (1.6f + 9 * range) *
           std::max(1 + 0.3f * noise.rough(point, 7.7f), 0.2f);
}

/// Tables of rock in three steps, with gullies in their sides, over a skirt of scree.
float mesa_m(const Noise& noise, const Place& place) {
    const vec2 point = place.point;
    if (place.wild_m < 8 || place.wild_m > 520) return 0;
    const float from_sea_m = inland_m(noise, place);
    const float inside_m = std::min(place.wild_m, from_sea_m + 6) - 8 - 30 * ramp(-1.6f, 1.6f, noise.rough(point, 21)) -
                           110 * ramp(-0.1f, 1.1f, noise.smooth(point, 17.3f)) - 120 * wadi_at(place);
    if (inside_m < 0) return 0;
    const float edge_m = inside_m - 13 * noise.ridged(point, 67) * ramp(0, 18, inside_m);
    const float steps = 0.26f * ramp(-6, 24, edge_m) * ramp(0, 10, inside_m) + 0.3f * ramp(15, 24, edge_m) +
                        0.26f * ramp(33, 42, edge_m) + 0.18f * ramp(54, 62, edge_m);
    return std::max(46 + 13 * noise.smooth(point, 12.1f), 15.0f) * steps * ramp(520, 200, place.wild_m) *
           (0.4f + 0.6f * ramp(50, 200, from_sea_m));
}

Heightfield make_heights(const Noise& noise, const Chart& chart) {
    constexpr int cells = 320;
    Heightfield land{sculpt(cells, [&](vec2 point) { return lowland_m(noise, chart.at(point)); }),
                     2 * theatre::half_side_m / cells};
    const Field plain = land.heights_m,
                uplift = sculpt(cells, [&](vec2 point) { return uplift_m(noise, chart.at(point)); });
    for (size_t i = 0; i < plain.values.size(); ++i) land.heights_m.values[i] += 4 * uplift.values[i];
    erode(land.heights_m, {.steps = 30, .incision = 0.3f, .creep = 0.25f, .base_level = 11, .uplift = uplift});
    for (size_t i = 0; i < plain.values.size(); ++i)
        if (uplift.values[i] == 0) land.heights_m.values[i] = plain.values[i];

    land = refine(land, 2, [&](vec2 point, float rugged) {
        return rugged * (4 * noise.rough(point, 53) + 22 * noise.ridged(point, 23) - 11);
    });
    erode(land.heights_m, {.steps = 2, .incision = 0.06f, .creep = 0.05f, .base_level = 14});
    return refine(land, 2, [&](vec2 point, float rugged) {
        const float crags_m = rugged > 0 ? 7 * noise.ridged(point, 97) + 9 * noise.ridged(point, 43) - 8 : 0;
        return mesa_m(noise, chart.at(point)) + rugged * crags_m;
    });
}

struct Cover {
    Ground ground;
    uint32_t color; ///< The mean, as 0xRRGGBB.
    float (*weight)(const Site&, const Place&);
};

float woods_at(const Site& site, const Place& place) {
    return site.woods * ramp(6, 30, place.wild_m) * ramp(330, 190, site.altitude_m) *
           ramp(0.5f, 0.1f, place.embattled());
}

/// From the bottom up.
constexpr std::array<Cover, 9> covers{{
    {Ground::DryGrass, 0x877C58, [](const Site&, const Place&) { return 1.0f; }},
    {Ground::Grass, 0x5E6642,
     [](const Site& s, const Place& p) {
         return 0.85f * ramp(-0.1f, 1.3f,
                             s.moisture + 0.4f * s.broad + ramp(-20, 40, p.wild_m) + 0.7f * ramp(30, -30, p.holding_m) -
                                 1.2f * p.embattled() + s.altitude_m / 150 + 2.4f * wadi_at(p) - 0.45f);
     }},
    {Ground::ForestFloor, 0x4E4E30, [](const Site& s, const Place& p) { return ramp(0.1f, 0.9f, woods_at(s, p)); }},
    {Ground::Dirt, 0x70634E,
     [](const Site& s, const Place& p) {
         const float trodden =
             0.6f * ramp(10, -25, p.wild_m) + 0.9f * p.embattled() - 0.3f * ramp(40, -20, p.holding_m) + 0.2f * s.broad;
         return std::max(0.9f * ramp(0.4f, 1.7f, trodden - 1.5f * wadi_at(p) + 0.3f * s.fine - 0.25f * s.moisture),
                         0.7f * ramp(0.25f, 0.6f, s.steepness));
     }},
    {Ground::CrackedMud, 0x9A8C6C,
     [](const Site& s, const Place& p) {
         const float pan =
             std::max(ramp(-0.7f, -1.5f,
                           0.5f * s.moisture + 0.9f * s.broad - 1.3f * ramp(0, -130, p.basin_m) * (1 - p.embattled())),
                      ramp(0.85f, 1, wadi_at(p) + 0.05f * s.fine));
         return 0.85f * pan * ramp(0.3f, 0.1f, s.steepness);
     }},
    {Ground::Sand, 0xC4B088, [](const Site& s, const Place&) { return s.beach; }},
    {Ground::Gravel, 0x7C7466,
     [](const Site& s, const Place&) {
         return 0.8f *
                std::max(ramp(0.45f, 0.9f, s.steepness) * ramp(-0.4f, 0.3f, s.hollow), ramp(-1.3f, -2.5f, s.fine));
     }},
    {Ground::Rock, 0x7A7060,
     [](const Site& s, const Place&) {
         const float reef = ramp(-1, -3, s.altitude_m) * ramp(0.9f, 1.9f, 0.75f * s.fine + 0.6f * s.broad);
         return std::max(reef, ramp(0.6f, 1, s.steepness - 0.2f * s.hollow + s.altitude_m / 600));
     }},
    {Ground::Cliff, 0x7E6C56, [](const Site& s, const Place&) { return ramp(0.8f, 1.15f, s.steepness); }},
}};

/// Gullies are dark and crests pale, cliffs are banded, the front is burnt, and sand that the waves reach is wet.
u8vec4 tint_at(const Site& site, const Place& place) {
    vec3 tint = 1.0f +
                (1 - site.beach) * (vec3(0.05f, 0.025f, 0) * site.broad - vec3(0.13f, 0.1f, 0.09f) * site.hollow) +
                0.045f * site.fine;
    const float strata = std::sin(0.6f * site.altitude_m + 0.8f * site.broad) * std::sin(0.23f * site.altitude_m);
    tint *= 1.0f + ramp(0.7f, 1.1f, site.steepness) * vec3(0.26f, 0.3f, 0.32f) * strata;
    tint *=
        1.0f - vec3(0.36f, 0.34f, 0.26f) * ramp(0.3f, 1.3f, place.embattled() - 0.24f * site.fine) * (1 - site.beach);
    tint *= 1.0f - vec3(0.17f, 0.13f, 0.05f) * ramp(50, 170, site.altitude_m);
    tint *= 1 - 0.3f * ramp(0.8f, 0.2f, site.altitude_m) * ramp(-1.5f, -0.2f, site.altitude_m);
    return {to_byte(tint.r / 2), to_byte(tint.g / 2), to_byte(tint.b / 2), 255};
}

Habitat habitat_at(const Site& site, const Place& place) {
    const float wild = ramp(0, 12, place.wild_m),
                soil = wild * ramp(1, 0.7f, site.steepness) * ramp(0.7f, 0.2f, site.beach);
    const float talus = ramp(0.12f, 0.4f, site.steepness + 0.2f * site.beach) * ramp(1.1f, 0.7f, site.steepness) *
                        ramp(110, 60, site.altitude_m);
    return {.woods = to_byte(0.62f * woods_at(site, place)),
            .scrub = to_byte(soil * (0.02f + 0.3f * ramp(0.2f, 1.8f, site.fine + site.stream)) *
                             ramp(220, 120, site.altitude_m)),
            .stones = to_byte(wild * (0.3f * talus + 0.25f * ramp(0.9f, 2.2f, -site.fine))),
            .conifers = to_byte(ramp(-1.9f, 0.2f, site.broad + site.altitude_m / 80))};
}

/// Stones and dry scrub on the open ground, in drifts, and low enough to be driven over.
void strew(Map& map, const Noise& noise, const Chart& chart, uint32_t seed) {
    constexpr int tries = 170'000;
    constexpr vec3 stone(0.2f, 0.18f, 0.145f), dry(0.17f, 0.145f, 0.06f), green(0.085f, 0.1f, 0.04f);
    const std::array<PropRecipe, 4> recipes{{{Species::Rocks, 0, false, stone},
                                             {Species::Rocks, 1, false, 0.6f * stone},
                                             {Species::Bush, 0, false, dry},
                                             {Species::Bush, 1, false, green}}};
    const auto first_kind = uint32_t(map.prop_kinds.size());
    for (const content::SharedModel& model : make_props(recipes))
        map.prop_kinds.push_back({model->materials[0].name, model});

    Random random(seed);
    for (int i = 0; i < tries; ++i) {
        // Most lie where the armies meet.
        const vec3 dice = random.in_cube();
        const theatre::Sector& sector = theatre::sectors()[size_t(i) % theatre::sectors().size()];
        const vec2 xz_m =
            theatre::on_map(sector.point({1300 * dice.x * (0.3f + 0.7f * dice.x * dice.x), 210 * dice.y}));
        const Place place = chart.at(xz_m / theatre::half_side_m - 1.0f);
        const float drift = noise.rough(place.point, 113);
        if (place.wild_m > 10 || place.holding_m < 0 || std::abs(drift) < 0.55f + 0.75f * dice.z) continue;
        const bool is_stone = drift > 0 || random.chance(0.8f * place.embattled());
        const uint32_t kind = first_kind + random.below(2) + (is_stone ? 0 : 2);
        const float size = 0.14f + 0.34f * std::pow(random.unit(), 3.0f);
        map.props.push_back({kind, {xz_m.x, map.terrain.height_at(xz_m), xz_m.y}, yaw_rotation(random.angle()), size});
    }
}

void dress(Map& map, const Chart& chart, uint32_t seed) {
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
        const Place place = chart.at((vec2(x, y) + 0.5f) / vec2(size) * 2.0f - 1.0f);
        for (size_t i = 1; i < covers.size(); ++i)
            map.layers[i].weights.at(x, y) = to_byte(covers[i].weight(site, place));
        tint.at(x, y) = tint_at(site, place);
        habitats.at(x, y) = habitat_at(site, place);
    });
    map.tint = std::make_shared<content::Image>(std::move(tint));
    plant_woods(map, habitats, std::nullopt, seed);
    for (content::PropKind& kind : map.prop_kinds) {
        content::Model dusty = *kind.model;
        if (dusty.materials[0].foliage) dusty.materials[0].albedo_factor *= vec4(0.9f, 0.68f, 0.7f, 1);
        kind.model = std::make_shared<content::Model>(std::move(dusty));
    }
}

} // namespace

Map make_battlefield(uint32_t seed) {
    const Noise noise(seed);
    const Chart chart;
    Map map{.terrain = make_heights(noise, chart),
            .water = content::Water{.color = vec3(0.011f, 0.04f, 0.062f), .deep_m = 13}};
    dress(map, chart, seed);
    strew(map, noise, chart, seed);
    scar_battlefield(map, seed);
    for (size_t team = 0; team < faction_count; ++team) {
        const theatre::Route& route = theatre::sectors()[2].routes[team];
        map.markers.push_back({content::MarkerKind::Start, team == 0 ? "East" : "West",
                               theatre::on_map(route.point(route.length_m(), 0))});
    }
    return map;
}

} // namespace hg::procgen
