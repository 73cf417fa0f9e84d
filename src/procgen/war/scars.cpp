#include "core/color.h"
#include "procgen/canvas.h"
#include "procgen/war/battlefield.h"
#include "procgen/war/theatre.h"

namespace hg::procgen {
namespace {

using content::DecalKind, content::Image, content::Map;

constexpr int picture_side = 256;

enum Scar : uint32_t { Ruts, Concrete, Blast, Crater };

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

std::vector<DecalKind> make_kinds(uint32_t seed) {
    const Field noise = fractal_noise(picture_side, {16, 16}, 0.8f, seed);
    const auto rays = [&](vec2 point) { return sample_wrapped(noise, 128.0f + 45.0f * glm::normalize(point)); };
    const auto ruts = [](vec2 point, float grain) -> Paint {
        const float across = std::abs(std::abs(point.x) - 0.62f) + 0.015f * grain, rut = ramp(0.21f, 0.13f, across);
        const float cleat = ramp(-0.5f, 0.5f, std::sin(10 * pi * point.y));
        return {hex_color(0x5E4E3A) * (1.25f - rut * (0.35f + 0.25f * cleat) + 0.06f * grain),
                ramp(0.34f, 0.17f, across) * glm::clamp(0.75f + 0.2f * grain, 0.0f, 1.0f),
                -rut * (3 + 2.5f * cleat) + grain};
    };
    const auto concrete = [](vec2 point, float grain) -> Paint {
        const vec2 slab = glm::floor(point * 2.0f), within = glm::abs(point * 2.0f - slab - 0.5f);
        const float joint = ramp(0.47f, 0.495f, std::max(within.x, within.y));
        const float tone = Random(uint32_t(slab.x + 4 * slab.y + 10)).around(1, 0.1f);
        return {hex_color(0x7C776A) * (tone + 0.05f * grain) * (1 - 0.55f * joint), 1, -joint};
    };
    const auto blast = [&](vec2 point, float grain) -> Paint {
        const float radius = glm::length(point), ragged = radius * (1 + 0.14f * rays(point)) + 0.06f * grain;
        return {hex_color(0x342D27) * (1 + 0.15f * grain), ramp(0.95f, 0.05f, ragged) * ramp(1, 0.8f, radius),
                0.8f * grain};
    };
    const auto crater = [&](vec2 point, float grain) -> Paint {
        const float radius = glm::length(point), ragged = radius * (1 + 0.012f * rays(point)) + 0.022f * grain;
        const float thrown = ramp(0.95f, 0.5f, radius * (1 + 0.05f * rays(point)) + 0.07f * grain);
        return {glm::mix(hex_color(0x383028), hex_color(0x84735A), ramp(0.2f, 0.5f, ragged)) * (1 + 0.14f * grain),
                thrown * ramp(1, 0.85f, radius),
                44 * ramp(0.05f, 0.5f, ragged) + 24 * ramp(0.8f, 0.4f, ragged) + 1.8f * grain};
    };
    return {make_kind("ruts", noise, ruts), make_kind("concrete", noise, concrete), make_kind("blast", noise, blast),
            make_kind("crater", noise, crater)};
}

/// A strip between two points of the plan.
content::Decal strip(Scar scar, vec2 from, vec2 to, float width_m, float repeat_m) {
    const vec2 start = theatre::on_map(from), along = theatre::on_map(to) - start;
    const vec2 aside = glm::normalize(vec2(to.y - from.y, from.x - to.x)) * width_m / 2.0f;
    const vec2 across = theatre::on_map(from + aside) - theatre::on_map(from - aside);
    return {scar,    start - across / 2.0f,
            across,  along,
            vec4(1), glm::max(vec2(width_m, glm::length(along)) / repeat_m, 1.0f)};
}

void add_ruts(Map& map, Random& random) {
    constexpr float length_m = 60, overlap_m = 9;
    constexpr int pieces = int(2 * theatre::gate_m / (length_m - overlap_m)) + 1;
    for (const theatre::Lane& lane : theatre::lanes()) {
        const int files = lane.is_avenue ? 0 : theatre::files_in_lane;
        for (int file = 0; file < files; ++file) {
            const float aside_m = lane.aside_m + theatre::file_spacing_m * (float(file) - float(files - 1) / 2);
            float stray_m = 0;
            for (int piece = 0; piece < pieces; ++piece) {
                const float x_m = float(piece) * (length_m - overlap_m) - theatre::gate_m;
                const vec2 from = lane.corridor->point(x_m, aside_m + stray_m);
                stray_m = random.around(0, 1 + 5 * ramp(400, 100, std::abs(x_m)));
                content::Decal decal = strip(Ruts, from, lane.corridor->point(x_m + length_m, aside_m + stray_m), 5, 6);
                decal.tint.a = random.between(0.3f, 1);
                decal.feather = {0, 0.2f};
                map.decals.push_back(decal);
            }
        }
    }
}

void add_concrete(Map& map) {
    const auto pave = [&](vec2 from, vec2 to, float width_m) {
        map.decals.push_back(strip(Concrete, from, to, width_m, 24));
        map.decals.back().feather = 9.0f / vec2(width_m, glm::distance(from, to));
    };
    for (const float side : {1.0f, -1.0f}) {
        for (const theatre::Corridor& corridor : theatre::corridors) {
            const float z_m = corridor.point(theatre::gate_m, 0).y;
            pave({side * (theatre::gate_m - 25), z_m}, {side * (theatre::gate_m + 85), z_m}, 270);
            for (const float aside_m : {-90.0f, 0.0f, 90.0f})
                pave({side * (theatre::gate_m + 80), z_m + aside_m}, {side * (theatre::depot_m - 15), z_m + aside_m},
                     66);
        }
        for (const vec2 centre : theatre::outposts())
            pave({side * (centre.x - 26), centre.y}, {side * (centre.x + 26), centre.y}, 50);
    }
}

/// Shells fall in salvoes, most of them near the front.
void add_shell_holes(Map& map, Random& random, Scar scar, int salvoes, vec2 widths_m) {
    for (int salvo = 0; salvo < salvoes; ++salvo) {
        const vec3 dice = random.in_cube();
        const vec2 target(250 * dice.x * std::abs(dice.x) + 130 * dice.y, 930 * dice.z - 240);
        for (uint32_t shell = random.below(5); shell < 5; ++shell) {
            const vec2 centre = theatre::on_map(target + 50.0f * (random.in_square() - 0.5f));
            const vec2 turn = direction(random.angle());
            const vec2 u_axis = turn * glm::mix(widths_m.x, widths_m.y, std::pow(random.unit(), 3.0f)),
                       v_axis(-u_axis.y, u_axis.x);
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
    add_ruts(map, random);
    add_shell_holes(map, random, Blast, 380, {12, 40});
    add_shell_holes(map, random, Crater, 400, {6, 34});
    add_concrete(map);
}

} // namespace hg::procgen
