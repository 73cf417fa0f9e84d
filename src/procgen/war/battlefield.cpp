#include "procgen/war/battlefield.h"

#include "core/color.h"
#include "procgen/ground.h"
#include "procgen/ground_cover.h"
#include "procgen/herbs.h"
#include "procgen/props.h"
#include "procgen/survey.h"
#include "procgen/war/relief.h"
#include "procgen/war/scars.h"
#include "procgen/war/theatre.h"
#include "procgen/woods.h"

#include <algorithm>
#include <array>
#include <map>

namespace hg::procgen {
namespace {

using content::Grid, content::Map, theatre::Chart;

/// A place, and what has become of its ground. These are from 0 to 1.
struct Soil : theatre::Place {
    float fold;
    float lush;  ///< The island is green at both ends and along its wadis, and parched between them.
    float burnt; ///< Grass fires have run along the front.
    float bare;  ///< The turf has worn through in patches.
};

Soil soil_at(const Noise& noise, const theatre::Place& place) {
    const float hinterland = ramp(450, 1500, place.front_m + 170 * noise.smooth(place.point, 5.9f));
    const float patches = place.wild_m < 60 ? noise.rough(place.point, 109) : 0;
    const float heat = ramp(260, 20, place.front_m) * ramp(130, 40, place.wild_m);
    return {place, theatre::fold_at(noise, place.point), std::max(hinterland, place.wadi()),
            heat > 0 ? ramp(0.48f, 0.9f, heat * (0.8f + 0.2f * noise.rough(place.point, 47) + 0.14f * patches)) : 0,
            ramp(-1.6f, 1.6f, patches)};
}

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
    {Ground::DryGrass, 0x7A7252, [](const Site&, const Soil&) { return 1.0f; }},
    {Ground::Grass, 0x586140,
     [](const Site& s, const Soil& p) {
         return 0.9f * ramp(0.55f, 0.25f, s.steepness) *
                ramp(-0.2f, 1.9f,
                     0.25f * s.moisture + 0.15f * s.broad +
                         ramp(-20, 60, p.wild_m) * (1.6f * ramp(200, 700, p.front_m) - 0.8f) + 1.4f * p.lush +
                         1.3f * (0.5f - p.fold) + 0.9f * (0.5f - p.bare) - 0.4f * p.embattled() + s.altitude_m / 200);
     }},
    {Ground::ForestFloor, 0x4A4E30, [](const Site& s, const Soil& p) { return ramp(0.1f, 0.9f, woods_at(s, p)); }},
    {Ground::Dirt, 0x706450,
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
    {Ground::Gravel, 0x4C4A48, [](const Site&, const Soil& p) { return 0.9f * p.burnt; }},
    {Ground::Sand, 0xA29678, [](const Site& s, const Soil&) { return s.beach; }},
    {Ground::Gravel, 0x686056,
     [](const Site& s, const Soil&) {
         return 0.8f *
                std::max(ramp(0.45f, 0.9f, s.steepness) * ramp(-0.4f, 0.3f, s.hollow), ramp(-1.3f, -2.5f, s.fine));
     }},
    {Ground::Rock, 0x6C5E50,
     [](const Site& s, const Soil&) {
         const float reef = ramp(-1, -3, s.altitude_m) * ramp(0.9f, 1.9f, 0.75f * s.fine + 0.6f * s.broad);
         return std::max(reef, ramp(0.6f, 1, s.steepness - 0.2f * s.hollow + s.altitude_m / 600));
     }},
    // So warm that the renderer takes it for desert rock, on which no scrub grows.
    {Ground::Cliff, 0x745A42,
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
    tint *= 1.0f - vec3(0.4f, 0.36f, 0.24f) * place.burnt * (1 - site.beach);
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
                             ramp(220, 120, site.altitude_m)),
            .stones = to_byte(wild * (0.4f * talus + 0.2f) * ramp(0.5f, 1.6f, -site.fine)),
            .conifers = to_byte(ramp(-1.9f, 0.2f, site.broad + site.altitude_m / 80))};
}

/// Stones and dry scrub on the open ground, in clumps, and low enough to be driven over.
class Strewer {
public:
    enum Stuff : uint32_t { Stone, Cinder, GreenBush, Snag, Tussock };

    Strewer(Map& map, uint32_t seed) : map_(map), first_kind_(uint32_t(map.prop_kinds.size())), random_(seed) {
        constexpr vec3 stone(0.2f, 0.18f, 0.145f), dry(0.17f, 0.135f, 0.062f), green(0.075f, 0.09f, 0.04f);
        const std::array<PropRecipe, 4> recipes{{{Species::Rocks, 0, false, stone},
                                                 {Species::Rocks, 1, false, 0.6f * stone},

                                                 {Species::Bush, 1, false, green},
                                                 {Species::DeadTree, 0, false, 0.2f * stone}}};
        for (const content::SharedModel& model : make_props(recipes))
            map.prop_kinds.push_back({model->materials[0].name, model});
        map.prop_kinds.push_back({"tussocks", make_herbs(Herb::Tussocks, dry, 0)});
    }

