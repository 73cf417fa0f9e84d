#include "core/color.h"
#include "procgen/canvas.h"
#include "procgen/war/bases.h"
#include "procgen/war/battlefield.h"

namespace hg::procgen {
namespace {

using content::DecalKind, content::Image, content::Map;

constexpr int picture_side = 256;
constexpr float apron_share = 0.7f; // Of its picture's width.

enum Scar : uint32_t { Ruts, Apron, Road, Blast, Crater };

struct Paint {
    vec3 color;
    float opacity;
    float height; ///< In texels.
};

/// `paint(point, grain)` takes points from −1 to 1, and noise of deviation 1.
template <typename Painter> DecalKind make_kind(std::string name, const Field& noise, const Painter& paint) {
    const auto paints = make_grid(noise.size, [&](int x, int y) {
        return paint((vec2(x, y) + 0.5f) * (2.0f / picture_side) - 1.0f, noise.at(x, y));
    });
    Image normal =
        Canvas(picture_side, [&](int x, int y) { return Canvas::Texel{.height = paints.at(x, y).height}; }).normals(1);
    Image albedo = make_grid(
        noise.size, [&](int x, int y) { return encode_color(paints.at(x, y).color, paints.at(x, y).opacity); });
    for (size_t i = 0; i < normal.values.size(); ++i) normal.values[i].a = albedo.values[i].a;
    return {std::move(name), std::make_shared<Image>(std::move(albedo)), std::make_shared<Image>(std::move(normal))};
}

/// An octagon of stained slabs with a striped kerb, in a ring of dug earth.
Paint paint_apron(vec2 point, float grain) {
    const vec2 side = glm::abs(point);
    const float reach = std::max({side.x, side.y, 0.68f * (side.x + side.y)}) / apron_share;
    if (reach > 1) {
        const float ragged = glm::length(point) + 0.05f * grain;
        return {hex_color(0x4E4030) * (1 + 0.16f * grain) * glm::mix(0.55f, 1.0f, ramp(1, 1.12f, reach)),
                0.9f * ramp(1, 0.7f, ragged) * ramp(1, 0.92f, glm::length(point)), 1.5f * grain};
    }
    const vec2 slab = glm::floor(point * 5.0f), within = glm::abs(point * 5.0f - slab - 0.5f);
    const float joint = ramp(0.44f, 0.49f, std::max(within.x, within.y));
    const float tone = Random(uint32_t(slab.x + 10 * slab.y + 60)).around(1, 0.2f) * ramp(0.1f, 0.95f, reach);
    const bool is_stripe = reach > 0.93f && glm::fract(7 * (point.x + point.y)) < 0.5f;
    const vec3 color =
        is_stripe ? hex_color(0xA08A48) : hex_color(0x686459) * (0.3f + 0.7f * tone) * (1 - 0.5f * joint);
    return {color * (1 + 0.09f * grain), 1, 6 * ramp(1, 0.97f, reach) - joint};
}

/// Worn tar with painted lines, between verges of dust.
Paint paint_road(vec2 point, float grain) {
    const float across = std::abs(point.x), tar = ramp(0.74f, 0.68f, across + 0.015f * grain);
    const bool is_line = std::abs(across - 0.58f) < 0.022f || (across < 0.025f && std::abs(point.y) < 0.5f);
    const vec3 surface = hex_color(is_line ? 0xA8A290 : 0x43413F) * (1 + 0.2f * std::cos(20 * across) * across);
    return {glm::mix(hex_color(0x7A6A50), surface, tar) * (1 + 0.1f * grain), ramp(1, 0.78f, across + 0.04f * grain),
            2 * tar};
}

std::vector<DecalKind> make_kinds(uint32_t seed) {
    const Field noise = fractal_noise(picture_side, {16, 16}, 0.8f, seed);
    const auto rays = [&](vec2 point) { return sample_wrapped(noise, 128.0f + 45.0f * glm::normalize(point)); };
    const auto ruts = [](vec2 point, float grain) -> Paint {
        const float across = std::abs(std::abs(point.x) - 0.62f) + 0.015f * grain, rut = ramp(0.21f, 0.13f, across);
        const float cleat = ramp(-0.5f, 0.5f, std::sin(10 * pi * point.y));
        return {hex_color(0x52432F) * (1.25f - rut * (0.35f + 0.25f * cleat) + 0.06f * grain),
                ramp(0.34f, 0.17f, across) * glm::clamp(0.75f + 0.2f * grain, 0.0f, 1.0f),
                -rut * (3 + 2.5f * cleat) + grain};
    };
    const auto blast = [&](vec2 point, float grain) -> Paint {
        const float radius = glm::length(point), ragged = radius * (1 + 0.14f * rays(point)) + 0.06f * grain;
        return {hex_color(0x342D27) * (1 + 0.15f * grain), ramp(0.95f, 0.05f, ragged) * ramp(1, 0.8f, radius),
                0.4f * grain};
    };
    const auto crater = [&](vec2 point, float grain) -> Paint {
        const float radius = glm::length(point), ragged = radius * (1 + 0.025f * rays(point)) + 0.022f * grain;
        const float thrown = ramp(0.95f, 0.5f, radius * (1 + 0.05f * rays(point)) + 0.07f * grain);
        return {glm::mix(hex_color(0x3A3026), hex_color(0x76644A), ramp(0.25f, 0.47f, ragged)) * (1 + 0.14f * grain),
                thrown * ramp(1, 0.85f, radius),
                42 * ramp(0.02f, 0.5f, ragged) + 24 * ramp(0.8f, 0.42f, ragged) + 0.6f * grain};
    };
    return {make_kind("ruts", noise, ruts), make_kind("apron", noise, paint_apron),
            make_kind("road", noise, paint_road), make_kind("blast", noise, blast), make_kind("crater", noise, crater)};
}

/// A strip between two points of the plan.
content::Decal strip(Scar scar, vec2 from, vec2 to, float width_m, float repeat_m) {
    const vec2 start = theatre::on_map(from), along = theatre::on_map(to) - start;
    const vec2 across = -width_m * theatre::right_of(glm::normalize(along));
    return {scar,    start - across / 2.0f,
            across,  along,
            vec4(1), glm::max(vec2(width_m, glm::length(along)) / repeat_m, 1.0f)};
}

/// Along one file, from the front to the gate.
void add_ruts(Map& map, Random& random, const theatre::Route& route, float aside_m) {
    constexpr float length_m = 60, overlap_m = 9;
    float stray_m = 0;
    for (int piece = 0; piece < int((route.length_m() - overlap_m) / (length_m - overlap_m)); ++piece) {
        const float back_m = float(piece) * (length_m - overlap_m);
        const vec2 from = route.point(back_m, aside_m + stray_m);
        stray_m = random.around(0, 2 + 9 * ramp(450, 100, back_m));
        content::Decal decal = strip(Ruts, from, route.point(back_m + length_m, aside_m + stray_m), 5, 6);
        decal.tint.a = std::pow(random.unit(), 2.5f);
        decal.feather = {0, 0.2f};
        map.decals.push_back(decal);
    }
}

void add_ways(Map& map, Random& random) {
    for (const theatre::Sector& sector : theatre::sectors())
        for (const theatre::Route& route : sector.routes)
            for (const theatre::Lane& lane : sector.lanes)
                for (int file = 0; file < lane.files; ++file)
                    add_ruts(map, random, route,
                             lane.aside_m + theatre::file_spacing_m * (float(file) - float(lane.files - 1) / 2));
    for (const std::vector<vec2>& trail : theatre::trails())
        for (size_t i = 1; i < trail.size(); ++i) map.decals.push_back(strip(Ruts, trail[i - 1], trail[i], 12, 12));
}

void add_works(Map& map, const theatre::Works& works) {
    const auto lay_apron = [&](vec2 centre, vec2 facing, float radius_m) {
        const float width_m = 2 * radius_m / apron_share;
        const vec2 half = facing * width_m / 2.0f;
        map.decals.push_back(strip(Apron, centre - half, centre + half, width_m, 2 * width_m));
    };
    for (const theatre::Holding& holding : theatre::holdings())
        if (holding.use == theatre::Holding::Outpost)
            lay_apron(holding.centre, direction(holding.bearing), 0.85f * holding.radius_m);
    for (const auto& [from, to, width_m] : works.roads) {
        const vec2 overlap = 1.5f * glm::normalize(to - from);
        map.decals.push_back(strip(Road, from - overlap, to + overlap, 1.4f * width_m, 1.4f * width_m));
    }
    for (const theatre::Plot& plot : works.plots) lay_apron(plot.centre, plot.facing, 1.18f * plot.radius_m());
}

/// Shells fall in salvoes, most of them near the front.
void add_shell_holes(Map& map, Random& random, Scar scar, int salvoes, vec2 widths_m) {
    for (int salvo = 0; salvo < salvoes; ++salvo) {
        const vec3 dice = random.in_cube();
        const theatre::Sector& sector = theatre::sectors()[size_t(salvo) % theatre::sectors().size()];
        const vec2 target =
            sector.point({250 * dice.x * std::abs(dice.x) + 130 * dice.y, 0.6f * sector.width_m * dice.z});
        for (uint32_t shell = random.below(5); shell < 5; ++shell) {
            const vec2 centre = theatre::on_map(target + 50.0f * (random.in_square() - 0.5f));
            const vec2 turn = direction(random.angle());
            const vec2 u_axis = turn * glm::mix(widths_m.x, widths_m.y, std::pow(random.unit(), 3.0f)),
                       v_axis = theatre::right_of(u_axis) * random.between(0.7f, 1);
            const float opacity = scar == Crater ? random.between(0.8f, 1) : random.between(0.4f, 0.85f);
            if (map.terrain.height_at(centre) > 1.5f)
                map.decals.push_back({scar, centre - (u_axis + v_axis) / 2.0f, u_axis, v_axis, {1, 1, 1, opacity}});
        }
    }
}

} // namespace

void scar_battlefield(Map& map, uint32_t seed) {
    Random random(seed);
    map.decal_kinds = make_kinds(seed);
    add_ways(map, random);
    add_shell_holes(map, random, Blast, 380, {12, 40});
    add_shell_holes(map, random, Crater, 260, {7, 30});
    add_works(map, theatre::lay_out_works(seed));
}

} // namespace hg::procgen
