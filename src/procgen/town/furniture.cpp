// What stands on quays, streets, yards and hills.
#include "procgen/random.h"
#include "procgen/town/designs.h"
#include "procgen/town/parts.h"

#include <array>

namespace hg::procgen::town {
namespace {

constexpr Finish tarred{Stuff::Planks, 0x4A3C2E}, rope{Stuff::Paint, 0x55462F};
constexpr std::array<uint32_t, 6> bright{0x843830, 0x3A5878, 0x466844, 0x987838, 0x54604C, 0x60584C};

/// A wall from the sea bed up to the pen, green and dark where the tide reaches.
void draw_sea_wall(const Pen& face, float width) {
    constexpr std::array<vec4, 5> rows{{{0.3f, 0.36f, 0.26f, -10},
                                        {0.2f, 0.27f, 0.15f, 0.3f - quay_height_m},
                                        {0.5f, 0.52f, 0.42f, 0.9f - quay_height_m},
                                        {1, 1, 1, 1.4f - quay_height_m},
                                        {0.9f, 0.9f, 0.9f, 0}}};
    for (size_t i = 0; i + 1 < rows.size(); ++i) {
        const auto row = [&](vec2 uv) { return glm::mix(rows[i], rows[i + 1], uv.y); };
        sheet(
            in(face, {Stuff::Stone, 0x867E6C}), {1, 1},
            [&](vec2 uv) { return vec3((uv.x - 0.5f) * width, row(uv).w, -0.06f * row(uv).w); },
            [&](vec2 uv) { return vec3(row(uv)); });
    }
    block(in(face, sandstone), {0, -0.3f, -0.4f}, {width, 0.46f, 1.2f});
}

void draw_bollard(const Pen& pen) {
    in(pen, iron).lathe({{0.24f, 0}, {0.17f, 0.6f}, {0.28f, 0.7f}, {0, 0.85f}}, 6);
}

void draw_quay(const Pen& pen, Variant variant, Detail detail) {
    // It is one stone of an arch, and so wider at the back.
    const vec2 half = quay_size_m / 2.0f;
    const float back = half.x * (1 + quay_size_m.y / quay_radius_m);
    Random random(variant);
    sheet(
        in(pen, {Stuff::Flags, 0x847D6E}), detail == Bare ? ivec2(1) : ivec2(6, 5),
        [&](vec2 uv) { return vec3((2 * uv.x - 1) * glm::mix(half.x, back, uv.y), 0, (1 - 2 * uv.y) * half.y); },
        [&](vec2 uv) {
            return uv.x == 0 || uv.x == 1 ? vec3(1) : random.vary(vec3(random.chance(0.2f) ? 0.55f : 1), 0.2f, 0.08f);
        });
    const Pen face = pen.at({0, 0, half.y});
    draw_sea_wall(face, quay_size_m.x + 0.05f);
    if (detail == Bare) return;
    draw_bollard(face.at({0, 0.1f, -0.5f}));
    if (detail == Fine && variant % 3 == 0) {
        in(face.at({1.3f, 0, -1.5f}), {Stuff::Thatch, 0x8C7850})
            .lathe({{0.5f, 0}, {0.45f, 0.25f}, {0.25f, 0.25f}, {0.2f, 0}}, 8);
        for (int rung = 0; rung < 7; ++rung)
            rod(in(face.at({2, -0.4f * float(rung), 0.3f}), iron), -0.3f * x_axis, 0.3f * x_axis, 0.04f, 3);
        for (const float x : {1.7f, 2.3f}) rod(in(face, iron), {x, -3, 0.3f}, {x, 0.6f, 0.3f}, 0.04f, 3);
    }
    for_each_bay(face, quay_size_m.x, 3,
                 [](const Pen& pile, int) { block(in(pile, tarred), {0, -5, 0.4f}, {0.4f, 5.3f, 0.4f}); });
}

void draw_pier(const Pen& pen, Variant, Detail detail) {
    block(in(pen.turned(pi / 2, y_axis), {Stuff::Planks, 0x7C6E58}), {0, -0.3f, 0},
          {pier_size_m.y, 0.3f, pier_size_m.x});
    for_each_face(pen, pier_size_m, [&](const Pen& face, float width, int side) {
        if (side % 2 == 0) return;
        const Pen wood = in(face, tarred);
        block(wood, {0, -0.7f, -0.1f}, {width, 0.85f, 0.35f});
        for_each_bay(wood, width, 3, [&](const Pen& pile, int) {
            pile.lathe({{0.3f, -11}, {0.28f, 0.8f}}, 6 - detail);
            in(pile, white_trim).lathe({{0.28f, 0.8f}, {0, 0.95f}}, 6 - detail);
            if (detail != Bare) rod(pile, {-2, -2.6f, 0}, {2, -0.6f, 0}, 0.12f);
        });
    });
}

void draw_mole(const Pen& pen, Variant, Detail detail) {
    block(in(pen, {Stuff::Flags, 0x8C8576}), {0, -0.3f, 0}, {mole_size_m.x, 0.3f, mole_size_m.y});
    for_each_face(pen, mole_size_m, [&](const Pen& face, float width, int side) {
        if (side % 2 == 1) draw_sea_wall(face, width);
        if (side == 1) block(in(face, granite), {0, 0, -0.5f}, {width, 1.3f, 0.9f});
        if (side == 3 && detail != Bare) draw_bollard(face.at({0, 0.1f, -0.5f}));
    });
}

void draw_crate(const Pen& pen, float side, Detail detail) {
    constexpr std::array<uint32_t, 3> woods{0x806C4C, 0x60503C, 0x70685C};
    block(in(pen, {Stuff::Planks, woods[size_t(100 * side) % woods.size()]}), vec3(0), vec3(side));
    for (const float y : {0.0f, 0.86f})
        if (detail == Fine) band(in(pen, {Stuff::Paint, 0x4C3C2C}), vec2(side), y * side, 0.13f * side, 0.03f);
}

void draw_barrel(const Pen& pen, Detail detail) {
    in(pen, {Stuff::Planks, 0x7C5634}).lathe({{0.36f, 0}, {0.46f, 0.55f}, {0.36f, 1.1f}, {0, 1.06f}}, 8 - 2 * detail);
    for (const float y : {0.25f, 0.77f})
        if (detail == Fine) in(pen, iron).lathe({{0.435f, y}, {0.435f, y + 0.08f}}, 8);
}

void draw_crane(const Pen& pen, Variant, Detail detail) {
    constexpr vec3 heel(0, 3.4f, 1.6f), tip(0, 15, 10.5f), mast(0, 10.5f, -1);
    const Pen steel = in(pen, {Stuff::Metal, 0x35504A});
    in(pen, granite).lathe({{2.4f, 0}, {2.1f, 1.8f}, {0, 1.8f}}, 8);
    block(in(pen, {Stuff::Planks, 0x8C4434}), {0, 2, -0.6f}, {3.2f, 2.9f, 4.4f});
    gabled_roof(pen.at({0, 4.9f, -0.6f}).turned(pi / 2, y_axis), {4.4f, 3.2f}, 1, slate, timber, detail);
    for (const float sign : {-1.0f, 1.0f}) {
        const Pen side = steel.scaled({sign, 1, 1});
        const vec3 foot = heel + 1.1f * x_axis;
        rod(side, foot, tip, 0.2f);
        rod(side, {1.3f, 4.5f, 0.8f}, mast, 0.16f);
        rod(side, {1.3f, 4.5f, -2.6f}, mast, 0.12f);
        for (int rung = 0; rung < 7 && detail != Bare; ++rung)
            rod(side, glm::mix(foot, tip, float(rung) / 8), glm::mix(foot * vec3(-1, 1, 1), tip, float(rung + 1) / 8),
                0.07f, 3);
        opening(pen.turned(sign * pi / 2, y_axis).at({0, 3.2f, 1.64f}), Opening::Casement, {1.2f, 1});
    }
    rod(in(pen, iron), mast, tip, 0.07f, 3);
    rod(in(pen, rope), tip, {0, 6.4f, tip.z}, 0.06f, 3);
    draw_crate(pen.at({0, 4.8f, tip.z}).turned(0.5f, y_axis), 1.7f, detail);
}

void draw_street_lamp(const Pen& pen, Variant, Detail detail) {
    in(pen, iron).lathe(
        detail == Fine ? std::vector<vec2>{{0.2f, -0.5f}, {0.16f, 0.8f}, {0.07f, 1.1f}, {0.05f, 3.7f}, {0.18f, 3.9f}}
                       : std::vector<vec2>{{0.13f, -0.5f}, {0.07f, 3.9f}},
        detail == Fine ? 6 : 3);
    lantern(pen.at(3.9f * y_axis), 0.6f, Spot::Lamp, detail);
}

void draw_fountain(const Pen& pen, Variant, Detail detail) {
    constexpr float r = fountain_radius_m;
    const int sides = 20 - 6 * detail;
    in(pen, sandstone)
        .lathe({{r + 1.4f, -1.5f}, {r + 1.4f, 0.3f}, {r + 0.4f, 0.3f}, {r + 0.4f, 1}, {r - 0.3f, 1}, {r - 0.3f, 0.3f}},
               sides);
    in(pen, {Stuff::Flags, 0x587870}).lathe({{r, 0.32f}, {0, 0.32f}}, sides);
    in(pen, {Stuff::Plaster, 0xA8A08C})
        .lathe({{1, 0},
                {0.5f, 1.7f},
                {2.1f, 2.3f},
                {2.1f, 2.5f},
                {0.4f, 2.3f},
                {0.3f, 3.5f},
                {1.1f, 3.9f},
                {0.2f, 3.9f},
                {0, 4.8f}},
               sides);
}

void draw_statue(const Pen& pen, Variant, Detail detail) {
    for (int step = 0; step < 3; ++step)
        band(in(pen, granite), vec2(2.4f), -1, 1.9f - 0.3f * float(step), 0.45f * float(step));
    block(in(pen, sandstone), vec3(0), {1.9f, 3, 1.9f});
    in(pen, white_trim).lathe({{0.8f, 3}, {0.6f, 3.4f}, {0.5f, 10}, {0.9f, 10.5f}, {0, 10.5f}}, 10 - 2 * detail);
    in(pen, gilt).lathe({{0.5f, 10.5f}, {0.28f, 11.8f}, {0.42f, 12.5f}, {0.1f, 12.7f}, {0.22f, 13}, {0, 13.25f}}, 6);
    rod(in(pen, gilt), {0.3f, 12.4f, 0}, {0.8f, 13.4f, 0.4f}, 0.1f);
}

void draw_stall(const Pen& pen, Variant variant, Detail detail) {
    block(in(pen, timber), {0, -0.3f, 0.5f}, {3.2f, 1.2f, 1.2f});
    if (variant % 3 == 1) {
        slopes(in(pen.at(2.4f * y_axis), {Stuff::Cloth, variant == 1 ? 0x8C8470 : bright[variant]}), {3.9f, 3.3f},
               vec2(0), 1.2f, detail);
    } else if (variant == 5) {
        gabled_roof(pen.at(2.5f * y_axis), {3.4f, 2.6f}, 0.9f, timber, timber, detail);
    } else {
        for (const float z : {0.0f, pi})
            awning(pen.turned(z, y_axis).at(3.0f * y_axis), {3.8f, 1.6f}, bright[variant], detail);
    }
    if (detail == Bare) return;
    for_each_face(pen, {3.4f, 2.8f}, [](const Pen& face, float width, int) {
        rod(in(face, dark_oak), {width / 2, -0.3f, 0}, {width / 2, 2.45f, 0}, 0.06f, 3);
    });
    for_each_bay(pen.at({0, 0.9f, 0.6f}), 3, 4, [&](const Pen& heap, int index) {
        in(heap, {Stuff::Paint, bright[(variant + uint32_t(index)) % bright.size()]})
            .lathe({{0.36f, 0}, {0.26f, 0.2f}, {0, 0.3f}}, 5);
    });
    draw_barrel(pen.at({2.1f, 0, 0.7f}), detail);
}

void draw_cargo(const Pen& pen, Variant variant, Detail detail) {
    Random random(variant);
    for (int i = 0; i < 9; ++i) {
        const vec3 place = i < 6 ? vec3(i % 3 - 1, 0, i < 3 ? -0.5f : 0.5f) : vec3(float(i - 7) * 0.9f, 0.9f, 0);
        const Pen item = pen.at(1.15f * place).turned(random.around(0, 0.25f), y_axis);
        const float size = random.between(0.8f, 1.15f);
        if (i >= 6 && random.chance(0.4f)) continue;
        if (variant == 5) {
            const Pen log = in(pen, {Stuff::Planks, 0x94744C})
                                .at({0, i < 5 ? 0.3f : 0.8f, 0.6f * (i < 5 ? float(i - 2) : float(i) - 6.5f)});
            log.turned(pi / 2, z_axis)
                .lathe({{0, -2.4f * size}, {0.3f, -2.4f * size}, {0.3f, 2.4f}, {0, 2.4f}}, 6 - detail);
        } else if (variant == 4 || (variant == 2 && i % 2 == 1)) {
            in(item, {Stuff::Plaster, 0x9C8C6C})
                .at(0.5f * y_axis)
                .box({vec3(size, 1.05f, 1), detail == Fine ? 0.2f : 0});
        } else if ((variant % 2 == 0) != (i % 3 == 2)) {
            draw_crate(item, size, detail);
        } else {
            draw_barrel(item, detail);
        }
    }
}

void draw_shed(const Pen& pen, Variant variant, Detail detail) {
    const Finish wall = std::array{timber, red_brick, Finish{Stuff::Plaster, 0xD8C8A4}}[variant];
    walls(in(pen, wall), {5, 3.6f}, 2.7f, detail);
    gabled_roof(pen.at(2.7f * y_axis), {5, 3.6f}, 1.4f, variant == 1 ? slate : terracotta, wall, detail);
    opening(pen.at({-0.8f, 0.1f, 1.85f}), Opening::Gate, {1.5f, 2.1f}, 0, 0x5C6848);
}

void draw_fence(const Pen& pen, Variant, Detail detail) {
    const Pen wood = in(pen, {Stuff::Paint, 0xA89878});
    for (const float y : {0.45f, 0.95f}) rod(wood, {-2, y, 0}, {2, y, 0}, 0.07f, 3);
    for_each_bay(wood, 4, detail == Fine ? 3 : 2,
                 [](const Pen& post, int) { rod(post, -0.5f * y_axis, 1.2f * y_axis, 0.08f, 3); });
}

void draw_laundry(const Pen& pen, Variant, Detail) {
    in(pen, dark_oak)
        .tube({{-2.5f, -0.5f, 0, 0.06f}, {-2.5f, 2.3f, 0, 0.05f}, {2.5f, 2.3f, 0, 0.02f}, {2.5f, -0.5f, 0, 0.06f}}, 3);
    for_each_bay(pen, 4.6f, 4, [](const Pen& piece, int index) {
        in(piece, {Stuff::Cloth, index == 1 ? 0x7C98B8u : 0xE0DCD0u})
            .polygon({{-0.45f, 0.9f + 0.3f * float(index % 2), 0.4f},
                      {0.45f, 0.9f + 0.3f * float(index % 2), 0.4f},
                      {0.45f, 2.3f, 0},
                      {-0.45f, 2.3f, 0}});
    });
}

void draw_haystack(const Pen& pen, Variant, Detail detail) {
    in(pen, {Stuff::Thatch, 0xBCA058}).lathe({{1.5f, -0.4f}, {1.7f, 1.2f}, {1.1f, 2.5f}, {0, 3.4f}}, 9 - 2 * detail);
}

/// Leaning pillars of rock, to be sunk into a steep slope.
void draw_crag(const Pen& pen, Variant variant, Detail detail) {
    Random random(variant);
    for (int i = 0; i < 7; ++i) {
        const vec2 place = direction(2.4f * float(i)) * 3.2f * std::sqrt(float(i)),
                   top = 0.12f + 0.4f * random.in_square();
        const vec3 size = vec3(10, 17 - float(i), 8.5f) * (1.0f + 0.3f * random.in_cube());
        const Pen pillar = in(pen, {Stuff::Rock, i % 2 == 0 ? 0x787264u : 0x68645Au})
                               .at({place.x, -1.2f * float(i), place.y})
                               .turned(random.angle(), y_axis);
        pillar.turned(0.22f, random.on_sphere())
            .box({size, detail == Bare ? 0 : 0.14f * std::min(size.x, size.z) * std::min(top.x, top.y) / 0.7f, top,
                  0.3f * place});
    }
}

/// Between two tubs of flowers.
void draw_bench(const Pen& pen, Variant variant, Detail detail) {
    const Pen wood = in(pen, {Stuff::Planks, 0x44583C});
    block(wood, {0, 0.45f, 0}, {2.2f, 0.08f, 0.55f});
    block(wood, {0, 0.65f, -0.3f}, {2.2f, 0.4f, 0.07f});
    for (const float x : {-1.0f, 1.0f}) {
        block(in(pen, iron), {x, -0.2f, -0.05f}, {0.08f, 0.65f, 0.55f});
        const Pen tub = pen.at({1.9f * x, 0, 0});
        in(tub, sandstone).lathe({{0.35f, -0.2f}, {0.55f, 0.7f}}, 6);
        in(tub, {Stuff::Thatch, 0x3C5428}).lathe({{0.5f, 0.65f}, {0.6f, 0.95f}, {0, 1.3f}}, 6);
        for (int bloom = 0; bloom < (detail == Fine ? 7 : 0); ++bloom)
            in(tub.turned(2.4f * float(bloom), y_axis), {Stuff::Paint, bright[3 * variant]})
                .at({0.2f + 0.05f * float(bloom), 1.15f - 0.04f * float(bloom), 0})
                .box({vec3(0.18f)});
    }
}

struct Piece {
    void (*draw)(const Pen&, Variant, Detail);
    vec2 size_m;
};

constexpr std::array<Piece, size_t(Kind::Clipper) - size_t(Kind::Quay)> pieces{{
    {draw_quay, quay_size_m},
    {draw_pier, pier_size_m},
    {draw_mole, mole_size_m},
    {draw_crane, {5, 5}},
    {draw_street_lamp, {0.5f, 0.5f}},
    {draw_fountain, {12, 12}},
    {draw_statue, {5, 5}},
    {draw_stall, {4.6f, 3.4f}},
    {draw_cargo, {4, 2.6f}},
    {draw_shed, {5, 3.6f}},
    {draw_fence, {4, 0.3f}},
    {draw_laundry, {5, 1}},
    {draw_haystack, {3.4f, 3.4f}},
    {draw_crag, {1, 1}},
    {draw_bench, {5, 1.2f}},
}};

} // namespace

Design design_furniture(Kind kind, uint32_t variant) {
    const Piece& piece = pieces.at(size_t(kind) - size_t(Kind::Quay));
    return make_design({piece.size_m, {0.1f, 0.4f}},
                       [&](const Pen& pen, Detail detail) { piece.draw(pen, variant, detail); });
}

} // namespace hg::procgen::town
