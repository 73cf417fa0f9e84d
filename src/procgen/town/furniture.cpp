// What stands in streets and yards.
#include "procgen/town/furniture.h"
#include "procgen/random.h"

#include <array>

namespace hg::procgen::town {
namespace {

void draw_fountain(const Pen& pen, Variant, Detail detail) {
    constexpr float r = fountain_radius_m;
    const int sides = 20 - 6 * detail;
    in(pen, sandstone)
        .lathe({{r + 1.4f, -1.5f}, {r + 1.4f, 0.3f}, {r + 0.4f, 0.3f}, {r + 0.4f, 1}, {r - 0.3f, 1}, {r - 0.3f, 0.3f}},
               sides);
    in(pen, {Stuff::Flags, 0x4C584C}).lathe({{r, 0.32f}, {0, 0.32f}}, sides);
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

void draw_shed(const Pen& pen, Variant variant, Detail detail) {
    const Finish wall = std::array{timber, red_brick, Finish{Stuff::Plaster, 0xA89878}}[variant];
    walls(in(pen, wall), {5, 3.6f}, 2.7f, detail);
    gabled_roof(pen.at(2.7f * y_axis), {5, 3.6f}, 1.4f, variant == 1 ? slate : terracotta, wall, detail);
    opening(pen.at({-0.8f, 0.1f, 1.85f}), Opening::Gate, {1.5f, 2.1f}, 0, 0x5C6848);
}

/// Of rails, of pales or of dry stone.
void draw_fence(const Pen& pen, Variant variant, Detail detail) {
    if (variant == 2) return block(in(pen, {Stuff::Stone, 0x847C6C}), -y_axis, {fence_length_m, 1.9f, 0.55f});
    const Pen wood = in(pen, {Stuff::Cloth, variant == 0 ? 0x7C6444u : 0xA8A08Cu});
    if (detail == Bare) return relief(wood, {0, 0.2f}, {fence_length_m, variant == 0 ? 0.6f : 0.9f, 0}, Plain);
    for (const float y : {0.35f, 0.85f})
        relief(wood, {0, y}, {fence_length_m, variant == 0 ? 0.2f : 0.1f, 0.04f}, Plain);
    for_each_bay(wood, fence_length_m, variant == 0 ? 3 : 11, [](const Pen& pale, int index) {
        relief(pale, {0, -0.6f}, {0.2f, 1.7f + 0.07f * float(index % 3), 0}, Plain);
    });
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

/// Along x, with the street towards +z.
void draw_kerb(const Pen& pen, Variant, Detail detail) {
    const int stones = detail == Fine ? 5 : 1;
    Random random(1);
    for_each_bay(pen, kerb_length_m, stones, [&](const Pen& stone, int) {
        block(in(stone, {Stuff::Plaster}).colored(random.vary({0.29f, 0.265f, 0.22f}, 0.15f, 0.03f)), -0.3f * y_axis,
              {kerb_length_m / float(stones) - 0.04f, 0.44f, 0.34f});
    });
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
            in(tub.turned(2.4f * float(bloom), y_axis), {Stuff::Paint, variant == 0 ? 0x943830u : 0xB89040u})
                .at({0.2f + 0.05f * float(bloom), 1.15f - 0.04f * float(bloom), 0})
                .box({vec3(0.18f)});
    }
}

struct Piece {
    void (*draw)(const Pen&, Variant, Detail);
    vec2 size_m;
};

constexpr std::array<Piece, size_t(Kind::Clipper) - size_t(Kind::Mooring)> pieces{{
    {draw_mooring, {1, 1}},
    {draw_bridge, bridge_size_m},
    {draw_pier, pier_size_m},
    {draw_mole, mole_size_m},
    {draw_crane, {5, 5}},
    {draw_street_lamp, {0.5f, 0.5f}},
    {draw_fountain, {12, 12}},
    {draw_statue, {5, 5}},
    {draw_stall, {4.6f, 3.4f}},
    {draw_cargo, {4, 2.6f}},
    {draw_pile, {6, 3.4f}},
    {draw_shed, {5, 3.6f}},
    {draw_fence, {fence_length_m, 0.3f}},
    {draw_laundry, {5, 1}},
    {draw_haystack, {3.4f, 3.4f}},
    {draw_bench, {5, 1.2f}},
    {draw_kerb, {kerb_length_m, 0.3f}},
    {draw_slipway, slipway_size_m},
}};

} // namespace

void draw_street_lamp(const Pen& pen, Variant, Detail detail) {
    in(pen, iron).lathe(
        detail == Fine ? std::vector<vec2>{{0.2f, -0.5f}, {0.16f, 0.8f}, {0.07f, 1.1f}, {0.05f, 3.7f}, {0.18f, 3.9f}}
                       : std::vector<vec2>{{0.13f, -0.5f}, {0.07f, 3.9f}},
        detail == Fine ? 6 : 3);
    lantern(pen.at(3.9f * y_axis), 0.6f, Spot::Lamp, detail);
}

Design design_furniture(Kind kind, uint32_t variant) {
    const Piece& piece = pieces.at(size_t(kind) - size_t(Kind::Mooring));
    return make_design({.size_m = piece.size_m,
                        .errors_m = {0.1f, 0.26f},
                        .shaded_foot_m = kind > Kind::Mole && kind < Kind::Kerb ? 0.9f : 0},
                       [&](const Pen& pen, Detail detail) { piece.draw(pen, variant, detail); });
}

} // namespace hg::procgen::town
