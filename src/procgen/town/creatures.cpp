// People, horses, gulls, sheep and the sails of mills: what moves its parts.
#include "procgen/random.h"
#include "procgen/town/furniture.h"

#include <array>

namespace hg::procgen::town {
namespace {

constexpr vec2 figure_errors_m{0.035f, 0.09f};
constexpr float last_figure_error_m = 0.28f;

/// A knee bends most while its leg swings forwards.
Design design_walker(Variant variant) {
    const vec3 knee = knee_m * y_axis, hip = hip_m * y_axis, shoulder = shoulder_m * y_axis;
    const Sketch sketch{vec2(0.6f),
                        figure_errors_m,
                        {{hip, x_axis, 0.45f, -0.14f},
                         {hip, x_axis, -0.45f, -0.14f},
                         {shoulder, x_axis, 0.5f},
                         {shoulder, x_axis, -0.5f},
                         {knee, x_axis, 0.46f, 0.46f, 1.1f, 1},
                         {knee, x_axis, -0.46f, 0.46f, 1.1f, 2},
                         {hip, {0, 0.94f, 0.34f}, 0.22f}},
                        1.15f,
                        0.5f,
                        last_figure_error_m};
    return make_design(sketch,
                       [&](const Pen& pen, Detail detail) { draw_person(pen, variant, Stance::Walking, detail); });
}

Design design_idler(Variant variant) {
    constexpr std::array stances{Stance::Akimbo,  Stance::Talking, Stance::Pointing, Stance::ArmsFolded,
                                 Stance::Talking, Stance::Akimbo,  Stance::Stooping};
    return make_design(
        {.size_m = vec2(0.6f), .errors_m = figure_errors_m, .shaded_foot_m = 0.5f, .last_error_m = last_figure_error_m},
        [&](const Pen& pen, Detail detail) { draw_person(pen, variant, stances[variant % stances.size()], detail); });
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

Design design_cart(Variant variant) {
    const vec3 fore(0, 1.15f, 2.35f), hind(0, 1.15f, 1.2f), front(0, 0.6f, -0.4f), rear(0, 0.6f, -2.2f);
    const Sketch sketch{
        {2, 6},
        {0.08f, 0.25f},
        {{fore, x_axis, 0.45f}, {fore, x_axis, -0.45f}, {hind, x_axis, -0.4f}, {hind, x_axis, 0.4f}, {front}, {rear}},
        1.5f,
        0,
        0.55f};
    return make_design(sketch, [&](const Pen& pen, Detail detail) {
        const int sides = 7 - 2 * detail;
        draw_horse(pen.at({0, 0, 1.8f}), std::array{0x6C4428u, 0x847868u, 0x3C2C24u}[variant], sides);
        for (const float x : {-0.85f, 0.85f}) {
            draw_wheel(pen.at(front + x * x_axis).on_joint(5), detail);
            draw_wheel(pen.at(rear + x * x_axis).on_joint(6), detail);
            rod(in(pen, dark_oak), {0.6f * x, 0.9f, 0}, {0.45f * x, 1.3f, 2.3f}, 0.04f, 3);
        }
        block(in(pen, timber), {0, 0.8f, -1.3f}, {1.5f, 0.55f, 3});
        draw_person(pen.at({0, 1.35f, -0.1f}), std::array{5u, 8u, 4u}[variant], Stance::Sitting, detail);
        const Pen load = pen.at({0, 1.35f, -1.7f});
        if (variant == 0)
            trunk(in(load, {Stuff::Thatch, 0xA08848}),
                  {{0.8f, -0.1f, 1.2f, 0}, {1.1f, 0.4f, 1.45f, 0}, {0.8f, 1, 1.1f, 0}, {0, 1.3f, 0, 0}}, 2 * sides,
                  0.08f);
        for (int barrel = 0; variant == 2 && barrel < 5; ++barrel)
            draw_barrel(load.at({0.52f, barrel < 3 ? 0.3f : 0.98f,
                                 0.8f * (barrel < 3 ? float(barrel - 1) : float(barrel) - 3.5f)})
                            .turned(pi / 2, z_axis),
                        detail);
        if (variant != 1) return;
        painted(load, 0x30282C).at(0.45f * y_axis).box({{1.55f, 1.5f, 2.1f}, 0.12f});
        for_each_face(load, {1.6f, 2.15f}, [](const Pen& face, float, int) {
            opening(face.at(0.3f * y_axis), Opening::Casement, {1, 0.65f});
        });
    });
}

void draw_gull(const Pen& pen, Detail detail) {
    painted(pen, 0xD0D0C8)
        .tube({{0, 0, -0.34f, 0.02f},
               {0, 0, -0.05f, 0.08f},
               {0, 0.01f, 0.14f, 0.05f},
               {0, 0.03f, 0.22f, 0.05f},
               {0, 0, 0.33f, 0}},
              5 - detail);
    for (int wing = 0; wing < 2; ++wing) {
        const Pen side = pen.on_joint(1 + wing).scaled({wing == 0 ? 1 : -1, 1, 1});
        const auto feathers = [](vec2 uv) {
            const float chord = 0.22f * std::sqrt(1.001f - uv.x * uv.x);
            return vec3(0.72f * uv.x, 0.13f * std::sin(2.5f * uv.x),
                        0.08f + 0.1f * std::sin(4.4f * uv.x) - chord * uv.y);
        };
        sheet(in(side, {Stuff::Cloth, 0xA8ACB0}), {6 - 2 * detail, 1}, feathers,
              [](vec2 uv) { return vec3(uv.x > 0.8f ? 0.08f : 1 + 0.6f * uv.y); });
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
    case Kind::Idler: return design_idler(variant);
    case Kind::Cart: return design_cart(variant);
    case Kind::Gull:
        return make_design({vec2(1), {0.1f, 0.3f}, {{vec3(0), z_axis, 0.5f}, {vec3(0), z_axis, -0.5f}}, 0.8f},
                           draw_gull);
    case Kind::Sheep: return make_design({{0.8f, 1.5f}, {0.08f, 0.2f}}, draw_sheep);
    case Kind::Lens:
        return make_design({}, [](const Pen& pen, Detail) {
            in(pen, {Stuff::Lantern, 0xB8B898}).lathe({{1.7f, -1.1f}, {1.7f, 1.3f}}, 12);
        });
    default: return make_design({.swings = {{vec3(0), z_axis}}, .period_s = 9}, draw_mill_sails);
    }
}

} // namespace hg::procgen::town
