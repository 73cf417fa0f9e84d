// Moorings, bridges, piers and cranes.
#include "procgen/random.h"
#include "procgen/town/furniture.h"

#include <array>

namespace hg::procgen::town {
namespace {

constexpr Finish tarred{Stuff::Planks, 0x4A3C2E}, rope{Stuff::Paint, 0x6C5838};

void draw_ladder(const Pen& pen) {
    for (int rung = 0; rung < 7; ++rung)
        rod(in(pen.at({0, -0.4f * float(rung), 0.3f}), iron), -0.3f * x_axis, 0.3f * x_axis, 0.04f, 3);
    for (const float x : {-0.3f, 0.3f}) rod(in(pen, iron), {x, -3, 0.3f}, {x, 0.6f, 0.3f}, 0.04f, 3);
}

/// Down the wall and into the water, greener as they go.
void draw_steps(const Pen& pen) {
    constexpr int steps = 11;
    for (int step = 0; step < steps; ++step) {
        const float share = float(step) / steps;
        block(in(pen, granite).colored(glm::mix(vec3(0.24f, 0.215f, 0.17f), vec3(0.05f, 0.07f, 0.035f), share * share)),
              {2.8f - 0.5f * float(step), -7, 0.65f}, {0.5f, 6.9f - 0.27f * float(step), 1.3f});
    }
}

/// The ring of an arch, stone by stone. `arch(share, out_m)` runs round it.
void draw_voussoirs(const Pen& face, const std::function<vec3(float, float)>& arch, Detail detail) {
    const int stones = detail == Fine ? 21 : 5;
    const float joint = detail == Fine ? 0.0014f : 0;
    for (int stone = 0; stone < stones; ++stone) {
        const float from = float(stone) / float(stones) + joint, to = float(stone + 1) / float(stones) - joint;
        const float depth_m = stone == stones / 2 ? 0.66f : 0.52f;
        const vec3 color = random_at(arch(from, 0)).vary({0.29f, 0.25f, 0.18f}, 0.3f, 0.05f);
        in(face.at(0.055f * z_axis), {Stuff::Plaster})
            .colored(color * (0.4f + 0.6f * std::sin(pi * from)))
            .polygon({arch(from, 0), arch(to, 0), arch(to, depth_m), arch(from, depth_m)});
    }
    sheet(painted(face.at(0.04f * z_axis), 0x302C24), {stones, 1}, [&](vec2 uv) { return arch(uv.x, 0.5f * uv.y); });
}

void draw_angler(const Pen& pen, Detail detail) {
    constexpr vec3 tip(0.3f, 1.7f, 3.2f);
    draw_person(pen.scaled(vec3(people_scale)), 5, Stance::Sitting, detail);
    rod(in(pen, dark_oak), {0, 0.2f, 0.3f}, tip, 0.022f, 3);
    draw_basket(pen.at({0.8f, 0, -0.2f}), 0x8C949C, Plain);
}

} // namespace

void draw_bollard(const Pen& pen) {
    in(pen, iron).lathe({{0.24f, 0}, {0.17f, 0.5f}, {0.28f, 0.6f}, {0, 0.75f}}, 8);
    in(pen, rope).lathe({{0.2f, 0.16f}, {0.26f, 0.25f}, {0.18f, 0.34f}}, 8);
}

void draw_mooring(const Pen& pen, Variant variant, Detail detail) {
    if (variant % 2 == 0) draw_bollard(pen.at({0, 0.1f, -0.5f}));
    if (variant == 3) draw_steps(pen);
    if (variant == 0 && detail == Fine) draw_ladder(pen.at(2.0f * x_axis));
    if (variant == 4 && detail != Bare) draw_angler(pen.at({-2.4f, 0.14f, -0.2f}), detail);
    Random random(variant);
    for_each_bay(pen, quay_width_m, int(variant % 3), [&](const Pen& bay, int) {
        const vec3 lean = random.in_cube();
        const Pen pile = in(bay.at({lean.x, 0, 0.5f}).turned(0.05f * lean.z, z_axis), tarred);
        pile.lathe({{0.26f, -5}, {0.22f, 0.5f + 0.4f * lean.y}, {0, 0.58f + 0.4f * lean.y}}, 7 - 2 * detail);
        in(pile, rope).lathe({{0.26f, -0.3f}, {0.26f, -0.05f}}, 7 - 2 * detail);
        painted(pile, 0x242C18).lathe({{0.28f, -quay_height_m - 1}, {0.25f, 0.6f - quay_height_m}}, 7 - 2 * detail);
    });
}

/// A post of a parapet, 1.6 m high, with a plinth and a moulded cap. Without a lamp it bears an urn of flowers.
void draw_pedestal(const Pen& pen, bool has_urn, Detail detail) {
    const Pen stone = in(pen, sandstone), moulding = in(pen, {Stuff::Plaster, 0x948870});
    if (detail == Bare) return block(stone, vec3(0), {1, 1.6f, 0.9f});
    stone.at(0.75f * y_axis).box({{0.86f, 1.5f, 0.76f}, 0.04f});
    moulding.at(0.15f * y_axis).box({{1.15f, 0.5f, 1.05f}, 0.05f, {0.86f, 0.86f}});
    moulding.at(1.42f * y_axis).box({{0.9f, 0.14f, 0.8f}, 0, {1.25f, 1.25f}});
    moulding.at(1.56f * y_axis).box({{1.16f, 0.16f, 1.04f}, 0.04f, {0.82f, 0.82f}});
    if (!has_urn) return;
    const Pen urn = moulding.at(1.62f * y_axis);
    urn.lathe({{0.24f, 0}, {0.09f, 0.14f}, {0.3f, 0.32f}, {0.3f, 0.55f}, {0.42f, 0.64f}, {0, 0.6f}}, 8);
    Random random(3);
    for (int sprig = 0; sprig < 36 && detail == Fine; ++sprig)
        painted(urn, sprig % 4 == 0   ? 0xB04848
                     : sprig % 2 == 0 ? 0x3C5428
                                      : 0x587034)
            .at(vec3(0, 0.75f, 0) + vec3(0.42f, 0.24f, 0.42f) * random.on_sphere())
            .turned(1, random.on_sphere())
            .box({vec3(0.2f, 0.08f, 0.16f)});
}

void draw_bridge(const Pen& pen, Variant, Detail detail) {
    constexpr vec2 half = bridge_size_m / 2.0f;
    constexpr float pier_z = 0.38f * half.y, spring_m = 0.2f - quay_height_m;
    const int steps = detail == Fine ? 10 : 4;
    const auto road = [&](float z) { return bridge_rise_m(z / half.y); };
    sheet(
        in(pen, {Stuff::Setts, 0x7C7466}), {6, steps},
        [&](vec2 uv) {
            const float z = (1 - 2 * uv.y) * (half.y + 0.4f);
            return vec3((2 * uv.x - 1) * half.x, road(z) + 0.1f, z);
        },
        [](vec2 uv) {
            return random_at({9.0f * uv, 0}).vary(vec3(0.8f - 0.25f * std::cos(6 * pi * uv.x)), 0.25f, 0.08f);
        });
    for (const float sign : {-1.0f, 1.0f}) {
        const Pen face = pen.turned(sign * pi / 2, y_axis).at({0, 0, half.x});
        for (const vec2 span :
             {vec2(-half.y, -pier_z - 0.6f), vec2(0.6f - pier_z, pier_z - 0.6f), vec2(pier_z + 0.6f, half.y)}) {
            const float middle = (span.x + span.y) / 2, rise = road(middle) - 0.6f - spring_m;
            const auto arch = [&](float u, float out) {
                return vec3(middle - std::cos(pi * u) * ((span.y - span.x) / 2 + out),
                            spring_m + (rise + out) * std::sin(pi * u), 0);
            };
            sheet(
                in(face, granite), {steps, 1},
                [&](vec2 uv) { return glm::mix(arch(uv.x, 0), vec3(arch(uv.x, 0).x, road(arch(uv.x, 0).x), 0), uv.y); },
                [&](vec2 uv) {
                    return glm::mix(vec3(0.4f, 0.5f, 0.35f), vec3(1.3f), std::max(uv.y, std::sin(pi * uv.x))) *
                           (1 - uv.y * random_at(arch(uv.x, 0)).between(0, 0.6f));
                });
            draw_voussoirs(face, arch, detail);
            sheet(in(face, {Stuff::Stone, 0x48483C}), {steps, 1},
                  [&](vec2 uv) { return arch(uv.x, 0) + (uv.y - 1) * half.x * z_axis; });
        }
        for (const float x : {-half.y, -pier_z, pier_z, half.y}) {
            block(in(face, granite), {x, spring_m, -half.x / 2}, {1.3f, road(x) - 0.2f - spring_m, half.x + 1.2f});
            in(face.at({x, spring_m, 0}), {Stuff::Stone, 0x444834}).lathe({{1.3f, -12}, {1.2f, 0.7f}, {0, 1.7f}}, 6);
            draw_pedestal(face.at({x, road(x) - 0.2f, -0.1f}), std::abs(x) == half.y, detail);
            if (std::abs(x) < half.y)
                draw_street_lamp(face.at({x, road(x) + 1.4f, -0.1f}).scaled(vec3(0.75f)), 0, detail);
        }
        if (detail != Bare)
            for (const vec2 idler : {vec2(sign - 2.3f, 4), vec2(sign - 1.4f, 9), vec2(7.2f, 1)})
                draw_person(face.at({idler.x, road(idler.x) + 0.1f, -0.68f}), Variant(idler.y + sign), Stance::Leaning,
                            detail);
        for (const float y : {0.1f, 1.05f}) {
            std::vector<vec4> rail;
            for (int i = -steps; i <= steps; i += 2)
                rail.emplace_back(half.y * float(i) / float(steps), road(half.y * float(i) / float(steps)) + y, -0.1f,
                                  0.19f);
            in(face, sandstone).tube(rail, 4);
        }
        const int balusters = detail != Bare ? int(std::ceil((2 * half.y - 0.4f) / 0.45f)) : 0;
        for (int i = 0; i < balusters; ++i) {
            const float x = 0.4f - half.y + 0.45f * float(i);
            painted(face, 0x7C725C).at({x, road(x), -0.1f}).lathe({{0.07f, 0.1f}, {0.13f, 0.45f}, {0.06f, 1}}, 4);
        }
    }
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

} // namespace hg::procgen::town
