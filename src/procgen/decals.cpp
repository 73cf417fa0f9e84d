#include "procgen/decals.h"

#include "core/color.h"
#include "procgen/canvas.h"
#include "procgen/names.h"

#include <algorithm>
#include <array>

namespace hg::procgen {
namespace {

using content::Decal, content::Image, content::Layer;

enum class Look : uint8_t { Dirt, Moss, Stones, Outcrop, Paving, Scorch, Tracks, Gullies, Crags, Dunes, Crater, None };
constexpr size_t look_count = size_t(Look::None);

struct Style {
    std::optional<Ground> source;
    uint32_t color;  ///< 0xRRGGBB; unused by looks that change only the normal.
    float own_share; ///< Of that colour, against the colour of the ground beneath.
    float repeat_m;  ///< Zero stretches the picture over the decal.
    float opacity;
    float feather;
};

constexpr std::array<Style, look_count> styles{{
    {Ground::Dirt, 0x6A583E, 0.6f, 44, 0.8f, 0.35f},
    {Ground::Grass, 0x364A24, 0.65f, 44, 0.9f, 0.35f},
    {Ground::Gravel, 0x7A7366, 0.65f, 36, 1, 0.3f},
    {Ground::Gravel, 0x756D62, 0.4f, 70, 0.9f, 0.3f},
    {Ground::Paving, 0x6C6A64, 0.6f, 14, 0.75f, 0.3f},
    {std::nullopt, 0x302C28, 0.9f, 0, 0.75f, 0.1f},
    {std::nullopt, 0x40362A, 0.6f, 0, 0.45f, 0.2f},
    {std::nullopt, 0, 0, 190, 0.16f, 0.35f},
    {Ground::Rock, 0, 0, 150, 0.12f, 0.35f},
    {Ground::Sand, 0, 0, 140, 0.1f, 0.35f},
    {std::nullopt, 0, 0, 0, 0.85f, 0.1f},
}};

constexpr Keywords<Look> albedo_words[] = {
    {"scorch|burn|crater|blast", Look::Scorch},
    {"tread|track|road|path", Look::Tracks},
    {"tarmac|tar6|tar8|pav|concrete", Look::Paving},
    {"bush|moss|grass|scum|kelp|patch|veg", Look::Moss},
    {"stones|gravel|pebble|slide|reef|coral|choral", Look::Stones},
    {"boulder|rock|cliff", Look::Outcrop},
    {"mud|dirt|ground|erosion|soil|crack|trans|_dl|_bm", Look::Dirt},
};

constexpr Keywords<Look> normal_words[] = {
    {"crater", Look::Crater},
    {"dune|waves|snow|sand", Look::Dunes},
    {"cliff|rock|peak|crack|scratch|pile|edge", Look::Crags},
    {"erosion|mud|noise|fractal|slide|river|int0", Look::Gullies},
};

constexpr int picture_side = 256;

/// The mean of the albedo pictures, which leaves room for highlights; each decal's tint supplies the colour.
constexpr float picture_grey = 0.4f;

/// A decal that spans more of the map than this is a painting of that map, which its name cannot replace.
constexpr float max_map_share = 0.45f;

Look look_of(const content::DecalKind& kind) {
    if (!kind.missing) return Look::None;
    const std::string_view name = file_name(kind.name);
    return (kind.changes_normal ? look_up(name, normal_words) : look_up(name, albedo_words)).value_or(Look::None);
}

std::vector<Look> looks_used(const content::Map& map) {
    std::vector<Look> looks;
    for (const content::DecalKind& kind : map.decal_kinds)
        if (const Look look = look_of(kind); look != Look::None && std::ranges::count(looks, look) == 0)
            looks.push_back(look);
    return looks;
}

vec2 from_centre(int x, int y) {
    return (vec2(x, y) + 0.5f) * (2.0f / picture_side) - 1.0f;
}

/// Ground that shows in ragged patches, its highest points first.
content::DecalKind paint_patches(const Layer& ground, Look look) {
    const Field noise = fractal_noise(ground.albedo->size.x, {4, 4}, 0.72f, uint32_t(look));
    const vec3 gain = picture_grey / ground_color(*styles[size_t(look)].source);
    const float bias = look == Look::Paving ? 3 : look == Look::Stones ? -0.7f : 0;
    Image albedo(noise.size), normal = *ground.normal;
    for_each_texel(noise.size, [&](int x, int y) {
        const u8vec4 texel = ground.albedo->at(x, y);
        const float opacity = ramp(-0.7f, 0.7f, noise.at(x, y) + bias + float(texel.a - 128) / 60);
        albedo.at(x, y) = encode_color(decode_color(texel) * gain, opacity);
        normal.at(x, y).a = albedo.at(x, y).a;
    });
    return {.albedo = std::make_shared<Image>(std::move(albedo)), .normal = std::make_shared<Image>(std::move(normal))};
}

Image paint_stain(Look look) {
    const Field noise = fractal_noise(picture_side, {8, 8}, 0.75f, uint32_t(look));
    return make_grid(noise.size, [&](int x, int y) {
        const vec2 point = from_centre(x, y);
        const float ray = sample_wrapped(noise, 128.0f + 60.0f * glm::normalize(point));
        const float scorch = ramp(0.85f, 0.1f, glm::length(point) * (1 + 0.1f * ray) + 0.05f * noise.at(x, y));
        const float ruts = ramp(0.2f, 0.05f, std::abs(std::abs(point.x) - 0.3f) + 0.035f * noise.at(x, y));
        return encode_color(vec3(picture_grey * (1 + 0.12f * noise.at(x, y))), look == Look::Scorch ? scorch : ruts);
    });
}

Image paint_relief(Look look) {
    const Field broad = fractal_noise(picture_side, {8, 4}, 0.45f, 1),
                fine = fractal_noise(picture_side, {16, 16}, 0.5f, 2);
    const Canvas canvas(picture_side, [&](int x, int y) -> Canvas::Texel {
        if (look == Look::Gullies) return {.height = 4.5f * std::abs(broad.at(x, y)) + 1.8f * std::abs(fine.at(x, y))};
        const float radius = glm::length(from_centre(x, y)) + 0.012f * fine.at(x, y);
        return {.height = 26 * ramp(0.05f, 0.55f, radius) + 12 * ramp(0.9f, 0.4f, radius) + 0.4f * fine.at(x, y)};
    });
    return canvas.normals(1);
}

content::DecalKind paint(Look look, const Layer* ground) {
    if (look == Look::Crags || look == Look::Dunes) return {.normal = ground->normal};
    if (ground) return paint_patches(*ground, look);
    if (look == Look::Scorch || look == Look::Tracks) return {.albedo = std::make_shared<Image>(paint_stain(look))};
    return {.normal = std::make_shared<Image>(paint_relief(look))};
}

void restyle(Decal& decal, const Style& style, const content::Map& map, const content::Grid<vec3>& ground_colors) {
    const vec2 size_m(glm::length(decal.u_axis_m), glm::length(decal.v_axis_m));
    decal.repeats = style.repeat_m > 0 ? size_m / (style.repeat_m * map.detail_scale) : vec2(1);
    decal.feather = vec2(style.feather);
    decal.tint.a *= style.opacity;

    // Small ones would all show the same corner of the relief or the stones.
    if (style.repeat_m > 0 && (style.own_share == 0 || style.source == Ground::Gravel))
        decal.tint.a *= ramp(0.1f, 0.9f, std::max(decal.repeats.x, decal.repeats.y));
    if (style.own_share == 0) return;

    const dvec2 centre_uv = (decal.corner_m + dvec2(decal.u_axis_m + decal.v_axis_m) / 2.0) / map.terrain.size_m();
    const ivec2 point(glm::clamp(centre_uv, 0.0, 1.0) * dvec2(ground_colors.size));
    const vec3 beneath = glm::max(ground_colors.clamped(point.x, point.y), 0.01f),
               ratio = hex_color(style.color) / beneath;
    decal.tint = vec4(glm::min(beneath * glm::pow(ratio, vec3(style.own_share)) / picture_grey, 1.0f), decal.tint.a);
}

} // namespace

bool is_natural_patch(std::string_view path) {
    return look_up(file_name(path), albedo_words).value_or(Look::None) <= Look::Outcrop;
}

std::vector<Ground> grounds_for_decals(const content::Map& map) {
    std::vector<Ground> grounds;
    for (const Look look : looks_used(map))
        if (const std::optional source = styles[size_t(look)].source) grounds.push_back(*source);
    return grounds;
}

void replace_missing_decals(content::Map& map, std::span<const Layer> grounds,
                            const content::Grid<vec3>& ground_colors) {
    std::array<content::DecalKind, look_count> painted;
    auto next_ground = grounds.begin();
    for (const Look look : looks_used(map))
        painted[size_t(look)] = paint(look, styles[size_t(look)].source ? &*next_ground++ : nullptr);

    std::vector<Look> looks(map.decal_kinds.size());
    std::ranges::transform(map.decal_kinds, looks.begin(), look_of);
    const auto widest_m = float(max_map_share * std::max(map.terrain.size_m().x, map.terrain.size_m().y));
    std::erase_if(map.decals, [&](const Decal& decal) {
        const float width_m = std::min(glm::length(decal.u_axis_m), glm::length(decal.v_axis_m));
        return map.decal_kinds[decal.kind].missing && (looks[decal.kind] == Look::None || width_m > widest_m);
    });
    for (Decal& decal : map.decals)
        if (looks[decal.kind] != Look::None) restyle(decal, styles[size_t(looks[decal.kind])], map, ground_colors);

    for (size_t i = 0; i < looks.size(); ++i) {
        if (looks[i] == Look::None) continue;
        content::DecalKind& kind = map.decal_kinds[i];
        kind.albedo = painted[size_t(looks[i])].albedo;
        kind.normal = painted[size_t(looks[i])].normal;
        kind.glow = 0;
        kind.missing = false;
    }
}

} // namespace hg::procgen
