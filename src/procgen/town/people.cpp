// The townsfolk, 1.75 m tall. Outlines are rings for `trunk`.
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
    uint32_t upper, lower, trim; ///< The trim is a waistcoat, or a shawl and an apron.
};

constexpr std::array<Person, 12> people{{
    {Garb::Coat, Hat::Top, Load::Cane, 0x282C38, 0x6C6860, 0x8C7440},
    {Garb::Shirt, Hat::Cap, Load::Sack, 0xB0A890, 0x4C4030, 0x58402C},
    {Garb::Gown, Hat::Bonnet, Load::Basket, 0x6C5038, 0x584434, 0xBCB4A0},
    {Garb::Gown, Hat::Straw, Load::Parasol, 0xB0A48C, 0xB0A48C, 0x84484C},
    {Garb::Coat, Hat::Bowler, Load::None, 0x5C4430, 0x38342C, 0x94845C},
    {Garb::Shirt, Hat::Straw, Load::None, 0xB8B4A8, 0x303C54, 0x303C54},
    {Garb::Gown, Hat::Bonnet, Load::None, 0x405068, 0x38445C, 0xB4AC9C},
    {Garb::Shirt, Hat::Cap, Load::Crate, 0x74808C, 0x504838, 0x3C3830},
    {Garb::Coat, Hat::Top, Load::None, 0x3C4838, 0x948870, 0x743830},
    {Garb::Gown, Hat::Straw, Load::None, 0x6C3438, 0x602C34, 0x2C2830},
    {Garb::Coat, Hat::Cap, Load::None, 0x2C3850, 0x2C3040, 0x2C3850},
    {Garb::Gown, Hat::Bonnet, Load::Basket, 0xA89C80, 0x4C5840, 0x8C7C5C},
}};
constexpr std::array<uint32_t, 5> skins{0xB88C70, 0xA87C5C, 0xC09880, 0xB48468, 0x74503C};
constexpr uint32_t linen = 0xC4BCAC, leather = 0x2C241E;

