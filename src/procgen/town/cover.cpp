// What grows on the island, where it differs from the dressing that any heightmap gets.
#include "core/error.h"
#include "procgen/dress.h"

#include "procgen/sculpt.h"
#include "procgen/town/land.h"
#include "procgen/town/mountain.h"

#include <algorithm>
#include <cassert>

namespace hg::procgen::town {
namespace {

constexpr float tree_line_m = 106, grass_line_m = 215;

/// The mountain at one sample.
struct Slope {
    float rock = 0, scree = 0, woods = 0; ///< Shares of the ground.
    float alpine = 0;                     ///< From 0 in the woods to 1 on the open pasture above them.
    float rib = 0;                        ///< From −1 in a gully to 1 on a crest.
};
using Slopes = content::Grid<Slope>;

/// Cliffs are bare and their ledges green. Woods thin out into pasture, and climb highest in the gullies.
Slopes survey_slopes(const content::Heightfield& land, const Field& scree, const Noise& noise) {
    const Field near = blur(land.heights_m, 2, Edge::Clamp), far = blur(near, 12, Edge::Clamp);
    return make_grid(land.cells(), [&](int x, int y) {
        const float height_m = land.heights_m.at(x, y);
        if (height_m < foothills_m - 25) return Slope{};
        const vec2 point = 2.0f * vec2(x, y) / vec2(land.cells()) - 1.0f;
        const float steepness = glm::length(gradient(land.heights_m, x, y)) / float(land.cell_m);
        const float edge_m = height_m - near.at(x, y), spur = glm::clamp((height_m - far.at(x, y)) / 8, -1.0f, 1.0f);
        const float ragged = noise.rough(point, 29), barren = ramp(tree_line_m, grass_line_m + 30, height_m);
        const float rock = ramp(1.05f, 1.3f, steepness + 0.06f * edge_m + 0.55f * barren + 0.06f * ragged);
        const float alpine = ramp(-22, 26, height_m - tree_line_m + 22 * spur + 11 * noise.rough(point, 12));
        const float stones = scree.at(x, y) * ramp(1.7f, 1.2f, steepness);
        return Slope{.rock = rock,
                     .scree = stones,
                     .woods = (1 - rock) * (1 - stones) * (1 - alpine) * ramp(-1.1f, -0.4f, noise.rough(point, 17)),
                     .alpine = alpine,
                     .rib = glm::clamp(0.4f * edge_m + 0.5f * spur, -1.0f, 1.0f)};
    });
}

float highland_share(const content::Map& map, int x, int y) {
    return ramp(foothills_m - 25, foothills_m, map.terrain.heights_m.at(x, y));
}

void paint_highlands(content::Map& map, const Slopes& slopes) {
    for (content::Layer& layer : map.layers) {
        if (layer.weights.empty()) continue;
        const bool is_rock = layer.name == "rock" || layer.name == "cliff", is_scree = layer.name == "gravel",
                   is_floor = layer.name.starts_with("forest"), is_pasture = is_grass(layer);
        for_each_texel(slopes.size, [&](int x, int y) {
            const Slope& slope = slopes.at(x, y);
            const float own = is_rock      ? slope.rock * (1 - slope.scree)
                              : is_scree   ? std::max(slope.scree, slope.rock)
                              : is_floor   ? slope.woods
                              : is_pasture ? slope.alpine * (0.3f + 0.3f * slope.rib)
                                           : 0;
            uint8_t& weight = layer.weights.at(x, y);
            weight = to_byte(glm::mix(float(weight) / 255, own, highland_share(map, x, y)));
        });
    }
}

/// The noon sun is behind the cameras, so the relief must show in the colours. Each bed of rock has its own.
content::Image tint_highlands(const content::Map& map, const Slopes& slopes, const Noise& noise) {
    return make_grid(slopes.size, [&](int x, int y) {
        const float share = highland_share(map, x, y);
        if (share == 0) return map.tint->at(x, y);
        const Slope& slope = slopes.at(x, y);
        const float level_m = bed_level_m(vec2(x, y) * float(map.terrain.cell_m), map.terrain.heights_m.at(x, y));
        const vec3 bed = vec3(1.1f, 1.18f, 1.22f) + noise.smooth({level_m, 0}, 0.04f) * vec3(0.16f, 0.14f, 0.1f);
        const vec3 stone = bed * (1.0f + slope.rib * (slope.rib < 0 ? vec3(0.62f, 0.6f, 0.54f) : vec3(0.14f)));
        const vec3 turf =
            glm::mix(vec3(0.72f, 0.82f, 0.7f), vec3(0.8f, 0.82f, 0.74f), slope.alpine) * (1 + 0.22f * slope.rib);
        const vec3 own =
            glm::mix(glm::mix(turf, stone, slope.rock), vec3(0.9f, 0.98f, 1.08f) * (1 + 0.3f * slope.rib), slope.scree);
        return u8vec4(glm::mix(vec3(map.tint->at(x, y)), glm::min(128.0f * own, 255.0f), share), 255);
    });
}

/// Stands differ in age and kind. Trees dwindle with height, which makes the mountain look taller.
void plant_highlands(content::Map& map, const Slopes& slopes, const Noise& noise, Random& random) {
    constexpr float lowest_m = foothills_m - 15;
    std::erase_if(map.props, [](const content::Prop& prop) { return prop.position_m.y > lowest_m; });
    for (int y = 0; y < slopes.size.y; ++y)
        for (int x = 0; x < slopes.size.x; ++x) {
            const float height_m = map.terrain.heights_m.at(x, y);
            if (height_m < lowest_m || !random.chance(0.16f)) continue;
            const Slope& slope = slopes.at(x, y);
            const vec2 point_m = (vec2(x, y) + random.in_square()) * float(map.terrain.cell_m),
                       uv = point_m / map_side_m;
            const float age = 1 + 0.13f * noise.rough(uv, 61);
            const float scale = std::max(1.35f - height_m / 210, 0.4f) * age * random.around(0.95f, 0.4f);
            const float open = (1 - slope.rock) * (1 - slope.scree) * ramp(grass_line_m, tree_line_m, height_m);
            const float stragglers = 0.7f * open * ramp(0.3f, 1.4f, noise.rough(uv, 90) - slope.rib);
            if (random.chance(std::max(slope.woods, stragglers) * (0.45f + height_m / 250))) {
                const float conifers = 1.3f * noise.rough(uv, 27) + (height_m - 68) / 40 + random.around(0, 1.5f);
                plant(map,
                      conifers > 0       ? Species::Pine
                      : conifers > -0.4f ? Species::Birch
                                         : Species::Broadleaf,
                      point_m, scale, random);
            } else if (random.chance(0.14f * open + slope.scree * (0.9f - 0.6f * slope.scree))) {
                plant(map, slope.scree > 0.05f ? Species::Rocks : Species::Bush, point_m, 1.8f * scale, random);
            }
        }
}

/// Deepens the colours of the wild, so that the town stands out against them.
void mute(content::Map& map) {
    for (content::Layer& layer : map.layers)
        layer.tint = layer.name == "sand"                            ? vec3(0.74f, 0.68f, 0.6f)
                     : layer.name == "rock" || layer.name == "cliff" ? vec3(0.68f, 0.66f, 0.66f)
                     : layer.name.starts_with("dry")                 ? vec3(0.58f, 0.66f, 0.6f)
                                                                     : vec3(0.82f, 0.8f, 0.77f);
    for (content::PropKind& kind : map.prop_kinds) kind.model = tinted(*kind.model, {0.78f, 0.68f, 0.72f});
}

/// Parts the lowland's even woods into stands of different ages, with gaps.
void age_woods(content::Map& map, const Noise& noise, Random& random) {
    for (content::Prop& prop : map.props) {
        const vec2 point_m = vec2(prop.foot_m()) + 4.0f * (random.in_square() - 0.5f);
        const float age = noise.rough(point_m / map_side_m, 61) + random.around(0, 1.2f);
        prop.position_m = {point_m.x, map.terrain.height_at(point_m), point_m.y};
        prop.scale *= age < -0.9f ? 0 : 0.95f + 0.12f * age;
    }
    std::erase_if(map.props, [](const content::Prop& prop) { return prop.scale == 0 || prop.position_m.y < 0; });
}

/// Dark beds of weed lie on the pale sand of the shelf, and on the harbour's olive silt.
void paint_seabed(content::Image& tint, const content::Heightfield& land, const Noise& noise) {
    for_each_texel(tint.size, [&](int x, int y) {
        const vec2 uv = vec2(x, y) / vec2(tint.size);
        const float depth_m = -land.heights_m.at(x, y);
        if (depth_m < 0 || depth_m > 22) return;
        const vec2 place = to_bay(uv * map_side_m);
        const float port = place.y > 250 ? 0 : ramp(town_reach + 0.14f, town_reach - 0.02f, std::abs(place.x));
        const float weed = ramp(0, 0.45f,
                                noise.rough(uv, 75) + 0.5f * noise.rough(uv, 210) -
                                    (1 - port) * (0.4f + noise.smooth(uv, 19) + 3 * ramp(2.5f, 0.5f, depth_m)));
        const vec3 sand = vec3(tint.at(x, y)) * glm::mix(vec3(1), vec3(1, 0.78f, 0.98f), ramp(0.3f, 2.5f, depth_m));
        tint.at(x, y) = u8vec4(
            glm::mix(glm::mix(sand, vec3(100, 66, 50), port), vec3(16, 16, 10), weed * (0.7f + 0.3f * port)), 255);
    });
}

/// The tide leaves its wrack in stretches.
void break_tide_line(content::Map& map, const Noise& noise) {
    for_each_texel(map.grit.size, [&](int x, int y) {
        uint8_t& grit = map.grit.at(x, y);
        if (grit > 0) grit = uint8_t(float(grit) * ramp(0, 1, noise.rough(vec2(x, y) / vec2(map.grit.size), 70)));
    });
}

} // namespace

void plant(content::Map& map, Species species, vec2 point_m, float scale, Random& random) {
    const auto is_of_species = [&](const content::PropKind& kind) { return kind.name == name_of(species); };
    const auto first = uint32_t(std::ranges::find_if(map.prop_kinds, is_of_species) - map.prop_kinds.begin());
    const auto variants = size_t(std::ranges::count_if(map.prop_kinds, is_of_species));
    if (variants == 0) fail("the island's woods have no {}", name_of(species));
    map.props.push_back({first + random.below(variants),
                         {point_m.x, map.terrain.height_at(point_m), point_m.y},
                         yaw_rotation(random.angle()),
                         scale * random.around(1, 0.2f)});
}

void cover_land(content::Map& map, const Field& scree, const Noise& noise, uint32_t seed) {
    dress_heightmap(map, {.seed = seed});
    assert(map.grit.size == map.terrain.cells());
    const Slopes slopes = survey_slopes(map.terrain, scree, noise);
    paint_highlands(map, slopes);
    content::Image tint = tint_highlands(map, slopes, noise);
    paint_seabed(tint, map.terrain, noise);
    map.tint = std::make_shared<content::Image>(std::move(tint));
    Random random(seed);
    age_woods(map, noise, random);
    plant_highlands(map, slopes, noise, random);
    break_tide_line(map, noise);
    mute(map);
}

} // namespace hg::procgen::town