    /// The largest lies in the middle.
    void clump(Stuff stuff, vec2 centre_m, float size, int count, float spread = 9) {
        for (int i = 0; i < count; ++i) {
            const float out = float(i) / float(count), bearing = random_.angle();
            const vec2 at = centre_m + spread * size * std::sqrt(out) * direction(bearing);
            map_.props.push_back({first_kind_ + stuff,
                                  {at.x, map_.terrain.height_at(at), at.y},
                                  yaw_rotation(random_.angle()),
                                  size / (1 + spread / 3 * std::sqrt(out))});
        }
    }

    /// Stones crop out along the banks, and scrub keeps to the dips. Most lie where the armies meet.
    void follow_folds(const Noise& noise, const Chart& chart) {
        constexpr int tries = 15'000;
        for (int i = 0; i < tries; ++i) {
            const vec3 dice = random_.in_cube();
            const theatre::Sector& sector = theatre::sectors()[size_t(i) % theatre::sectors().size()];
            const vec2 xz_m =
                theatre::on_map(sector.point({1300 * dice.x * (0.3f + 0.7f * dice.x * dice.x), 210 * dice.y}));
            const Soil soil = soil_at(noise, chart.at(xz_m / theatre::half_side_m - 1.0f));
            if (map_.terrain.height_at(xz_m) < 3 || soil.wild_m > 10 || soil.holding_m < 0 ||
                noise.smooth(soil.point, 71) < 0.3f)
                continue;
            const float size = 0.4f + 0.4f * dice.z * dice.z;
            if (soil.wild_m > -4 && soil.embattled() > 0.5f)
                clump(Snag, xz_m, 0.8f + 0.5f * dice.z, 2);
            else if (map_.terrain.normal_at(xz_m).y < 0.988f)
                clump(soil.burnt > 0.5f ? Cinder : Stone, xz_m, size, 7);
            else if (soil.bare < 0.4f && soil.lush > 0.3f + dice.z && soil.burnt == 0)
                clump(GreenBush, xz_m, size, 6);
        }
    }

    /// Only by the coast, where the cameras come close.
    void sow_tussocks(const Noise& noise, const Chart& chart) {
        constexpr int tries = 1500;
        for (int i = 0; i < tries; ++i) {
            const vec3 dice = random_.in_cube();
            const vec2 xz_m = theatre::on_map(theatre::sectors()[0].point({130 + 190 * dice.x, 30 + 120 * dice.y}));
            const Soil soil = soil_at(noise, chart.at(xz_m / theatre::half_side_m - 1.0f));
            if (soil.bare < 0.38f + 0.15f * dice.z && soil.burnt < 0.4f && map_.terrain.height_at(xz_m) > 4)
                clump(Tussock, xz_m, 1.7f, 4, 1.5f);
        }
    }

    void line_rim(const Crater& crater) {
        for (int i = 0; i < int(crater.radius_m / 1.4f); ++i) {
            const vec2 out = direction(random_.angle());
            clump(Cinder, crater.centre_m + out * crater.radius_m * random_.between(0.9f, 1.25f), 0.55f, 3);
        }
    }

private:
    Map& map_;
    uint32_t first_kind_;
    Random random_;
};

/// Crags on the cliffs around the sector on the coast.
void break_cliffs(Map& map) {
    constexpr size_t tier = cover_tiers.size() - 1;
    constexpr int reach = 2;
    std::vector<const content::Layer*> layers;
    layers.reserve(map.layers.size());
    for (const content::Layer& layer : map.layers) layers.push_back(&layer);
    const GroundCover cover(map, map.terrain, std::move(layers));
    const ivec2 middle(theatre::on_map(theatre::sectors()[0].point({-150, -400})) / float(cover_tiers[tier].tile_m));
    std::map<uint32_t, uint32_t> kinds;
    for (int y = -reach; y <= reach; ++y)
        for (int x = -reach; x <= reach; ++x)
            for (content::Prop prop : cover.plant(tier, middle + ivec2(x, y), {})) {
                const auto [kind, is_new] = kinds.try_emplace(prop.kind, uint32_t(map.prop_kinds.size()));
                if (is_new) map.prop_kinds.push_back({"crag", cover.make_model(prop.kind)});
                prop.kind = kind->second;
                map.props.push_back(prop);
            }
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
    break_cliffs(map);
    Strewer strewer(map, seed);
    strewer.follow_folds(noise, chart);
    strewer.sow_tussocks(noise, chart);
    for (const Crater& crater : craters) strewer.line_rim(crater);
    for (size_t team = 0; team < faction_count; ++team) {
        const theatre::Route& route = theatre::sectors()[2].routes[team];
        map.markers.push_back({content::MarkerKind::Start, team == 0 ? "East" : "West",
                               theatre::on_map(route.point(route.length_m(), 0))});
    }
    return map;
}

} // namespace hg::procgen
