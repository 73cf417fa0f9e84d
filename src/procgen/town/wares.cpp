// Market stalls, and the goods that lie on them and on the quays.
#include "core/color.h"
#include "procgen/random.h"
#include "procgen/town/furniture.h"

#include <array>

namespace hg::procgen::town {
namespace {

constexpr std::array<uint32_t, 6> cloths{0x843830, 0x9C8C6C, 0x3C5C48, 0x987838, 0x8C5038, 0x3A5070},
    fruits{0x983424, 0x6C8430, 0xB87424, 0xB0A040, 0x5C3048, 0x8C949C};

/// Cloth that sags between a ridge pole and two rails, with a scalloped fringe.
void draw_canopy(const Pen& pen, uint32_t color, bool is_striped, Detail detail) {
    constexpr vec2 half(1.95f, 1.55f);
    const int strips = detail == Bare ? 1 : 9;
    for (const float turn : {0.0f, pi})
        for (int strip = 0; strip < strips; ++strip) {
            const Pen cloth =
                in(pen.turned(turn, y_axis), {Stuff::Canvas, is_striped && strip % 2 == 1 ? 0xB8AC90 : color});
            const auto roof = [&](vec2 uv) {
                const float along = (float(strip) + uv.x) / float(strips), slack = std::abs(std::sin(2 * pi * along));
                return vec3((2 * along - 1) * half.x,
                            2.3f + 0.85f * uv.y - (0.12f + 0.13f * slack) * std::sin(pi * uv.y) - 0.09f * slack,
                            half.y * (1 - uv.y));
            };
            sheet(cloth, {1, detail == Fine ? 4 : 1}, roof, [](vec2 uv) { return vec3(0.75f + 0.35f * uv.y); });
            const vec3 left = roof({0, 0}), right = roof({1, 0}), drop(0, -0.16f, 0.02f);
            if (detail == Fine)
                cloth.polygon({right, left, left + drop, glm::mix(left, right, 0.3f) + 1.7f * drop,
                               glm::mix(left, right, 0.7f) + 1.7f * drop, right + drop},
                              0.8f);
        }
    if (detail == Bare) return;
    for_each_face(pen, 2.0f * half - 0.1f, [](const Pen& face, float width, int) {
        rod(in(face, dark_oak), {width / 2, -0.3f, 0}, {width / 2, 2.5f, 0}, 0.05f);
    });
    for (const float x : {-half.x, half.x}) rod(in(pen, dark_oak), {x, 0, 0}, {x, 3.3f, 0}, 0.05f);
}

void draw_parasol(const Pen& pen, uint32_t color, Detail detail) {
    sheet(
        in(pen, {Stuff::Canvas, color}), {detail == Fine ? 16 : 8, 3 - detail},
        [](vec2 uv) {
            const float slack = std::abs(std::sin(8 * pi * uv.x)) * (1 - uv.y);
            const vec2 out = direction(-2 * pi * uv.x) * (2.1f * (1 - uv.y) - 0.25f * slack + 0.02f);
            return vec3(out.x, 2.45f + 0.8f * std::sin(1.4f * uv.y) + 0.05f * slack, out.y);
        },
        [](vec2 uv) { return vec3(0.8f + 0.3f * uv.y - 0.2f * std::abs(std::sin(8 * pi * uv.x))); });
    rod(in(pen, dark_oak), -0.3f * y_axis, 3.45f * y_axis, 0.05f);
}

void draw_logs(const Pen& pen, Random& random, Detail detail) {
    for (int i = 0; i < 9; ++i) {
        const float length = random.between(1.6f, 2.1f), radius = random.between(0.2f, 0.27f);
        const Pen log =
            pen.at({0, i < 5 ? 0.24f : 0.66f, 0.5f * (i < 5 ? float(i - 2) : float(i) - 6.5f)}).turned(pi / 2, z_axis);
        in(log, {Stuff::Thatch, 0x6C5840}).lathe({{radius, -length}, {radius, 1.9f}}, 7 - 2 * detail);
        for (const vec2 end : {vec2(1.9f, 1), vec2(-length, -1)})
            in(log.at(end.x * y_axis).scaled({1, end.y, 1}), {Stuff::Paint, 0xA88858})
                .lathe({{radius, 0}, {0, 0}}, 7 - 2 * detail);
    }
}

/// Sawn boards that season in layers, with sticks between them.
void draw_planks(const Pen& pen, Random& random, Detail detail) {
    const int across = detail == Bare ? 1 : 4;
    for (int layer = 0; layer < 5; ++layer) {
        const Pen level = pen.at(0.38f * float(layer) * y_axis);
        for (const float x : {-2.0f, 2.0f}) block(in(level, dark_oak), x * x_axis, {0.2f, 0.16f, 3});
        for (int board = 0; board < across; ++board) {
            const vec3 foot(random.around(0, 0.4f), 0.16f, bay_middle(2.8f, across, board));
            block(in(level, {}).colored(random.vary({0.3f, 0.2f, 0.1f}, 0.3f, 0.1f)), foot,
                  {5.4f, 0.22f, 2.4f / float(across)});
        }
    }
}

void draw_handcart(const Pen& pen, Detail detail) {
    const Pen bed = pen.at(0.7f * y_axis).turned(0.2f, z_axis);
    block(in(bed, timber), vec3(0), {2, 0.25f, 1.2f});
    for (const float z : {-0.68f, 0.68f}) {
        rod(in(bed, dark_oak), {-2.2f, 0, 0.7f * z}, {0, 0, 0.8f * z}, 0.04f);
        draw_wheel(pen.at({0.1f, 0.6f, z}).turned(pi / 2, y_axis), detail);
    }
    for (const float x : {-0.45f, 0.45f})
        draw_basket(bed.at({x, 0.25f, 0}).scaled(vec3(1.3f)), fruits[x < 0 ? 1 : 2], detail);
}

} // namespace

void draw_crate(const Pen& pen, float side, Detail detail) {
    constexpr std::array<uint32_t, 3> woods{0x8C7450, 0x745C40, 0x847864};
    const uint32_t wood = woods[size_t(100 * side) % woods.size()];
    block(detail == Fine ? painted(pen, 0x282018) : in(pen, {Stuff::Planks, wood}), vec3(0), vec3(side));
    if (detail != Fine) return;
    Random random(wood);
    const auto board = [&](const Pen& face, float brightness) {
        return in(face, {}).colored(random.vary(brightness * hex_color(wood), 0.3f, 0.05f));
    };
    const auto slat = [&](const Pen& face) {
        for (int row = 0; row < 4; ++row)
            relief(board(face, 0.75f), {0, (0.02f + 0.25f * float(row)) * side}, {side, 0.21f * side, 0.015f}, Plain);
    };
    slat(pen.at({0, side, side / 2}).turned(-pi / 2, x_axis));
    for_each_face(pen, vec2(side), [&](const Pen& face, float, int) {
        slat(face);
        for (const float x : {-0.45f, 0.45f})
            relief(board(face, 1.3f), {x * side, 0}, {0.15f * side, side, 0.035f}, Plain);
        relief(board(face, 1.3f).at(side / 2 * y_axis).turned(0.75f, z_axis), {0, -0.6f * side},
               {0.11f * side, 1.2f * side, 0.025f}, Plain);
    });
}

void draw_barrel(const Pen& pen, Detail detail) {
    const int sides = 10 - 3 * detail;
    in(pen, {Stuff::Planks, 0x6C5034})
        .lathe({{0.33f, 0}, {0.42f, 0.35f}, {0.42f, 0.7f}, {0.33f, 1.05f}, {0.29f, 1}, {0, 1}}, sides);
    for (const float y : {0.28f, 0.7f})
        if (detail == Fine) in(pen, iron).lathe({{0.425f, y}, {0.425f, y + 0.06f}}, sides);
}

void draw_sack(const Pen& pen, uint32_t color, Detail detail) {
    trunk(in(pen, {Stuff::Plaster, color}),
          {{0.2f, 0, 0.15f, 0},
           {0.37f, 0.14f, 0.28f, 0},
           {0.35f, 0.5f, 0.25f, 0.02f},
           {0.22f, 0.74f, 0.14f, 0.05f},
           {0.05f, 0.82f, 0.05f, 0.06f},
           {0.12f, 0.94f, 0.07f, 0.1f}},
          8 - 2 * detail);
}

void draw_basket(const Pen& pen, uint32_t color, Detail detail) {
    in(pen, {Stuff::Thatch, 0x846838}).lathe({{0.22f, 0}, {0.34f, 0.25f}, {0.29f, 0.25f}}, 8 - 2 * detail);
    in(pen, {}).colored(hex_color(color) * (detail == Fine ? 0.4f : 1)).lathe({{0.3f, 0.22f}, {0, 0.36f}}, 6 - detail);
    Random random(color);
    for (int i = 0; i < (detail == Fine ? 9 : 0); ++i) {
        const float out = 0.085f * std::sqrt(float(i));
        in(pen, {})
            .colored(random.vary(hex_color(color), 0.4f, 0.2f))
            .turned(2.4f * float(i), y_axis)
            .at({out, 0.4f - 0.45f * out, 0})
            .lathe({{0.08f, -0.06f}, {0.075f, 0.03f}, {0, 0.07f}}, 4);
    }
}

void draw_stall(const Pen& pen, Variant variant, Detail detail) {
    if (variant % 3 == 1)
        draw_parasol(pen, cloths[variant], detail);
    else
        draw_canopy(pen, cloths[variant], variant != 3, detail);
    block(in(pen, {Stuff::Planks, 0x4C3C2C}), {0, -0.3f, 0.65f}, {2.9f, 1.1f, 0.9f});
    if (detail == Bare) return;
    const Pen board = pen.at({0, 0.92f, 0.65f}).turned(0.22f, x_axis);
    block(in(board, timber), vec3(0), {3.2f, 0.06f, 1.3f});
    for (uint32_t i = 0; i < 8; ++i)
        draw_basket(board.at({0.76f * (float(i % 4) - 1.5f), 0.05f, i < 4 ? 0.32f : -0.32f}),
                    fruits[hash(variant, i) % fruits.size()], detail);
    draw_barrel(pen.at({2.1f, 0, 0.5f}), detail);
    lantern(pen.at({-1.2f, 1.85f, 1}), 0.26f, Spot::DoorLamp, detail);
    draw_sack(pen.at({-1.9f, 0, 1.2f}), 0x94805C, detail);
    draw_crate(pen.at({0.9f, 0, 1.6f}).turned(0.3f, y_axis), 0.55f, detail);
    draw_basket(pen.at({0.9f, 0.55f, 1.6f}), fruits[variant], detail);
    draw_person(pen.at({0.4f, 0, -0.4f}).scaled(vec3(people_scale)), 5 * variant + 2, Stance::Talking,
                std::max(detail, Plain));
}

void draw_cargo(const Pen& pen, Variant variant, Detail detail) {
    Random random(variant);
    if (variant == 5) return draw_logs(pen, random, detail);
    if (variant == 3) return draw_handcart(pen, detail);
    if (detail == Fine)
        for (const float radius : {0.2f, 0.3f, 0.4f})
            painted(pen.at({1.9f, 0, 0.9f}), 0x8C7448)
                .lathe({{radius + 0.05f, 0}, {radius, 0.4f - 0.6f * radius}, {radius - 0.05f, 0}}, 9);
    for (int i = 0; i < 8; ++i) {
        const vec3 place = i < 6 ? vec3(i % 3 - 1, 0, i < 3 ? -0.5f : 0.5f) : vec3(float(i) - 6.5f, 1, -0.45f);
        const Pen item = pen.at(place * vec3(1.05f, 1, 1.05f) + vec3(0.1f, 0, 0.1f) * random.in_cube())
                             .turned(random.around(0, 0.3f), y_axis);
        const float size = i < 3 ? 1 + 0.01f * float(i) : random.between(0.6f, 0.95f);
        if (i >= 3 && random.chance(0.25f)) continue;
        if (i >= 3 && variant % 2 == 0 && (variant == 4 || i % 2 == 1))
            draw_sack(item.turned(0.2f, random.on_sphere()), i % 3 == 0 ? 0x9C8C6C : 0x847050, detail);
        else if ((variant % 2 == 0) != (i % 3 == 2))
            draw_crate(item, size, detail);
        else
            draw_barrel(item, detail);
    }
}

void draw_pile(const Pen& pen, Variant variant, Detail detail) {
    Random random(variant);
    if (variant == 5) return draw_logs(pen.scaled({1.5f, 2, 1.4f}), random, detail);
    if (variant == 4) return draw_planks(pen, random, detail);
    for (int tier = 0; tier < 3; ++tier)
        for (int i = 0; i < 2 * (4 - tier); ++i) {
            const int column = i / 2;
            const Pen item =
                pen.at(1.3f * vec3(float(column) - 0.5f * float(3 - tier), tier, i % 2 == 0 ? -0.55f : 0.55f))
                    .turned(random.around(0, 0.12f), y_axis);
            if (tier == 2 && random.chance(0.4f)) continue;
            if (variant == 0)
                draw_barrel(item.scaled({1.4f, 1.27f, 1.4f}), std::max(detail, Plain));
            else if (variant == 1)
                in(item, {Stuff::Plaster, 0xB0A484})
                    .at(0.65f * y_axis)
                    .box({{1.25f, 1.3f, 1.3f}, detail == Bare ? 0 : 0.18f});
            else
                draw_crate(item, random.around(1.27f, 0.03f), detail);
        }
}

} // namespace hg::procgen::town
