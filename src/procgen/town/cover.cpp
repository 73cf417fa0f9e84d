// What grows on the island, where it differs from the dressing that any heightmap gets.
#include "core/error.h"
#include "procgen/dress.h"
#include "procgen/sculpt.h"
#include "procgen/town/land.h"

#include <algorithm>
#include <cassert>

namespace hg::procgen::town {
namespace {

constexpr float foothills_m = 55, tree_line_m = 150;

/// The mountain at one sample.
struct Crag {
    float rock = 0, scree = 0, woods = 0; ///< Shares of the ground.
    float rib = 0;                        ///< From −1 in a gully to 1 on a crest.
};

/// Ribs and heights are bare, scree fans out of the gullies, and woods climb in tongues between them.
content::Grid<Crag> survey_crags(const content::Heightfield& land, const Noise& noise) {
    const Field near = blur(land.heights_m, 2, Edge::Clamp), far = blur(near, 9, Edge::Clamp);
    return make_grid(land.cells(), [&](int x, int y) {
        const float height_m = land.heights_m.at(x, y);
        if (height_m < foothills_m - 25) return Crag{};
        const vec2 point = 2.0f * vec2(x, y) / vec2(land.cells()) - 1.0f;
        const float slope = glm::length(gradient(near, x, y)) / float(land.cell_m), ragged = noise.rough(point, 29);
        const float edge = height_m - near.at(x, y), spur = glm::clamp((height_m - far.at(x, y)) / 6, -1.0f, 1.0f);
        const float alpine = (height_m - tree_line_m + 14 * noise.rough(point, 9)) / 60;
        const float rock =
            ramp(1.05f, 1.25f,
                 slope + 0.18f * spur + 0.1f * edge + 0.42f * alpine + 0.6f * ramp(0, 0.5f, alpine) + 0.05f * ragged);
        return Crag{
            .rock = rock,
            .scree = ramp(-0.25f, -0.6f, spur + 0.1f * ragged) * ramp(-0.5f, -0.1f, alpine) * ramp(1.5f, 1.2f, slope),
            .woods =
                (1 - rock) * ramp(0.1f, -0.3f, alpine + 0.12f * ragged) * ramp(-1.3f, -0.5f, noise.rough(point, 17)),
            .rib = glm::clamp(0.55f * edge + 0.5f * spur, -1.0f, 1.0f)};
    });
}

float highland_share(const content::Map& map, int x, int y) {
    return ramp(foothills_m - 25, foothills_m, map.terrain.heights_m.at(x, y));
}

void paint_highlands(content::Map& map, const content::Grid<Crag>& crags) {
    for (content::Layer& layer : map.layers) {
        if (is_grass(layer)) continue;
        const bool is_rock = layer.name == "rock" || layer.name == "cliff", is_scree = layer.name == "gravel",
                   is_floor = layer.name.starts_with("forest");
        for_each_texel(crags.size, [&](int x, int y) {
            const Crag& crag = crags.at(x, y);
            const float own = is_rock    ? crag.rock * (1 - crag.scree)
                              : is_scree ? std::max(crag.scree, crag.rock)
                              : is_floor ? crag.woods
                                         : 0;
            uint8_t& weight = layer.weights.at(x, y);
            weight = to_byte(glm::mix(float(weight) / 255, own, highland_share(map, x, y)));
        });
    }
}

/// The noon sun is behind the cameras, so the relief must show in the colours.
content::Image tint_highlands(const content::Map& map, const content::Grid<Crag>& crags) {
    return make_grid(crags.size, [&](int x, int y) {
        const Crag& crag = crags.at(x, y);
        const vec3 stone =
            crag.rib < 0 ? 1.0f + crag.rib * vec3(0.62f, 0.58f, 0.5f) : 1.0f + crag.rib * vec3(0.14f, 0.14f, 0.14f);
        const vec3 own = glm::mix(glm::mix(vec3(0.72f, 0.82f, 0.7f), stone, crag.rock), vec3(0.9f), crag.scree);
        return u8vec4(glm::mix(vec3(map.tint->at(x, y)), 128.0f * own, highland_share(map, x, y)), 255);
    });
}

/// Trees dwindle with height, which makes the mountain look taller.
void plant_highlands(content::Map& map, const content::Grid<Crag>& crags, const Noise& noise, Random random) {
    constexpr int stride = 2;
    std::erase_if(map.props, [](const content::Prop& prop) { return prop.position_m.y > foothills_m; });
    for (int y = 0; y < crags.size.y; y += stride)
        for (int x = 0; x < crags.size.x; x += stride) {
            const float height_m = map.terrain.heights_m.at(x, y);
            if (height_m < foothills_m) continue;
            const Crag& crag = crags.at(x, y);
            const vec2 point_m = (vec2(x, y) + float(stride) * random.in_square()) * float(map.terrain.cell_m);
            const float scale = (1.2f - height_m / 250) * random.around(1, 0.3f),
                        stand = noise.rough(point_m / map_side_m, 27);
            if (random.chance((0.25f + height_m / 380) * crag.woods * (1 - crag.scree))) {
                const float conifers = stand + (height_m - 95) / 45 + random.around(0, 1);
                plant(map,
                      conifers > 0       ? Species::Pine
                      : conifers > -0.4f ? Species::Birch
                                         : Species::Broadleaf,
                      point_m, scale, random);
            } else if (random.chance(0.05f * (1 - crag.rock) + 0.08f * crag.scree)) {
                plant(map, crag.scree > 0.3f ? Species::Rocks : Species::Bush, point_m, 2 * scale, random);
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

void cover_land(content::Map& map, const Noise& noise, uint32_t seed) {
    dress_heightmap(map, {.seed = seed});
    assert(map.grit.size == map.terrain.cells());
    const content::Grid<Crag> crags = survey_crags(map.terrain, noise);
    paint_highlands(map, crags);
    content::Image tint = tint_highlands(map, crags);
    paint_seabed(tint, map.terrain, noise);
    map.tint = std::make_shared<content::Image>(std::move(tint));
    plant_highlands(map, crags, noise, Random(seed));
    break_tide_line(map, noise);
    mute(map);
}

} // namespace hg::procgen::town
