#include "procgen/ground_cover.h"

#include "core/color.h"
#include "procgen/canvas.h"
#include "procgen/decals.h"
#include "procgen/herbs.h"
#include "procgen/layer_fit.h"
#include "procgen/props.h"
#include "procgen/rocks.h"

#include <algorithm>

namespace hg::procgen {
namespace {

using content::Layer, content::Prop;

/// The first are the herbs, in their order.
enum Thing : uint8_t { Turf, Meadow, Tussocks, Weeds, Ferns, Flowers, Shrub, Stones, Crag };
constexpr uint32_t thing_count = Crag + 1;
static_assert(Flowers == int(Herb::Flowers));

constexpr uint32_t max_variants = 4;
constexpr std::array<uint32_t, thing_count> variant_counts{1, 1, 2, 1, 1, 3, 4, rock_shapes, rock_shapes};

/// The share of tries that a thing takes in the midst of a colony, and its sizes.
struct Stock {
    size_t tier;
    Thing thing;
    float on_turf;
    float on_earth;
    float in_desert; ///< On a map without grass.
    float colony_m;
    float rarity; ///< From 0 to 1: how little of the ground its colonies take.
    vec2 scales;
};

/// In each tier, the first has the first pick.
constexpr std::array<Stock, 15> stocks{{
    {0, Stones, 0.03f, 0.25f, 0.3f, 17, 0.6f, {0.08f, 0.5f}},
    {0, Flowers, 0.5f, 0, 0, 11, 0.68f, {0.9f, 1.4f}},
    {0, Weeds, 0.3f, 0.35f, 0.06f, 7, 0.55f, {0.8f, 1.9f}},
    {0, Tussocks, 0.2f, 0.3f, 0.3f, 13, 0.52f, {0.7f, 1.4f}},
    {0, Meadow, 0.5f, 0, 0, 15, 0.55f, {0.9f, 1.4f}},
    {0, Turf, 1.1f, 0.25f, 0.02f, 9, 0.12f, {1, 1.6f}},
    {1, Stones, 0.02f, 0.25f, 0.35f, 17, 0.62f, {0.25f, 1}},
    {1, Shrub, 0, 0.1f, 0.3f, 19, 0.42f, {0.35f, 1}},
    {1, Ferns, 0.05f, 0.9f, 0, 21, 0.42f, {1, 1.8f}},
    {1, Tussocks, 0.4f, 0.4f, 0.5f, 13, 0.52f, {1.1f, 1.9f}},
    {1, Meadow, 1, 0, 0, 15, 0.42f, {1.2f, 1.8f}},
    {1, Turf, 0.7f, 0, 0, 9, 0.12f, {1.5f, 1.9f}},
    {2, Stones, 0.25f, 0.5f, 0.7f, 47, 0.66f, {0.4f, 2.5f}},
    {2, Shrub, 1.3f, 1.2f, 1, 33, 0.6f, {0.4f, 1.6f}},
    {2, Ferns, 0, 0.8f, 0, 21, 0.42f, {1.6f, 2.2f}},
}};

constexpr size_t talus_tier = 3; ///< It also has small crags, and the next only crags.
constexpr float largest_ledge = 0.7f;
constexpr float talus_reach_m = 13;
constexpr float palest_plant = 0.2f;
constexpr float cliff_slope = 0.75f; ///< Rise over run, from which crags break out.

bool is_natural(const Layer& layer) {
    return layer.scattered && layer.blend == content::LayerBlend::Height && layer.albedo;
}

/// From 0 for earth, sand and rock to 1 for grass.
float greenness(vec3 color) {
    return ramp(0.8f, 1.05f, color.g / std::max(color.r, 1.6f * color.b)) * ramp(0.36f, 0.28f, luminance(color));
}

/// From 0 to 1, and smooth over a unit.
float colony(dvec2 point, uint32_t seed) {
    const ivec2 cell = glm::floor(point);
    const vec2 within = glm::smoothstep(0.0, 1.0, glm::fract(point));
    const auto corner = [&](int x, int y) {
        return Random(hash(hash(seed, uint32_t(cell.x + x)), uint32_t(cell.y + y))).unit();
    };
    return glm::mix(glm::mix(corner(0, 0), corner(1, 0), within.x), glm::mix(corner(0, 1), corner(1, 1), within.x),
                    within.y);
}

/// On bare ground, herbs are as green as the land's grass, or dry if it has none.
vec3 color_on(Thing thing, vec3 ground, std::optional<vec3> grass) {
    const float level = std::min(luminance(ground), palest_plant);
    const bool is_green = greenness(ground) > 0.5f;
    const vec3 turf = vec3(0.93f, 0.88f, 0.8f) * (is_green ? ground * level / luminance(ground)
                                                           : grass.value_or(level * vec3(1.15f, 0.95f, 0.55f)));
    switch (thing) {
    case Crag: return is_green ? vec3(1.1f, 1, 0.85f) * level : 1.15f * ground;
    case Stones:
        return 0.85f * (grass ? glm::mix(natural_color(Species::Rocks), ground, is_green ? 0.2f : 0.65f)
                              : glm::mix(ground, vec3(level), 0.2f));
    case Shrub:
        return grass ? 0.88f * glm::mix(natural_color(Species::Bush), *grass, 0.4f) : natural_color(Species::Scrub);
    case Tussocks: return glm::mix(turf, std::max(level, 0.13f) * vec3(1.4f, 1.17f, 0.58f), grass ? 0.55f : 0.9f);
    case Ferns:
    case Weeds: return turf * vec3(0.62f, 0.78f, 0.75f);
    case Meadow: return turf * vec3(0.88f, 0.97f, 0.85f);
    default: return turf;
    }
}

/// From the nearest samples, which is enough to pass over most ground quickly.
float rough_slope(const content::Heightfield& terrain, dvec2 xz_m) {
    const ivec2 sample(xz_m / terrain.cell_m + 0.5);
    return glm::length(gradient(terrain.heights_m, sample.x, sample.y)) / float(terrain.cell_m);
}

quat resting_on(vec3 normal, float tumble, Random& random) {
    const quat lean(vec3(0, 1, 0), glm::normalize(normal + tumble * random.in_cube()));
    return lean * yaw_rotation(random.angle());
}

} // namespace

GroundCover::GroundCover(const content::Map& map, const content::Heightfield& terrain, std::vector<const Layer*> layers)
    : map_(map), terrain_(terrain), layers_(std::move(layers)), soils_(layers_.size()),
      dry_m_(std::max(map.water ? map.water->level_m : -infinity, map.void_below_m.value_or(-infinity))) {
    std::optional<vec3> grass;
    for (size_t i = 0; i < layers_.size(); ++i) {
        if (!is_natural(*layers_[i])) continue;
        soils_[i].color = glm::max(mean_color(*layers_[i]->albedo) * layers_[i]->tint, 0.01f);
        if (!grass && greenness(soils_[i].color) > 0.5f) grass = soils_[i].color;
    }
    has_grass_ = grass.has_value();
    for (size_t i = 0; i < layers_.size(); ++i)
        for (uint32_t thing = 0; thing < thing_count && is_natural(*layers_[i]); ++thing) {
            const vec3 color = color_on(Thing(thing), soils_[i].color, grass);
            const float likeness = thing == Crag ? 0.3f : 0.18f; // Crags of several colours make a patchwork.
            const auto like = std::ranges::find_if(sorts_, [&](const Sort& sort) {
                return sort.thing == thing && glm::distance(sort.color, color) < likeness * glm::length(color);
            });
            soils_[i].sorts.push_back(uint32_t(like - sorts_.begin()));
            if (like == sorts_.end()) sorts_.push_back({thing, color});
        }
    for (const content::DecalKind& kind : map.decal_kinds)
        clears_.push_back(kind.albedo && !is_natural_patch(kind.name));
}

const GroundCover::Soil* GroundCover::soil_at(dvec2 xz_m, Random& random) const {
    float lot = random.between(0.25f, 0.75f);
    for (size_t i = layers_.size(); i-- > 0;) {
        const float cover = cover_at(map_, *layers_[i], xz_m / terrain_.size_m());
        if (lot < cover) return soils_[i].sorts.empty() ? nullptr : &soils_[i];
        lot = (lot - cover) / (1 - cover);
    }
    return nullptr;
}

std::optional<Prop> GroundCover::try_level_ground(size_t tier, dvec2 xz_m, Random& random) const {
    const Soil* soil = soil_at(xz_m, random);
    if (!soil) return {};

    // Snow is bare, sand bears only tussocks, and stones gather on slopes.
    const float turf = greenness(soil->color), fertility = ramp(0.4f, 0.25f, luminance(soil->color));
    const float dune = soil->color.r > 1.2f * soil->color.b ? 0.6f : 0;
    const float slope = ramp(0.2f, 0.55f, rough_slope(terrain_, xz_m));
    const dvec2 place = xz_m / double(map_.detail_scale);
    for (const Stock& stock : stocks) {
        if (stock.tier != tier) continue;
        const float best_share = has_grass_ ? glm::mix(stock.on_earth, stock.on_turf, turf) : stock.in_desert,
                    lot = random.unit();
        if (lot > 1.02f * best_share && stock.thing != Stones) continue; // Spares most of the noise.
        const dvec2 in_colonies = place / double(stock.colony_m);
        const float thrift = ramp(stock.rarity, stock.rarity + 0.3f, colony(in_colonies, stock.thing));
        float share = best_share * (0.008f + thrift);
        share = stock.thing == Stones
                    ? share * (0.2f + 0.8f * fertility) + 0.25f * slope * (1.1f - turf)
                    : share * std::max(fertility, stock.thing == Tussocks ? dune : 0) * (1 - 0.6f * slope);
        if (lot >= share) continue;

        const float height_m = terrain_.height_at(xz_m);
        const vec3 normal = terrain_.normal_at(xz_m);
        if (height_m < dry_m_ + 0.3f * map_.detail_scale || normal.y < 0.7f) return {};
        const float size = std::pow(random.unit(), stock.thing == Stones ? 2.5f : 1) * (0.4f + 0.6f * thrift);
        const float choice = stock.thing == Flowers ? colony(0.7 * in_colonies, thing_count) : random.unit();
        return Prop{soil->sorts[stock.thing] * max_variants + uint32_t(choice * float(variant_counts[stock.thing])),
                    vec3(xz_m.x, height_m, xz_m.y), resting_on(normal, stock.thing == Stones ? 0.2f : 0.03f, random),
                    map_.detail_scale * glm::mix(stock.scales.x, stock.scales.y, size)};
    }
    return {};
}

/// A crag faces downhill, stands steeper than its cliff, and is no taller than what is left of that above and below.
std::optional<Prop> GroundCover::try_crag(dvec2 xz_m, float largest, Random& random) const {
    const float scale = map_.detail_scale, radius_m = crag_radius_m * scale, height_m = terrain_.height_at(xz_m);
    const vec3 normal = terrain_.normal_at(xz_m);
    const vec2 downhill(normal.x, normal.z);
    const float slope = glm::length(downhill) / normal.y;
    if (height_m < dry_m_ - scale || slope < cliff_slope) return {};

    const dvec2 step = glm::normalize(downhill) * radius_m;
    const auto room_within = [&](double radii) {
        const float above = terrain_.height_at(xz_m - radii * step) - height_m;
        return std::min(above, 1.5f * (height_m - terrain_.height_at(xz_m + radii * step))) / radius_m;
    };
    const float size =
        std::min(std::min(room_within(1), 1.2f) * std::clamp(0.7f * room_within(2.5), 1.0f, 3.2f), largest);
    const float share = ramp(cliff_slope, 1.15f, slope) * (0.5f + colony(xz_m / (45.0 * scale), Crag));
    const float crowding = std::max(size * std::sqrt(size), largest < 1 ? room_within(3) / 2 : 1);
    if (size < 0.25f || !random.chance(share * std::max(0.6f * slope, 1.0f) / std::max(crowding, 1.0f))) return {};

    // Sand and snow reach up the foot of a cliff, and would bleach the whole crag.
    const Soil *soil = soil_at(xz_m, random), *higher = soil_at(xz_m - 1.2 * step, random);
    if (!soil) return {};
    if (higher && luminance(higher->color) < 0.7f * luminance(soil->color)) soil = higher;
    const quat facing = yaw_rotation(random.around(std::atan2(downhill.x, downhill.y), 0.25f));
    const float depth_m = 0.3f * radius_m * std::max(size - 0.8f, 0.0f) * (1 - normal.y); // Or it would overhang.
    return Prop{soil->sorts[Crag] * max_variants + random.below(variant_counts[Crag]),
                vec3(xz_m.x, height_m, xz_m.y) - depth_m * normal,
                facing * glm::angleAxis(-0.6f * std::asin(normal.y), vec3(1, 0, 0)),
                scale * size * random.between(0.6f, 1)};
}

/// Blocks of the cliff's own rock, if one rises near by.
std::optional<Prop> GroundCover::try_talus(dvec2 xz_m, Random& random) const {
    const float scale = map_.detail_scale;
    dvec2 step = direction(random.angle()) * (talus_reach_m * scale);
    for (int side = 0; side < 4; ++side, step = {-step.y, step.x}) {
        if (!random.chance(0.7f * ramp(cliff_slope, 1.3f, rough_slope(terrain_, xz_m + step)))) continue;
        const float height_m = terrain_.height_at(xz_m);
        const Soil* soil = soil_at(xz_m + step, random);
        if (!soil || height_m < dry_m_ - scale || terrain_.height_at(xz_m + step) < height_m + 3 * scale) continue;
        return Prop{soil->sorts[Stones] * max_variants + random.below(rock_shapes), vec3(xz_m.x, height_m, xz_m.y),
                    resting_on(terrain_.normal_at(xz_m), 0.25f, random),
                    scale * (0.9f + 2.4f * std::pow(random.unit(), 2.0f))};
    }
    return {};
}

bool GroundCover::is_cleared(const content::Decal& decal, const Prop& prop, float margin_m) const {
    constexpr float least_opacity = 0.15f;
    const bool is_the_maps = decal.kind < clears_.size();
    if (is_the_maps && !clears_[decal.kind]) return false;
    const vec2 offset(prop.foot_m() - decal.corner_m);
    const vec2 uv = glm::inverse(glm::mat2(decal.u_axis_m, decal.v_axis_m)) * offset;
    const vec2 reach =
        0.5f - 0.5f * decal.feather + margin_m / vec2(glm::length(decal.u_axis_m), glm::length(decal.v_axis_m));
    if (!glm::all(glm::lessThan(glm::abs(uv - 0.5f), reach))) return false;
    if (!is_the_maps) return decal.tint.a > least_opacity;
    const content::Image& picture = *map_.decal_kinds[decal.kind].albedo;
    const ivec2 texel(glm::fract(glm::clamp(uv, 0.0f, 0.999f) * decal.repeats) * vec2(picture.size));
    return decal.tint.a * float(picture.clamped(texel.x, texel.y).a) > 255 * least_opacity;
}

std::vector<Prop> GroundCover::plant(size_t tier, ivec2 tile, std::span<const content::Decal> decals) const {
    std::vector<Prop> props;
    for (int i = 0; i < cover_tiers[tier].tries; ++i) {
        Random random(hash(hash(uint32_t(tile.x), uint32_t(tile.y)), uint32_t(size_t(i) * cover_tiers.size() + tier)));
        const dvec2 xz_m = (dvec2(tile) + dvec2(random.in_square())) * (cover_tiers[tier].tile_m * map_.detail_scale);
        if (!terrain_.contains(xz_m)) continue;
        std::optional<Prop> prop;
        if (tier < talus_tier)
            prop = try_level_ground(tier, xz_m, random);
        else if (rough_slope(terrain_, xz_m) > cliff_slope)
            prop = try_crag(xz_m, tier == talus_tier ? largest_ledge : infinity, random);
        else if (tier == talus_tier)
            prop = try_talus(xz_m, random);
        if (!prop) continue;
        const float radius_m = prop->scale * (sorts_[prop->kind / max_variants].thing == Crag ? crag_radius_m : 1.5f);
        if (std::ranges::none_of(decals,
                                 [&](const content::Decal& decal) { return is_cleared(decal, *prop, radius_m); }))
            props.push_back(*prop);
    }
    return props;
}

content::SharedModel GroundCover::make_model(uint32_t kind) const {
    const auto [thing, color] = sorts_[kind / max_variants];
    const uint32_t variant = kind % max_variants;
    if (thing <= Flowers) return make_herbs(Herb(thing), color, variant);
    if (thing != Shrub) return make_prop({thing == Stones ? Species::Rocks : Species::Crag, variant, false, color});

    // The last is a stranger: dry twigs among bushes, or an evergreen among scrub.
    constexpr std::array<vec3, 3> shades{{{1, 1, 1}, {0.66f, 0.76f, 0.7f}, {1.3f, 1.1f, 0.8f}}};
    const bool is_stranger = variant == shades.size();
    const vec3 strange = has_grass_ ? vec3(1.9f, 1.3f, 1.5f) : vec3(0.45f, 0.55f, 0.4f);
    return make_prop({has_grass_ != is_stranger ? Species::Bush : Species::Scrub, variant, false,
                      color * (is_stranger ? strange : shades[variant])});
}

} // namespace hg::procgen