void draw_hat(const Pen& pen, const Person& person, int sides) {
    const Pen brow = pen.at({0, 1.7f, 0}).turned(-0.1f, x_axis);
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

void draw_gown(const Pen& pen, const Person& person, Detail detail) {
    const int sides = 8 - 2 * detail;
    trunk(painted(pen, person.lower),
          {{0.33f, 0.05f, 0.38f, -0.07f},
           {0.3f, 0.45f, 0.32f, -0.06f},
           {0.24f, 0.85f, 0.26f, -0.08f},
           {0.18f, 1, 0.2f, -0.06f},
           {0.11f, 1.1f, 0.09f, 0}},
          detail == Fine ? 18 : sides, detail == Fine ? 0.13f : 0);
    trunk(painted(pen, person.upper),
          {{0.11f, 1.08f, 0.085f, 0}, {0.15f, 1.3f, 0.125f, 0.02f}, {0.18f, 1.41f, 0.08f, 0}, {0.04f, 1.49f, 0.04f, 0}},
          sides);
    if (detail == Bare) return;
    const Pen trim = in(pen, {Stuff::Cloth, person.trim});
    trunk(trim, {{0.21f, 1.3f, 0.13f, -0.01f}, {0.2f, 1.42f, 0.1f, 0}, {0.05f, 1.5f, 0.05f, 0}}, sides);
    if (person.hat == Hat::Bonnet)
        sheet(trim, {2, 2}, [](vec2 uv) {
            const float across = 2 * uv.x - 1;
            return vec3(across * (0.21f - 0.1f * uv.y), 0.3f + 0.78f * uv.y,
                        0.35f - 0.22f * uv.y * uv.y - 0.06f * across * across);
        });
}

void draw_jacket(const Pen& pen, const Person& person, Detail detail) {
    const int sides = 8 - 2 * detail;
    const bool has_coat = person.garb == Garb::Coat;
    const Pen cloth = painted(pen, has_coat ? person.upper : person.trim);
    trunk(cloth,
          {has_coat ? vec4(0.21f, 0.58f, 0.14f, -0.07f) : vec4(0.175f, 0.9f, 0.125f, 0),
           {0.18f, 0.95f, 0.13f, -0.01f},
           {0.155f, 1.1f, 0.115f, 0},
           {0.19f, 1.32f, 0.13f, 0.01f},
           {0.205f, 1.43f, 0.09f, 0},
           {0.05f, 1.51f, 0.05f, 0}},
          sides);
    if (detail != Fine) return;
    painted(pen, person.trim).polygon({{0, 1, 0.13f}, {0.075f, 1.34f, 0.142f}, {-0.075f, 1.34f, 0.142f}});
    painted(pen, linen).polygon({{0, 1.27f, 0.152f}, {0.06f, 1.48f, 0.1f}, {-0.06f, 1.48f, 0.1f}});
}

void draw_arm(const Pen& side, uint32_t sleeve, uint32_t skin, vec3 hand, Detail detail) {
    constexpr vec3 shoulder(0.19f, 1.41f, 0);
    const vec3 elbow = hand.y > 1.3f ? vec3(0.34f, 1.3f, 0.16f) : vec3(0.25f, 1.13f, -0.04f),
               reach = glm::normalize(hand - elbow);
    painted(side, sleeve)
        .tube({{0.13f, 1.45f, 0, 0.03f}, {shoulder, 0.065f}, {elbow, 0.052f}, {hand, 0.04f}}, 5 - detail);
    if (detail == Fine)
        painted(side, skin).tube({{hand, 0.028f}, {hand + 0.05f * reach, 0.042f}, {hand + 0.12f * reach, 0.01f}}, 4);
}

/// Returns where the left hand holds it.
vec3 draw_load(const Pen& pen, const Person& person, Detail detail) {
    switch (person.load) {
    case Load::Parasol:
        rod(painted(pen, leather), {0.14f, 1.15f, 0.27f}, {0.1f, 2.1f, -0.08f}, 0.012f, 3);
        trunk(in(pen.at({0.1f, 1.9f, 0}).turned(-0.35f, x_axis), {Stuff::Cloth, linen}),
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

void draw_person(const Pen& pen, Variant variant, bool is_rigid, Detail detail) {
    const Person& person = people[variant % people.size()];
    const uint32_t skin = skins[variant % skins.size()];
    draw_head(pen, skin, detail);
    draw_hat(pen, person, 8 - 2 * detail);
    (person.garb == Garb::Gown ? draw_gown : draw_jacket)(pen, person, detail);
    for (int limb = 0; limb < 2; ++limb) {
        const Pen side = pen.scaled({limb == 0 ? 1 : -1, 1, 1}), leg = is_rigid ? side : side.on_joint(1 + limb);
        if (person.garb != Garb::Gown) {
            painted(leg, person.lower)
                .tube({{0.11f, 0.06f, -0.02f, 0.055f}, {0.1f, 0.5f, 0.03f, 0.07f}, {0.085f, 0.96f, 0, 0.1f}},
                      5 - detail);
            if (detail == Fine)
                painted(leg, leather)
                    .at({0.115f, 0.04f, 0.03f})
                    .box({{0.1f, 0.09f, 0.26f}, 0, {0.9f, 0.55f}, {0, -0.04f}});
        }
        if (detail == Bare) continue;
        if (person.load != Load::None && limb == 0)
            draw_arm(side, person.upper, skin, draw_load(pen, person, detail), detail);
        else if (person.load == Load::Crate)
            draw_arm(side, person.upper, skin, {0.23f, 1.02f, 0.26f}, detail);
        else
            draw_arm(is_rigid ? side : side.on_joint(4 - limb), person.upper, skin, {0.24f, 0.92f, 0.08f}, detail);
    }
}

} // namespace hg::procgen::town
