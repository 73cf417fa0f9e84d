// Each faction's giant. They are drawn at the size of a walker, and then enlarged.
#include "procgen/war/designs.h"
#include "procgen/war/legs.h"
#include "procgen/war/parts.h"

namespace hg::procgen {
namespace {

constexpr float bevel = 0.022f, plate = 0.4f;

/// For `draw_facets`: z becomes up, and the ribs' tops face backward.
Workshop upright(const Workshop& shop) {
    return shop.backward();
}

void draw_lit_hinge(const Workshop& shop, float radius, float half_width) {
    draw_hinge(shop, radius, half_width);
    for (const float sign : both_sides)
        shop.side(sign).sideways().lamp().lathe({{0.2f * radius, half_width}, {0, half_width + 0.06f}}, 8);
}

void draw_hose(const Workshop& shop, vec3 from, vec3 sag, vec3 to, float radius) {
    std::vector<vec4> path;
    for (const float share : {0.0f, 0.15f, 0.38f, 0.62f, 0.85f, 1.0f})
        path.emplace_back(glm::mix(from, to, share) + 4 * share * (1 - share) * sag, radius);
    shop.steel().tube(path, 6);
}

/// It climbs along y from the shop, and faces +x. It shows how large a giant is.
void draw_ladder(const Workshop& shop, float height) {
    constexpr float half_width = 0.07f, rung = 0.09f, radius = 0.012f;
    for (const float z : {-half_width, half_width}) shop.marking().tube({{0, 0, z, radius}, {0, height, z, radius}}, 3);
    for (int step = 1; step < int(height / rung); ++step)
        shop.at({0, rung * float(step), 0})
            .marking()
            .tube({{0, 0, -half_width, radius}, {0, 0, half_width, radius}}, 3);
}

/// A boot on a thick sole, with three toes and a spur that rams press down.
void draw_titan_foot(const Workshop& sole) {
    const Section boot{0.62f, bevel, 0.35f, 0.95f};
    draw_facets(sole.steel(), {{-0.75f, 0.62f, 0.16f, -0.3f}, {0.8f, 0.72f, 0.16f, -0.3f}}, {0.92f, bevel});
    draw_facets(sole.armour(), {{-0.7f, 0.55f, 0.5f, 0.16f}, {0.1f, 0.68f, 0.8f, 0.16f}, {0.8f, 0.68f, 0.58f, 0.16f}},
                boot.plated(plate));
    for (const float splay : {-0.42f, 0.0f, 0.42f, pi}) {
        const Workshop toe = sole.at({0.4f * std::sin(splay), 0, 0}).turned(splay, y_axis).at({0, 0, 0.75f});
        draw_hinge(toe.at({0, 0.26f, 0.05f}), 0.2f, 0.22f);
        draw_facets(toe.armour(),
                    {{0.15f, 0.25f, 0.46f, -0.3f}, {0.6f, 0.27f, 0.42f, -0.3f}, {0.95f, 0.2f, 0.1f, -0.3f}}, boot);
        draw_piston(toe, {0, 0.9f, -0.45f}, {0, 0.42f, 0.35f}, 0.07f);
    }
}

Leg add_titan_leg(Machine& machine, float sign) {
    const Leg leg =
        add_leg(machine, {{1.2f, 4.5f, 0}, {1.2f, 2.75f, 1.1f}, {1.2f, 0.75f, 0}}, sign, sign > 0 ? 0 : 0.5f);
    const auto [thigh, shin, sole] = bones_of(machine, leg);
    draw_titan_foot(sole);
    draw_hinge(sole.at({0, 0.75f, 0}), 0.32f, 0.46f);

    draw_facets(thigh.steel(), {{0, 0.34f, 0.36f}, {2.05f, 0.3f, 0.3f}}, {0.7f});
    draw_facets(thigh.armour(), {{-0.5f, 0.4f, 0.4f}, {0.2f, 0.58f, 0.72f, -0.55f}, {1.6f, 0.44f, 0.5f, -0.3f}},
                Section{0.68f, bevel}.plated(plate));
    draw_plate(thigh.at({0.6f, 0.05f, 0.2f}).turned(-0.08f, y_axis).sideways().bright(),
               {{-0.45f, -0.3f}, {0, -0.6f}, {0.55f, -0.3f}, {0.35f, 0.95f}, {-0.2f, 0.95f}}, 0.1f);
    draw_ladder(shin.at({0.66f, 0.1f, 1.9f}).backward(), 1.3f);
    draw_lit_hinge(shin, 0.42f, 0.48f);
    draw_facets(shin.steel(), {{0, 0.28f, 0.3f}, {2.3f, 0.26f, 0.26f}}, {0.7f});
    draw_facets(shin.armour(), {{0.42f, 0.42f, 0.42f, -0.35f}, {1, 0.6f, 0.55f, -0.75f}, {1.95f, 0.5f, 0.42f, -0.42f}},
                Section{0.68f, bevel}.plated(plate));
    draw_facets(shin.team(), {{-0.65f, 0.22f, 0.6f, 0.45f}, {0, 0.5f, 0.8f, 0.25f}, {0.9f, 0.36f, 0.66f, 0.3f}},
                {0.55f, bevel});
    draw_fitting(shin.at({0, -0.6f, 1.45f}).turned(pi - 0.334f, x_axis).frame(), Fitting::Grille, {0.6f, 0.7f});
    draw_strip(shin, {0.6f, -0.15f, 1.05f}, {0.52f, -0.05f, 1.8f}, 0.03f);
    for (const float x : {-0.2f, 0.2f}) {
        draw_piston(thigh, {x, -0.5f, 0.5f}, {x, -0.42f, 2.1f}, 0.09f);
        draw_piston(shin, {x, -0.42f, 1.7f}, {x, -0.4f, 2.5f}, 0.08f);
    }
    return leg;
}

/// Four rails around glowing coils.
void draw_titan_cannon(const Workshop& forearm) {
    draw_facets(forearm.armour(),
                {{-1.3f, 0.34f, 0.3f}, {-0.8f, 0.54f, 0.52f}, {0.9f, 0.54f, 0.48f}, {1.4f, 0.4f, 0.36f}},
                Section{0.68f, bevel}.plated(plate));
    draw_fitting(forearm.at({0, 0, -1.3f}).backward().frame(), Fitting::Grille, vec2(0.45f));
    draw_plate(forearm.at({0.54f, 0, 0.1f}).sideways().frame(),
               {{-0.3f, -0.7f}, {0.25f, -0.7f}, {0.25f, 0.7f}, {-0.3f, 0.4f}}, 0.07f);
    draw_fitting(forearm.at({0.61f, 0.1f, 0}).sideways().turned(pi / 2, y_axis).bright(), Fitting::Stripes, {1, 0.16f});
    const Workshop bore = forearm.at({0, 0, 1.4f}).forward();
    bore.lamp().lathe({{0.15f, 0}, {0.11f, 2.1f}, {0, 2.15f}}, 8);
    for (const float y : {0.1f, 0.5f, 0.9f, 1.3f})
        bore.steel().lathe({{0.1f, y}, {0.27f, y}, {0.27f, y + 0.28f}, {0.1f, y + 0.28f}}, 10);
    for (const float sign : both_sides)
        draw_facets(forearm.at({0, 0.28f * sign, 1.3f}).armour(),
                    {{0, 0.26f, 0.13f}, {2, 0.22f, 0.12f}, {2.6f, 0.14f, 0.05f}}, {0.7f, bevel});
}

void draw_titan_arm(const Workshop& shoulder) {
    draw_hinge(shoulder.at({-0.3f, 0, 0}), 0.5f, 0.7f);
    const Workshop pauldron = shoulder.at({0.2f, 0.3f, 0}).turned(-0.22f, z_axis);
    draw_facets(pauldron.team(),
                {{-1.1f, 0.55f, 0.3f, -0.3f},
                 {-0.65f, 0.8f, 0.68f, -0.55f},
                 {0.65f, 0.8f, 0.68f, -0.55f},
                 {1.15f, 0.5f, 0.2f, -0.3f}},
                {0.62f, bevel, 0.25f, 0.9f});
    draw_chevrons(pauldron.at({0.65f, 0.22f, 0}).turned(0.318f, z_axis).sideways(), 0.62f, 3);
    draw_facets(upright(shoulder.at({0.3f, -1.3f, -0.1f})).frame(), {{0, 0.3f, 0.32f}, {1.1f, 0.36f, 0.42f}},
                {0.7f, bevel});
    draw_piston(shoulder, {0.3f, -0.2f, 0.4f}, {0.3f, -1.1f, 1.1f}, 0.1f);
    draw_hose(shoulder, {0.3f, -0.2f, -0.55f}, {0, 0, -0.35f}, {0.3f, -1.2f, -0.6f}, 0.08f);
    draw_titan_cannon(shoulder.at({0.3f, -1.55f, 0.5f}));
}

/// A reactor between two radiators, under exhaust stacks. It faces +z.
void draw_titan_pack(const Workshop& back) {
    draw_facets(back.armour(), {{-0.3f, 1.25f, 0.95f}, {0.4f, 1.2f, 0.85f}, {0.7f, 1.02f, 0.62f}},
                Section{0.85f, bevel, 0.6f}.plated(plate));
    draw_ladder(back.at({-1.27f, -0.75f, 0.1f}), 1.9f);
    const Workshop face = back.at({0, 0, 0.7f});
    face.steel().box({{0.62f, 1.05f, 0.1f}});
    for (const float y : {-0.36f, -0.12f, 0.12f, 0.36f}) draw_strip(face, {-0.24f, y, 0.06f}, {0.24f, y, 0.06f}, 0.04f);
    for (const float sign : both_sides) {
        const Workshop half = back.side(sign), stack = half.at({0.55f, 0.75f, 0.15f}).turned(0.2f, x_axis);
        draw_fitting(face.side(sign).at({0.6f, 0, 0}).forward().frame(), Fitting::Grille, {0.48f, 1});
        stack.frame().lathe({{0.3f, 0}, {0.26f, 0.45f}, {0.2f, 0.5f}}, 10);
        stack.exhaust().lathe({{0.18f, 0.5f}, {0.18f, 0.56f}}, 10);
        stack.steel().lathe({{0.23f, 0.56f}, {0.21f, 1}, {0, 0.9f}}, 10);
        draw_hose(half, {0.55f, -0.8f, 0.1f}, {0.1f, -0.25f, 0.25f}, {0.4f, -1.6f, -0.8f}, 0.1f);
    }
}

void draw_titan_torso(const Workshop& torso) {
    for (const float y : {-0.3f, -0.02f, 0.26f})
        torso.steel().lathe({{0.55f, y}, {0.75f, y + 0.14f}, {0.55f, y + 0.28f}}, 12);
    draw_facets(
        upright(torso).armour(),
        {{0.45f, 0.8f, 0.6f}, {1.35f, 1.55f, 1, -1.35f}, {2.25f, 1.7f, 1.05f, -1.15f}, {2.7f, 1.2f, 0.8f, -0.5f}},
        Section{0.72f, bevel}.plated(plate));
    const Workshop core = torso.at({0, 1.65f, 1.25f}).forward(), head = torso.at({0, 2.95f, 0.55f});
    core.steel().lathe({{0.52f, -0.2f}, {0.44f, 0.2f}, {0.28f, 0.2f}}, 12);
    core.lamp().lathe({{0.28f, 0.2f}, {0, 0.3f}}, 12);
    draw_facets(head.bright(), {{-0.65f, 0.36f, 0.25f}, {-0.1f, 0.52f, 0.42f}, {0.85f, 0.34f, 0.12f, -0.3f}},
                {0.62f, bevel});
    head.at({0, 0.03f, 0.45f}).lamp().box({{0.9f, 0.08f, 0.55f}});
    draw_titan_pack(torso.at({0, 1.75f, -1.15f}).turned(pi, y_axis));
    for (const float sign : both_sides) {
        const Workshop half = torso.side(sign), rack = half.at({1.25f, 3, -0.25f}).turned(-0.3f, x_axis);
        draw_plate(half.at({0.85f, 1.85f, 1.24f}).turned(-0.22f, x_axis).forward().team(), rectangle({0.65f, 0.75f}),
                   0.1f);
        for (const float x : {0.55f, 0.67f}) draw_gun(half.at({x, 2.85f, 0.2f}).towards({0.2f, 0.6f, 1}), 1, 0.03f);
        draw_piston(half, {1.05f, 1, -0.3f}, {0.65f, -0.45f, -0.3f}, 0.1f);
        draw_facets(rack.frame(), {{-0.8f, 0.32f, 0.22f}, {-0.5f, 0.45f, 0.34f}, {0.85f, 0.45f, 0.34f}},
                    {0.85f, bevel});
        draw_fitting(rack.at({0, 0, 0.85f}).forward().armour(), Fitting::Tubes, {0.7f, 0.55f});
    }
    draw_aerial(torso.at({-0.6f, 2.6f, -0.6f}), 1.2f);
}

/// A thick thigh over a ram, and a shin like a shield, which rises past the knee into one spike.
Leg add_spider_leg(Machine& machine, const LegShape& shape, float sign, float phase) {
    const Leg leg = add_leg(machine, shape, sign, phase);
    const auto [thigh, shin, sole] = bones_of(machine, leg);
    const float upper = glm::distance(shape.hip, shape.knee), lower = glm::distance(shape.knee, shape.ankle);
    draw_hinge(thigh, 0.48f, 0.4f);
    draw_facets(thigh.armour(),
                {{0.15f, 0.3f, 0.34f}, {0.4f * upper, 0.44f, 0.52f, -0.34f}, {upper - 0.2f, 0.26f, 0.26f}},
                {0.55f, bevel});
    draw_piston(thigh, {0, -0.55f, 0}, {0, -0.65f, 0.95f * upper}, 0.13f);
    draw_lit_hinge(shin, 0.44f, 0.36f);
    draw_facets(
        shin.armour(),
        {{0.3f, 0.36f, 0.45f, -0.25f}, {0.25f * lower, 0.56f, 0.72f, -0.4f}, {0.62f * lower, 0.36f, 0.42f, -0.25f}},
        Section{0.4f, bevel}.in_shells(4).plated(plate));
    draw_facets(shin.team(),
                {{-0.8f, 0.05f, 0.64f, 0.58f}, {0.2f, 0.46f, 0.86f, 0.36f}, {0.2f * lower, 0.36f, 0.86f, 0.5f}},
                Section{0.35f, bevel, 0.3f}.in_shells(3));
    draw_strip(shin, {0, 0.68f, 0.28f * lower}, {0, 0.44f, 0.6f * lower}, 0.04f);
    for (const float x : {-0.34f, 0.34f})
        draw_piston(shin, {x, -0.2f, 0.5f * lower}, {0.6f * x, -0.1f, 0.9f * lower}, 0.07f);
    draw_hose(shin, {0, -0.4f, 0.1f}, {0, -0.35f, 0}, {0, -0.25f, 0.62f * lower}, 0.05f);
    draw_drum(sole.frame(), {{0.42f, -0.4f}, {0.34f, 0.15f}, {0.16f, 0.4f}}, 6);
    for (const float turn : {0.0f, 2.1f, -2.1f})
        draw_blade(sole.turned(turn, y_axis).at({0, 0.3f, 0.1f}).towards({0, -0.4f, 1}).armour(), {0.3f, 0.3f, 0.9f});
    draw_hinge(shin.at({0, 0, 0.66f * lower}), 0.3f, 0.3f);
    draw_facets(shin.frame(),
                {{0.68f * lower, 0.24f, 0.26f}, {0.78f * lower, 0.34f, 0.42f, -0.26f}, {lower - 0.2f, 0.16f, 0.16f}},
                Section{0.45f, bevel}.in_shells(2));
    return leg;
}

/// Three shells that overlap, with fire between them, and a sting.
void draw_spider_abdomen(const Workshop& tail) {
    draw_facets(tail.lamp(), {{0.2f, 0.8f, 0.55f}, {1.3f, 1.3f, 0.85f}, {2.6f, 0.8f, 0.5f}});
    for (int shell = 0; shell < 3; ++shell) {
        const float girth = shell == 1 ? 1.75f : 1.45f, z = 1.05f * float(shell);
        draw_facets(shell == 1 ? tail.team() : tail.armour(),
                    {{z, (shell == 0 ? 0.6f : 0.95f) * girth, 0.6f * girth},
                     {z + 0.5f, girth, 0.72f * girth},
                     {z + 0.97f, (shell == 2 ? 0.6f : 1) * girth, 0.62f * girth}},
                    {0.5f, bevel});
    }
    draw_blade(tail.at({0, 0, 2.6f}).towards({0, 0.35f, 1}).armour(), {1.4f, 1.2f, 2.6f});
}

void draw_spider_body(const Workshop& body) {
    draw_facets(body.armour(), {{-1.8f, 0.9f, 0.6f}, {-0.7f, 1.6f, 0.95f}, {1.1f, 1.55f, 0.95f}, {2.1f, 0.95f, 0.55f}},
                Section{0.58f, bevel}.plated(1.3f * plate));
    draw_spider_abdomen(body.at({0, 0.2f, -1.5f}).towards({0, 0.4f, -1}));
    const Workshop head = body.at({0, -0.2f, 1.9f}).turned(0.2f, x_axis);
    draw_facets(head.armour(), {{0, 0.7f, 0.5f}, {0.6f, 0.95f, 0.58f}, {1.5f, 0.5f, 0.15f, -0.3f}},
                Section{0.5f, bevel}.plated(plate));
    draw_facets(head.team(), {{-0.7f, 0.5f, 1.15f, 0.7f}, {0.5f, 0.85f, 0.8f, 0.35f}, {1.5f, 0.1f, 0.28f, 0.2f}},
                Section{0.45f, bevel, 0.3f}.in_shells(4));
    for (const float sign : both_sides) {
        const Workshop cheek = head.side(sign);
        draw_strip(body.side(sign), {1.52f, -0.08f, 1.2f}, {1, -0.05f, 2.05f}, 0.06f);
        for (const float z : {0.85f, 1.1f, 1.35f})
            cheek.at({1.12f - 0.48f * z, 0.3f - 0.22f * z, z}).lamp().box({vec3(0.13f)});
        draw_gun(cheek.at({0.3f, -0.6f, 0.6f}), 1.5f, 0.06f);
        draw_hose(body.side(sign), {0.5f, -0.8f, -0.4f}, {0.1f, -0.5f, 0}, {0.4f, -0.6f, 2.2f}, 0.08f);
        draw_blade(cheek.at({0.85f, -0.4f, 0.3f}).towards({-0.1f, -0.3f, 1}).bright(), {0.55f, 0.65f, 2.5f});
    }
}

} // namespace

content::SharedModel slabs::giant() {
    constexpr float scale = 4.35f;
    Machine giant("giant", Faction::Slabs);
    const Workshop pelvis = giant.on(0).at({0, 4.5f, 0});
    draw_hinge(pelvis, 0.4f, 0.9f);
    draw_facets(upright(pelvis).frame(), {{-0.7f, 0.3f, 0.35f}, {-0.1f, 0.62f, 0.8f}, {0.45f, 0.8f, 0.7f}},
                Section{0.7f, bevel}.plated(plate));
    const std::vector legs{add_titan_leg(giant, 1), add_titan_leg(giant, -1)};
    const auto [torso, arms] = giant.add_weapon(0, {0, 5.15f, 0}, {0, 7.15f, 0}, {2.5f, 5.6f, 4.3f});
    draw_titan_torso(giant.on(torso));
    for (const float sign : both_sides) draw_titan_arm(giant.on(arms).side(sign).at({2.2f, 0, 0}));
    add_gaits(giant, legs, {.period_s = 8, .lift_m = 0.55f, .scale = scale});

    return giant.finish(2.2f, scale);
}

content::SharedModel spikes::giant() {
    constexpr float scale = 5.8f;
    constexpr std::array<LegShape, 3> shapes{{{{1.2f, 3.5f, 1.2f}, {2.9f, 4.4f, 2.7f}, {3.9f, 0.1f, 3.9f}},
                                              {{1.5f, 3.5f, 0}, {3.6f, 4.5f, 0}, {4.6f, 0.1f, 0}},
                                              {{1.2f, 3.5f, -1}, {3, 4.4f, -2.5f}, {4, 0.1f, -3.8f}}}};
    Machine giant("giant", Faction::Spikes);
    std::vector<Leg> legs;
    for (size_t i = 0; i < shapes.size(); ++i)
        for (const float sign : both_sides)
            legs.push_back(add_spider_leg(giant, shapes[i], sign, (i % 2 == 0) == (sign > 0) ? 0 : 0.5f));
    draw_spider_body(giant.on(0).at({0, 3.7f, 0}));
    const auto [turret, gun] = giant.add_weapon(0, {0, 4.6f, 0.1f}, {0, 5.25f, 0.5f}, {0, 5.25f, 4.5f});
    draw_turret(giant.on(turret), {2, 1.2f, 2.2f});
    draw_gun(giant.on(gun), 4, 0.22f);
    add_gaits(giant, legs, {.period_s = 4.2f, .lift_m = 0.6f, .scale = scale});

    return giant.finish(2.2f, scale);
}

} // namespace hg::procgen
