// The townsfolk, 1.75 m tall. Outlines are rings for `trunk`. All above the hips is drawn upright, and bent by its pen.
#include "procgen/town/furniture.h"

#include <array>

namespace hg::procgen::town {
namespace {

enum class Garb : uint8_t { Coat, Shirt, Gown };
enum class Hat : uint8_t { Top, Bowler, Cap, Straw, Bonnet };
enum class Load : uint8_t { None, Cane, Parasol, Basket, Sack, Crate };

struct Person {
    Garb garb;
    Hat hat;
    Load load;
    uint32_t upper, lower, trim; ///< The trim is a waistcoat, or a shawl and an apron or an overskirt.
};

constexpr std::array<Person, 12> people{{
    {Garb::Coat, Hat::Top, Load::Cane, 0x303444, 0x8C8678, 0xA08448},
    {Garb::Shirt, Hat::Cap, Load::Sack, 0xB0A890, 0x5C4C38, 0x6C4830},
    {Garb::Gown, Hat::Bonnet, Load::Basket, 0x845838, 0x745440, 0xBCB4A0},
    {Garb::Gown, Hat::Straw, Load::Parasol, 0x745C60, 0x9C9480, 0x6C545C},
    {Garb::Coat, Hat::Bowler, Load::None, 0x745434, 0x48443C, 0xA49464},
    {Garb::Shirt, Hat::Straw, Load::None, 0xB8B4A8, 0x445470, 0x7C3C30},
    {Garb::Gown, Hat::Bonnet, Load::None, 0x505C6C, 0x444E60, 0xB4AC9C},
    {Garb::Shirt, Hat::Cap, Load::Crate, 0x8494A0, 0x64583C, 0x3C3830},
    {Garb::Coat, Hat::Top, Load::None, 0x3C4838, 0xA4987C, 0x843C30},
    {Garb::Gown, Hat::Straw, Load::None, 0x643834, 0x6C5C48, 0x5C3434},
    {Garb::Coat, Hat::Cap, Load::None, 0x303C54, 0x8C887C, 0xA8A498},
    {Garb::Gown, Hat::Bonnet, Load::Basket, 0xA89C80, 0x505844, 0xA8946C},
}};
constexpr std::array<uint32_t, 5> skins{0xB88C70, 0xA87C5C, 0xC09880, 0xB48468, 0x74503C};
constexpr uint32_t linen = 0xC4BCAC, leather = 0x2C241E;

struct Pose {
    vec3 hips;
    vec4 turns;                ///< Of the body: forwards, round and sideways; and of the head.
    std::array<vec3, 2> feet;  ///< Left and right, each with x outwards, as the hands have.
    std::array<vec3, 2> hands; ///< They move with the body.
};

/// In the order of Stance.
constexpr std::array<Pose, 8> poses{{
    {{0, hip_m, 0}, {0.13f, 0, 0, 0}, {{{0.1f, 0, 0}, {0.1f, 0, 0}}}, {{{0.25f, 0.9f, 0.12f}, {0.22f, 0.98f, 0.22f}}}},
    {{0.07f, 0.91f, 0.03f},
     {-0.08f, 0.3f, 0.12f, -0.6f},
     {{{0.12f, 0, 0}, {0.24f, 0, 0.24f}}},
     {{{0.22f, 1.04f, 0.04f}, {0.06f, 1.3f, 0.22f}}}},
    {{-0.04f, 0.9f, 0},
     {0.14f, -0.3f, -0.07f, 0.3f},
     {{{0.18f, 0, 0.25f}, {0.17f, 0, -0.14f}}},
     {{{0.36f, 1.12f, 0.3f}, {0.4f, 1.36f, 0.34f}}}},
    {{0.03f, 0.9f, 0},
     {-0.05f, 0.5f, -0.1f, -0.8f},
     {{{0.22f, 0, -0.12f}, {0.2f, 0, 0.2f}}},
     {{{0.2f, 1.04f, 0.04f}, {0.52f, 1.62f, 0.36f}}}},
    {{0, 0.82f, -0.16f},
     {0.75f, 0.1f, 0, 0},
     {{{0.2f, 0, 0.16f}, {0.2f, 0, -0.24f}}},
     {{{0.2f, 1.12f, 0.42f}, {0.22f, 1.05f, 0.36f}}}},
    {{-0.06f, 0.91f, 0.04f},
     {-0.1f, -0.2f, -0.1f, 0.5f},
     {{{0.26f, 0, 0.16f}, {0.13f, 0, -0.04f}}},
     {{{-0.07f, 1.22f, 0.19f}, {-0.07f, 1.16f, 0.18f}}}},
    {{0.04f, 0.88f, -0.2f},
     {0.55f, 0.1f, 0.06f, 0.35f},
     {{{0.13f, 0, -0.18f}, {0.06f, 0, -0.52f}}},
     {{{0.04f, 1.28f, 0.42f}, {0.06f, 1.24f, 0.4f}}}},
    {{0, 0.12f, 0},
     {0.3f, 0, 0, 0.2f},
     {{{0.14f, -0.4f, 0.45f}, {0.18f, -0.36f, 0.56f}}},
     {{{0.08f, 1.2f, 0.4f}, {0.05f, 1.1f, 0.3f}}}},
}};

/// The knee or elbow between two bones of that length, which bends towards `hint`.
vec3 bend_between(vec3 from, vec3 to, float bone_m, vec3 hint) {
    const vec3 half = (to - from) / 2.0f, along = glm::normalize(half);
    const float out_m = std::sqrt(std::max(bone_m * bone_m - glm::dot(half, half), 0.0f));
    return from + half + out_m * glm::normalize(hint - along * glm::dot(hint, along));
}

void draw_hat(const Pen& pen, const Person& person, int sides) {
    const Pen brow = pen.at({0, 1.7f, 0}).turned(-0.16f, {1, 0, 0.5f});
    switch (person.hat) {
    case Hat::Top:
        return painted(brow, 0x26242A)
            .lathe({{0, 0}, {0.16f, 0.01f}, {0.092f, 0.02f}, {0.1f, 0.18f}, {0, 0.18f}}, sides);
    case Hat::Bowler:
        return painted(brow, 0x382C24).lathe({{0, 0}, {0.15f, 0.01f}, {0.1f, 0.02f}, {0.08f, 0.1f}, {0, 0.13f}}, sides);
    case Hat::Cap:
        return trunk(painted(brow, person.lower),
                     {{0.1f, 0, 0.14f, 0.04f}, {0.115f, 0.05f, 0.12f, 0}, {0, 0.085f, 0, 0}}, sides);
    case Hat::Straw:
        painted(brow, person.trim).lathe({{0.104f, 0.015f}, {0.1f, 0.05f}}, sides);
        return painted(brow, 0xA89060)
            .lathe({{0, 0}, {0.2f, -0.01f}, {0.1f, 0.02f}, {0.09f, 0.08f}, {0, 0.09f}}, sides);
    case Hat::Bonnet:
        return painted(brow, person.trim)
            .tube({{0, -0.07f, -0.15f, 0}, {0, -0.05f, -0.1f, 0.1f}, {0, -0.02f, 0.04f, 0.125f}}, sides);
    }
}

void draw_head(const Pen& pen, uint32_t skin, Detail detail) {
    trunk(painted(pen, skin),
          {{0.05f, 1.46f, 0.05f, 0},
           {0.05f, 1.53f, 0.065f, 0.02f},
           {0.082f, 1.6f, 0.095f, 0.015f},
           {0.085f, 1.7f, 0.095f, 0.01f}},
          8 - 2 * detail);
    if (detail != Fine) return;
    const Pen hair = painted(pen, skin % 3 == 0 ? 0x5C4028 : 0x30261E);
    trunk(hair, {{0.06f, 1.55f, 0.04f, -0.045f}, {0.092f, 1.63f, 0.075f, -0.025f}, {0.093f, 1.71f, 0.1f, 0}}, 6);
    painted(pen, skin).tube({{0, 1.665f, 0.1f, 0.008f}, {0, 1.612f, 0.112f, 0.02f}}, 3);
    for (const float x : {-0.036f, 0.036f}) relief(hair, {x, 1.648f}, {0.028f, 0.014f, 0.102f}, Plain);
    relief(painted(pen, 0x74443C), {0, 1.578f}, {0.042f, 0.01f, 0.106f}, Plain);
}

/// Over it goes an apron or, on a lady, an overskirt that is gathered into a bustle.
void draw_skirt(const Pen& pen, const Person& person, Detail detail) {
    const int sides = detail == Fine ? 14 : 8 - 2 * detail;
    const float folds = detail == Fine ? 0.24f : 0;
    trunk(painted(pen, person.lower),
          {{0.3f, 0.1f, 0.36f, -0.1f},
           {0.26f, 0.45f, 0.27f, -0.05f},
           {0.23f, 0.82f, 0.22f, -0.05f},
           {0.18f, 1, 0.16f, -0.04f},
           {0.11f, 1.1f, 0.09f, 0}},
          sides, folds);
    if (detail == Bare) return;
    const Pen trim = in(pen, {Stuff::Cloth, person.trim});
    if (person.hat != Hat::Bonnet)
        return trunk(trim.at(y_axis).turned(-0.3f, x_axis),
                     {{0.29f, -0.42f, 0.3f, -0.16f},
                      {0.24f, -0.15f, 0.26f, -0.13f},
                      {0.19f, 0.02f, 0.21f, -0.09f},
                      {0.1f, 0.1f, 0.1f, -0.02f}},
                     detail == Fine ? 12 : 6, 0.7f * folds);
    const auto apron = [](vec2 uv) {
        const float across = 2 * uv.x - 1;
        return vec3(across * (0.21f - 0.09f * uv.y), 0.28f + 0.8f * uv.y,
                    0.28f - 0.15f * uv.y * uv.y - 0.08f * across * across);
    };
    sheet(trim, {detail == Fine ? 6 : 2, 2}, apron,
          [](vec2 uv) { return vec3(1 - 0.45f * (1 - uv.y) * std::abs(std::sin(3 * pi * uv.x))); });
}

void draw_bodice(const Pen& pen, const Person& person, Detail detail) {
    const int sides = 8 - 2 * detail;
    trunk(painted(pen, person.upper),
          {{0.12f, 0.98f, 0.09f, 0},
           {0.115f, 1.12f, 0.09f, 0},
           {0.16f, 1.3f, 0.135f, 0.02f},
           {0.18f, 1.41f, 0.08f, 0},
           {0.04f, 1.49f, 0.04f, 0}},
          sides);
    if (detail == Bare) return;
    trunk(in(pen, {Stuff::Cloth, person.hat == Hat::Bonnet ? person.trim : linen}),
          {{0.2f, 1.33f, 0.14f, -0.02f}, {0.19f, 1.43f, 0.1f, 0}, {0.05f, 1.5f, 0.05f, 0}}, sides);
}

void draw_jacket(const Pen& pen, const Person& person, Detail detail) {
    const bool has_coat = person.garb == Garb::Coat;
    const Pen cloth = painted(pen, has_coat ? person.upper : person.trim);
    trunk(cloth,
          {{0.19f, has_coat ? 0.86f : 0.98f, 0.135f, 0},
           {0.165f, 1.1f, 0.125f, 0},
           {0.2f, 1.32f, 0.14f, 0.01f},
           {0.205f, 1.43f, 0.095f, 0},
           {0.05f, 1.51f, 0.05f, 0}},
          8 - 2 * detail);
    if (detail == Bare) return;
    trunk(painted(pen, person.lower), {{0.17f, 0.82f, 0.11f, 0}, {0.18f, 1, 0.125f, 0}}, 6);
    const auto tails = [](vec2 uv) {
        const vec2 out = direction(1.3f * pi * (uv.x - 0.5f)) * (0.29f - 0.1f * uv.y);
        return vec3(-out.y, 0.5f + 0.5f * uv.y, -0.75f * out.x - 0.06f * (1 - uv.y));
    };
    if (has_coat)
        sheet(in(pen, {Stuff::Cloth, person.upper}), {detail == Fine ? 8 : 3, 1}, tails,
              [](vec2 uv) { return vec3(1.2f - 0.7f * (1 - uv.y) * std::abs(std::cos(4 * pi * uv.x))); });
    if (detail != Fine) return;
    painted(pen, person.trim).polygon({{0, 0.98f, 0.15f}, {0.09f, 1.34f, 0.153f}, {-0.09f, 1.34f, 0.153f}});
    painted(pen, linen).polygon({{0, 1.22f, 0.165f}, {0.075f, 1.48f, 0.11f}, {-0.075f, 1.48f, 0.11f}});
}

void draw_arm(const Pen& side, uint32_t sleeve, uint32_t skin, vec3 hand, Detail detail) {
    constexpr vec3 shoulder(0.2f, shoulder_m, 0);
    const vec3 elbow = bend_between(shoulder, hand, 0.28f, {0.3f, -0.6f, -0.7f}), reach = glm::normalize(hand - elbow);
    painted(side, sleeve)
        .tube({{0.13f, 1.45f, 0, 0.03f}, {shoulder, 0.074f}, {elbow, 0.058f}, {hand, 0.042f}}, 5 - detail);
    if (detail == Fine)
        painted(side, skin).tube({{hand, 0.03f}, {hand + 0.05f * reach, 0.048f}, {hand + 0.13f * reach, 0.015f}}, 4);
}

void draw_leg(const Pen& thigh, const Pen& shin, uint32_t trousers, vec3 hip, vec3 foot, Detail detail) {
    const vec3 ankle = foot + 0.08f * y_axis, knee = bend_between(hip, ankle, hip_m - knee_m, {0.2f, 0.3f, 1});
    painted(thigh, trousers).tube({{glm::mix(hip, knee, 1.08f), 0.085f}, {hip, 0.12f}}, 5 - detail);
    painted(shin, trousers % 8 == 0 ? trousers : leather).tube({{ankle, 0.062f}, {knee, 0.088f}}, 5 - detail);
    if (detail == Fine)
        painted(shin, leather)
            .at(foot + vec3(0, 0.06f, 0.05f))
            .turned(0.25f, y_axis)
            .box({{0.12f, 0.13f, 0.28f}, 0, {0.9f, 0.5f}, {0, -0.06f}});
}

/// Returns where the left hand holds it.
vec3 draw_load(const Pen& pen, const Person& person, Detail detail) {
    switch (person.load) {
    case Load::Parasol:
        rod(painted(pen, leather), {0.14f, 1.15f, 0.27f}, {0.1f, 2.1f, -0.08f}, 0.012f, 3);
        trunk(in(pen.at({0.1f, 1.9f, 0}).turned(-0.35f, x_axis), {Stuff::Cloth, 0xB4A48C}),
              {{0.48f, 0, 0.48f, 0}, {0.3f, 0.13f, 0.3f, 0}, {0, 0.19f, 0, 0}}, 12, 0.1f);
        return {0.15f, 1.2f, 0.2f};
    case Load::Basket:
        draw_basket(pen.at({0.34f, 0.86f, 0.12f}).scaled(vec3(0.62f)), 0x8C7830, Plain);
        return {0.24f, 1.08f, 0.22f};
    case Load::Sack:
        draw_sack(pen.at({0.2f, 1.5f, -0.42f}).turned(1.3f, x_axis).scaled(vec3(0.5f, 0.8f, 0.55f)), 0x9C8860, detail);
        return {0.24f, 1.55f, 0.24f};
    case Load::Crate: draw_crate(pen.at({0, 0.95f, 0.35f}), 0.42f, Plain); return {0.23f, 1.02f, 0.26f};
    default:
        rod(painted(pen, leather), {0.27f, 0.92f, 0.2f}, {0.33f, 0.02f, 0.36f}, 0.014f, 3);
        return {0.26f, 0.96f, 0.16f};
    }
}

} // namespace

void draw_person(const Pen& upright, Variant variant, Stance stance, Detail detail) {
    constexpr std::array girths{0.92f, 1.0f, 0.95f, 0.86f, 1.15f, 0.9f, 1.05f};
    const float girth = girths[variant % girths.size()];
    const Pen pen = upright.scaled({girth, 1, 0.3f + 0.7f * girth});
    const Person& person = people[variant % people.size()];
    const Pose& pose = poses[size_t(stance)];
    const uint32_t skin = skins[variant % skins.size()];
    const auto moved = [&](const Pen& part, int joint) {
        return stance == Stance::Walking ? part.on_joint(joint) : part;
    };
    const Pen body = pen.at(pose.hips)
                         .turned(pose.turns.y, y_axis)
                         .turned(pose.turns.x, x_axis)
                         .turned(pose.turns.z, z_axis)
                         .at(-hip_m * y_axis);
    const Pen head = body.at(1.5f * y_axis)
                         .turned(pose.turns.w + 0.35f * float(int(variant % 3) - 1), y_axis)
                         .scaled({1.02f / girth, 1, 1})
                         .at(-1.5f * y_axis);
    draw_head(head, skin, detail);
    draw_hat(head, person, 8 - 2 * detail);
    (person.garb == Garb::Gown ? draw_bodice : draw_jacket)(body, person, detail);
    if (person.garb == Garb::Gown)
        draw_skirt(moved(pen, 7).at(pose.hips * vec3(1, 0, 1)).scaled({1, pose.hips.y / hip_m, 1}), person, detail);
    for (int limb = 0; limb < 2; ++limb) {
        const vec3 mirror(limb == 0 ? 1 : -1, 1, 1);
        const Pen leg = pen.scaled(mirror), arm = body.scaled(mirror);
        if (person.garb != Garb::Gown)
            draw_leg(moved(leg, 1 + limb), moved(leg, 5 + limb), person.lower, pose.hips * mirror + 0.09f * x_axis,
                     pose.feet[size_t(limb)], detail);
        if (detail == Bare) continue;
        if (person.load != Load::None && limb == 0)
            draw_arm(arm, person.upper, skin, draw_load(body, person, detail), detail);
        else if (person.load == Load::Crate)
            draw_arm(arm, person.upper, skin, {0.23f, 1.02f, 0.26f}, detail);
        else
            draw_arm(moved(arm, 4 - limb), person.upper, skin, pose.hands[size_t(limb)], detail);
    }
}

} // namespace hg::procgen::town
