// People, horses, gulls, sheep and the sails of mills: what moves its parts.
#include "procgen/random.h"
#include "procgen/town/designs.h"
#include "procgen/town/parts.h"

#include <array>

namespace hg::procgen::town {
namespace {

constexpr std::array<uint32_t, 6> coats{0x2C3444, 0x9C9484, 0x6C4830, 0x38485C, 0x743028, 0x4C5838};
constexpr std::array<uint32_t, 4> dresses{0x68343C, 0x405468, 0x948468, 0x445440};

Pen painted(const Pen& pen, uint32_t color) {
    return in(pen, {Stuff::Paint, color});
}

/// The head, hat and trunk, from the hips at 0.9 m.
void draw_figure(const Pen& pen, uint32_t clothes, Variant variant, int sides) {
    painted(pen, clothes)
        .scaled({1, 1, 0.72f})
        .lathe({{0.24f, 0.72f}, {0.18f, 1.1f}, {0.27f, 1.42f}, {0.05f, 1.52f}}, sides);
    painted(pen, 0xB48468).lathe({{0.06f, 1.48f}, {0.125f, 1.6f}, {0.11f, 1.73f}}, sides);
    if (variant % 2 == 0)
        painted(pen, 0x26242A).lathe({{0.2f, 1.7f}, {0.11f, 1.73f}, {0.125f, 1.95f}, {0, 1.95f}}, sides);
    else
        painted(pen, variant % 4 == 1 ? 0x988458 : 0x54483C).lathe({{0.22f, 1.69f}, {0.11f, 1.8f}, {0, 1.82f}}, sides);
}

Design design_walker(Variant variant) {
    const bool is_lady = variant % 3 == 0;
    const uint32_t clothes = is_lady ? dresses[variant / 3] : coats[(variant + variant / 6) % coats.size()];
    const vec3 hip(0, 0.9f, 0), shoulder(0, 1.4f, 0);
    const Sketch sketch{
        vec2(0.6f),
        {0.06f, 0.16f},
        {{hip, x_axis, 0.45f}, {hip, x_axis, -0.45f}, {shoulder, x_axis, -0.4f}, {shoulder, x_axis, 0.4f}},
        1.15f};
    return make_design(sketch, [&](const Pen& pen, Detail detail) {
        const int sides = 7 - 2 * detail;
        draw_figure(pen, clothes, is_lady ? 1 : variant, sides);
        if (is_lady)
            painted(pen, clothes).lathe({{0.4f, 0.08f}, {0.39f, 0.5f}, {0.31f, 0.85f}, {0.15f, 1.08f}}, sides + 1);
        for (int limb = 0; limb < 2; ++limb) {
            const Pen side = pen.scaled({limb == 0 ? 1 : -1, 1, 1});
            if (!is_lady)
                painted(side.on_joint(1 + limb), 0x3C3834).tube({{0.1f, 0, 0, 0.075f}, {0.1f, 0.9f, 0, 0.11f}}, 4);
            if (detail != Bare)
                painted(side.on_joint(3 + limb), clothes)
                    .tube({{0.26f, 0.88f, 0.17f, 0.045f}, {0.31f, 1.12f, -0.03f, 0.065f}, {0.23f, 1.43f, 0, 0.09f}}, 4);
        }
        if (variant == 3)
            in(pen, {Stuff::Cloth, 0xC4B4A0})
                .at({0.15f, 2, 0})
                .lathe({{0.55f, 0}, {0.3f, 0.17f}, {0, 0.22f}}, sides + 1);
        if (variant % 6 == 1) painted(pen, 0xB09C70).at({0.1f, 1.55f, -0.25f}).box({{0.6f, 0.36f, 0.4f}, 0.08f});
    });
}

/// A body along z, on four legs that swing on joints 1 to 4.
void draw_horse(const Pen& pen, uint32_t color, int sides) {
    const Pen coat = painted(pen, color);
    coat.tube({{0, 1.3f, -0.95f, 0},
               {0, 1.3f, -0.7f, 0.36f},
               {0, 1.22f, 0, 0.35f},
               {0, 1.3f, 0.6f, 0.34f},
               {0, 1.75f, 1, 0.18f},
               {0, 1.98f, 1.2f, 0.1f}},
              sides);
    coat.tube({{0, 2, 1.1f, 0.1f}, {0, 1.87f, 1.3f, 0.16f}, {0, 1.55f, 1.6f, 0.07f}}, sides);
    painted(pen, 0x282220).tube({{0, 1.45f, -0.9f, 0.06f}, {0, 1.1f, -1.15f, 0.1f}, {0, 0.6f, -1.15f, 0}}, 3);
    for (int leg = 0; leg < 4; ++leg) {
        const vec2 xz(leg % 2 == 0 ? 0.18f : -0.18f, leg < 2 ? 0.55f : -0.6f);
        coat.on_joint(1 + leg).tube({{xz.x, 0, xz.y, 0.07f}, {xz.x, 0.6f, xz.y, 0.07f}, {xz.x, 1.2f, xz.y, 0.16f}}, 4);
    }
}

void draw_wheel(const Pen& hub, Detail detail) {
    const Pen wheel = painted(hub, 0x8C5C34).turned(pi / 2, z_axis);
    wheel.lathe({{0.48f, -0.05f}, {0.6f, -0.05f}, {0.6f, 0.05f}, {0.48f, 0.05f}, {0.48f, -0.05f}}, 12 - 3 * detail);
    for (int spoke = 0; spoke < 4 && detail == Fine; ++spoke)
        rod(wheel.turned(float(spoke) * pi / 4, y_axis), -0.5f * x_axis, 0.5f * x_axis, 0.035f, 3);
}

Design design_cart(Variant variant) {
    const vec3 fore(0, 1.15f, 2.35f), hind(0, 1.15f, 1.2f), front(0, 0.6f, -0.4f), rear(0, 0.6f, -2.2f);
    const Sketch sketch{
        {2, 6},
        {0.08f, 0.25f},
        {{fore, x_axis, 0.45f}, {fore, x_axis, -0.45f}, {hind, x_axis, -0.4f}, {hind, x_axis, 0.4f}, {front}, {rear}},
        1.5f};
    return make_design(sketch, [&](const Pen& pen, Detail detail) {
        const int sides = 7 - 2 * detail;
        draw_horse(pen.at({0, 0, 1.8f}), std::array{0x6C4428u, 0x847868u, 0x3C2C24u}[variant], sides);
        for (const float x : {-0.85f, 0.85f}) {
            draw_wheel(pen.at(front + x * x_axis).on_joint(5), detail);
            draw_wheel(pen.at(rear + x * x_axis).on_joint(6), detail);
            rod(in(pen, dark_oak), {0.6f * x, 0.9f, 0}, {0.45f * x, 1.3f, 2.3f}, 0.04f, 3);
        }
        block(in(pen, timber), {0, 0.8f, -1.3f}, {1.5f, 0.55f, 3});
        draw_figure(pen.at({0, 0.6f, -0.1f}), coats[variant], variant + 1, sides);
        const Pen load = pen.at({0, 1.35f, -1.7f});
        if (variant == 0) in(load, {Stuff::Thatch, 0xBCA058}).at(0.5f * y_axis).box({{1.9f, 1.1f, 2.4f}, 0.35f});
        if (variant == 2) in(load, {Stuff::Plaster, 0xD8D0B8}).at(0.6f * y_axis).box({{1.6f, 1.3f, 2.3f}, 0.4f});
        if (variant != 1) return;
        painted(load, 0x30282C).at(0.45f * y_axis).box({{1.55f, 1.5f, 2.1f}, 0.12f});
        for_each_face(load, {1.6f, 2.15f}, [](const Pen& face, float, int) {
            opening(face.at(0.3f * y_axis), Opening::Casement, {1, 0.65f});
        });
    });
}

void draw_gull(const Pen& pen, Detail detail) {
    painted(pen, 0xE8E8E4).tube({{0, 0, -0.4f, 0.03f}, {0, 0, 0, 0.11f}, {0, 0.03f, 0.35f, 0}}, 5 - detail);
    for (int wing = 0; wing < 2; ++wing) {
        const Pen side = pen.on_joint(1 + wing).scaled({wing == 0 ? 1 : -1, 1, 1});
        in(side, {Stuff::Cloth, 0xE4E6E8})
            .polygon({{0, 0, -0.14f}, {0, 0, 0.14f}, {0.45f, 0.14f, 0.2f}, {0.45f, 0.14f, -0.06f}});
        in(side, {Stuff::Cloth, 0xC8CCD0})
            .polygon({{0.45f, 0.14f, -0.06f}, {0.45f, 0.14f, 0.2f}, {0.95f, 0.06f, -0.14f}});
    }
}

void draw_sheep(const Pen& pen, Detail detail) {
    painted(pen, 0xD8D2BE)
        .tube({{0, 0.6f, -0.7f, 0}, {0, 0.6f, -0.5f, 0.38f}, {0, 0.6f, 0.35f, 0.38f}, {0, 0.6f, 0.6f, 0}},
              7 - 2 * detail);
    painted(pen, 0x3C342C).tube({{0, 0.68f, 0.5f, 0.15f}, {0, 0.3f, 0.88f, 0.06f}}, 4);
    for_each_face(painted(pen, 0x3C342C), {0.36f, 0.7f}, [](const Pen& face, float width, int) {
        rod(face, {width / 2, -0.1f, 0}, {width / 2, 0.4f, 0}, 0.05f, 3);
    });
}

void draw_mill_sails(const Pen& pen, Detail detail) {
    rod(in(pen, dark_oak), -1.5f * z_axis, 0.4f * z_axis, 0.35f, 6);
    for (int sail = 0; sail < 4; ++sail) {
        const Pen arm = pen.on_joint(1).turned(float(sail) * pi / 2 + 0.5f, z_axis);
        rod(in(arm, dark_oak), vec3(0), 10.0f * y_axis, 0.15f);
        in(arm, {Stuff::Cloth, 0xDCD2B8}).polygon({{0.1f, 2, 0}, {2.1f, 2, 0.3f}, {2.1f, 9.8f, 0.3f}, {0.1f, 9.8f, 0}});
        for (int bar = 2; bar <= 10 && detail != Bare; ++bar)
            rod(in(arm, dark_oak), {-0.5f, bar, 0.05f}, {2.2f, bar, 0.38f}, 0.05f, 3);
    }
}

} // namespace

Design design_creature(Kind kind, Variant variant) {
    switch (kind) {
    case Kind::Walker: return design_walker(variant);
    case Kind::Cart: return design_cart(variant);
    case Kind::Gull:
        return make_design({vec2(1), {0.1f, 0.3f}, {{vec3(0), z_axis, 0.5f}, {vec3(0), z_axis, -0.5f}}, 0.8f},
                           draw_gull);
    case Kind::Sheep: return make_design({{0.8f, 1.5f}, {0.08f, 0.2f}}, draw_sheep);
    default: return make_design({.swings = {{vec3(0), z_axis}}, .period_s = 9}, draw_mill_sails);
    }
}

} // namespace hg::procgen::town
