#include "procgen/ground_cover.h"

#include "core/color.h"
#include "procgen/canvas.h"
#include "procgen/layer_fit.h"
#include "procgen/pen.h"
#include "procgen/props.h"

namespace hg::procgen {
namespace {

using content::Layer, content::LayerBlend;

enum class Thing : uint8_t { Tufts, Straw, Stones, Shrub };
constexpr uint32_t thing_count = uint32_t(Thing::Shrub) + 1;

/// The share of tries that a thing takes where it thrives, and its sizes.
struct Stock {
    Thing thing;
    float on_turf;
    float on_earth;
    float patch_m; ///< How large its colonies are.
    vec2 scales;
};

constexpr std::array<std::array<Stock, 3>, cover_tiers.size()> stocks{{
    {{{Thing::Stones, 0.02f, 0.2f, 17, {0.07f, 0.3f}},
      {Thing::Straw, 0.2f, 0.2f, 13, {1, 2}},
      {Thing::Tufts, 1, 0.03f, 9, {1, 1.9f}}}},
    {{{Thing::Stones, 0.05f, 0.3f, 70, {0.2f, 0.8f}},
      {Thing::Shrub, 0.4f, 0.3f, 55, {0.35f, 0.95f}},
      {Thing::Tufts, 0.6f, 0, 40, {1.8f, 2.6f}}}},
}};

constexpr float palest_plant = 0.2f;
constexpr uint32_t sage = 0x64634A;

bool is_natural(const Layer& layer) {
    return layer.scattered && layer.blend == LayerBlend::Height && layer.albedo;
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

/// Blades that fan out from a few roots. They are lit like the ground, from both sides; coarse levels have fewer, wider
/// ones.
void draw_tufts(const Pen& pen, int roots, float height, int level) {
    const int blades = 16 >> level;
    for (int i = 0; i < roots; ++i) {
        Random random(hash(uint32_t(roots), uint32_t(i)));
        const vec2 root = direction(2.4f * float(i)) * 0.5f * std::sqrt(float(i)) * random.between(0.7f, 1.3f);
        const float stature = height * random.between(0.55f, 1.1f);
        for (int blade = 0; blade < blades; ++blade) {
            const vec2 out = direction(random.around(2.4f * float(blade), 0.5f));
            const vec3 heading(out.x, 0, out.y), side = vec3(-out.y, 0, out.x) * (0.5f / float(blades));
            const vec3 foot = vec3(root.x, -0.12f, root.y) + 0.07f * heading, normal = vec3(0, 1, 0) + 0.5f * heading;
            const vec3 shade = random.vary(vec3(1), 0.25f, 0.12f), lean = heading * random.between(0.15f, 0.8f);
            const uint32_t first = pen.vertex(foot - side, normal, 0.5f * shade);
            pen.vertex(foot + side, normal, 0.5f * shade);
            pen.vertex(vec3(root.x, 0, root.y) + stature * (lean + vec3(0, random.between(0.6f, 1), 0)), normal,
                       1.5f * shade);
            pen.triangle(first, first + 1, first + 2);
            pen.triangle(first, first + 2, first + 1);
        }
    }
}

} // namespace

GroundCover::GroundCover(const content::Map& map) : map_(map), colors_(map.layers.size()) {
    for (size_t i = 0; i < colors_.size(); ++i)
        if (is_natural(map.layers[i])) colors_[i] = mean_color(*map.layers[i].albedo) * map.layers[i].tint;
}

std::optional<size_t> GroundCover::layer_at(dvec2 xz_m, float lot) const {
    for (size_t i = map_.layers.size(); i-- > 0;) {
        const float cover = cover_at(map_, map_.layers[i], xz_m / map_.terrain.size_m());
        if (lot < cover) return is_natural(map_.layers[i]) ? std::optional(i) : std::nullopt;
        lot = (lot - cover) / (1 - cover);
    }
    return {};
}

std::vector<content::Prop> GroundCover::plant(size_t tier, ivec2 tile) const {
    const double scale = map_.detail_scale;
    const float dry_m = std::max(map_.water ? map_.water->level_m : -infinity, map_.void_below_m.value_or(-infinity));
    std::vector<content::Prop> props;
    for (int i = 0; i < cover_tiers[tier].tries; ++i) {
        Random random(hash(hash(uint32_t(tile.x), uint32_t(tile.y)), uint32_t(2 * i) + uint32_t(tier)));
        const dvec2 place = (dvec2(tile) + dvec2(random.in_square())) * cover_tiers[tier].tile_m, xz = place * scale;
        if (xz != glm::clamp(xz, dvec2(0), map_.terrain.size_m())) continue;
        const std::optional<size_t> layer = layer_at(xz, 0.15f + 0.7f * random.unit());
        if (!layer) continue;
        const float height_m = map_.terrain.height_at(xz);
        const vec3 normal = map_.terrain.normal_at(xz), color = colors_[*layer];
        if (height_m < dry_m + 0.3 * scale || normal.y < 0.7f) continue;

        // Sand and snow are nearly bare, and stones gather on slopes.
        const float turf = ramp(0.8f, 1.05f, color.g / std::max(color.r, 1.5f * color.b)),
                    slope = ramp(0.98f, 0.88f, normal.y);
        const float fertility = ramp(0.4f, 0.25f, luminance(color));
        for (const Stock& stock : stocks[tier]) {
            const float patch = ramp(0.4f, 0.85f, colony(place / double(stock.patch_m), uint32_t(stock.thing)));
            float share = glm::mix(stock.on_earth, stock.on_turf, turf) * (0.03f + 1.5f * patch);
            share = stock.thing == Thing::Stones ? share * (0.2f + 0.8f * fertility) + 0.4f * slope
                                                 : share * fertility * (1 - 0.7f * slope);
            if (!random.chance(share)) continue;
            const float size = random.unit() * (0.4f + 0.6f * patch);
            const float tumble = stock.thing == Thing::Stones ? 0.3f : 0.05f;
            const quat lean(vec3(0, 1, 0), glm::normalize(normal + tumble * random.in_cube()));
            props.push_back({uint32_t(*layer) * thing_count + uint32_t(stock.thing), vec3(xz.x, height_m, xz.y),
                             lean * yaw_rotation(random.angle()),
                             float(scale) * glm::mix(stock.scales.x, stock.scales.y, size)});
            break;
        }
    }
    return props;
}

content::SharedModel GroundCover::make_model(uint32_t kind) const {
    const auto thing = Thing(kind % thing_count);
    const vec3 ground = glm::max(colors_[kind / thing_count], 0.01f);
    const float level = std::min(luminance(ground), palest_plant);
    const vec3 turf = glm::mix(ground * level / luminance(ground), level * vec3(0.8f, 1.15f, 0.25f), 0.4f);
    const bool is_green = ground.g > ground.r;
    if (thing == Thing::Stones)
        return make_prop({Species::Rocks, kind, false,
                          0.7f * glm::mix(natural_color(Species::Rocks), ground, is_green ? 0.15f : 0.7f)});
    if (thing == Thing::Shrub)
        return make_prop(
            {Species::Bush, kind, false, is_green ? natural_color(Species::Bush) * 0.85f : hex_color(sage)});

    const content::Material material{.name = "ground cover", .mask_factor = vec4(0), .roughness = 0.9f};
    return std::make_shared<content::Model>(
        build_model(material, {0, 0.06f, 0.16f, 0.5f}, [&](const Pen& pen, int detail) {
            if (thing == Thing::Straw)
                draw_tufts(pen.colored(level * vec3(1.65f, 1.4f, 0.5f)), 4, 0.55f, detail);
            else
                draw_tufts(pen.colored(turf), 10, 0.42f, detail);
        }));
}

} // namespace hg::procgen
