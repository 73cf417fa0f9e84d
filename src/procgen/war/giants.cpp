// Each faction's giant. They are drawn at the size of a walker, and then enlarged.
#include "procgen/war/designs.h"
#include "procgen/war/legs.h"
#include "procgen/war/parts.h"

namespace hg::procgen {
namespace {

/// For `draw_plates` and `draw_vent`: +z becomes outward, or backward.
Workshop flank(const Workshop& shop) {
    return shop.turned(pi / 2, y_axis);
}

Workshop rear(const Workshop& shop) {
    return shop.turned(pi, y_axis);
}

/// For `draw_facets`: z becomes up, and the ribs' tops face backward.
Workshop upright(const Workshop& shop) {
    return shop.turned(-pi / 2, x_axis);
}

/// A hinge along x, with a toothed rim and a lit hub.
void draw_hinge(const Workshop& shop, float radius, float half_width) {
    const Workshop axle = shop.sideways().scaled({radius, half_width, radius});
    draw_drum(axle.steel(), {{0.1f, -1}, {0.85f, -1}, {1, -0.7f}, {1, 0.7f}, {0.85f, 1}}, 10);
    draw_drum(axle.armour(), {{0.66f, 1}, {0.55f, 1.16f}}, 8);
    axle.lamp().lathe({{0.2f, 1.16f}, {0, 1.22f}}, 8);
    for (int tooth = 0; tooth < 6; ++tooth)
        axle.turned(float(tooth) * pi / 3, y_axis).at({0.8f, 1, 0}).bright().box({{0.22f, 0.2f, 0.26f}});
}

void draw_hose(const Workshop& shop, vec3 from, vec3 sag, vec3 to, float radius) {
    std::vector<vec4> path;
    for (const float share : {0.0f, 0.15f, 0.38f, 0.62f, 0.85f, 1.0f})
        path.emplace_back(glm::mix(from, to, share) + 4 * share * (1 - share) * sag, radius);
    shop.steel().tube(path, 5);
}

void draw_titan_foot(const Workshop& foot) {
    draw_drum(foot.frame(), {{0.85f, -0.1f}, {0.7f, 0.3f}, {0.4f, 0.5f}}, 8);
    for (const float splay : {-0.55f, 0.0f, 0.55f, pi - 0.35f, pi + 0.35f}) {
        const Workshop toe = foot.turned(splay, y_axis).scaled({1, 1, std::abs(splay) < 1 ? 1 : 0.75f});
        draw_facets(toe.armour(),
                    {{0.4f, 0.24f, 0.45f, -0.1f}, {1.2f, 0.29f, 0.38f, -0.1f}, {1.45f, 0.2f, 0.2f, -0.1f}}, 0.7f);
        draw_facets(toe.steel(), {{1.4f, 0.2f, 0.26f, -0.1f}, {2, 0.1f, 0.02f, -0.1f}}, 0.7f);
        draw_piston(toe, {0, 0.9f, 0.25f}, {0, 0.35f, 1.15f}, 0.075f);
    }
}

Leg add_titan_leg(Machine& machine, float sign) {
    const LegShape shape{{1.25f, 4.3f, 0}, {1.25f, 2.6f, 1.1f}, {1.25f, 0.6f, 0}};
    const Leg leg = add_leg(machine, shape, sign, sign > 0 ? 0 : 0.5f);
    draw_hinge(machine.on(leg.thigh).side(sign), 0.6f, 0.6f);
    draw_hinge(machine.on(leg.shin).side(sign), 0.45f, 0.5f);
    draw_hinge(machine.on(leg.foot).side(sign), 0.3f, 0.42f);
    draw_titan_foot(machine.on(leg.foot).at({0, -shape.ankle.y, 0}));

    const Workshop thigh = along_bone(machine.on(leg.thigh).side(sign), shape.knee - shape.hip, 2);
    draw_facets(upright(thigh).frame(),
                {{-0.9f, 0.36f, 0.3f, -0.4f}, {0.2f, 0.56f, 0.42f, -0.66f}, {0.9f, 0.46f, 0.3f, -0.5f}}, 0.7f);
    draw_plates(flank(thigh.at({0.52f, -0.1f, 0.12f})), {0.72f, 0.95f}, {2, 2});
    draw_facets(upright(flank(thigh.at({0.74f, 0.45f, 0.05f}))).turned(0.12f, x_axis).bright(),
                {{-1.05f, 0.2f, 0, -0.06f},
                 {-0.2f, 0.62f, 0.04f, -0.2f},
                 {0.55f, 0.66f, 0.04f, -0.2f},
                 {0.95f, 0.4f, 0.2f, 0.1f}},
                0.55f);
    thigh.at({0.95f, 0.55f, 0.05f}).team().box({{0.12f, 0.95f, 0.42f}, 0.03f, {1, 1.6f}});
    thigh.at({0, 0.1f, 0.66f}).team().box({{0.55f, 1.3f, 0.14f}, 0.04f, {1.3f, 1}});
    const Workshop shin = along_bone(machine.on(leg.shin).side(sign), shape.ankle - shape.knee, 2.3f);
    shin.steel().box({{0.5f, 2.3f, 0.5f}, 0.08f});
    draw_facets(upright(shin).bright(),
                {{-0.85f, 0.34f, 0.15f, -0.36f}, {0.3f, 0.55f, 0.5f, -0.55f}, {0.8f, 0.44f, 0.25f, -0.5f}}, 0.65f);
    draw_plates(flank(shin.at({0.48f, 0.05f, 0.08f})).turned(0.14f, x_axis), {0.6f, 1.1f}, {1, 3});
    draw_vent(rear(shin.at({0, 0.1f, -0.46f})).turned(0.28f, x_axis), {0.55f, 0.5f}, 4);
    shin.at({0.5f, 0.1f, 0.42f}).lamp().box({{0.05f, 0.8f, 0.05f}});
    draw_facets(upright(shin.at({0, 1.1f, 0.6f})).team(),
                {{-0.6f, 0.25f, 0.05f}, {0, 0.48f, 0.18f}, {0.7f, 0.2f, 0.04f}});
    for (const float x : {-0.24f, 0.24f}) {
        draw_piston(thigh, {x, 0.8f, -0.55f}, {x, -1.05f, -0.5f}, 0.1f);
        draw_piston(shin, {x, 0, -0.42f}, {x, -1.15f, -0.42f}, 0.09f);
    }
    return leg;
}

void draw_titan_cannon(const Workshop& forearm) {
    draw_facets(forearm.armour(),
                {{-1.4f, 0.32f, 0.28f}, {-0.8f, 0.52f, 0.46f}, {0.9f, 0.5f, 0.42f}, {1.3f, 0.36f, 0.3f}}, 0.62f);
    draw_plates(flank(forearm.at({0.5f, 0.02f, 0.05f})), {1.6f, 0.56f}, {4, 1});
    forearm.at({0, 0.46f, 0.3f}).team().box({{0.62f, 0.12f, 1.3f}, 0.04f});
    draw_vent(rear(forearm.at({0, 0, -1.4f})), {0.42f, 0.42f}, 3);
    draw_drum(forearm.at({-0.3f, -0.55f, -0.3f}).sideways().armour(),
              {{0.1f, 0}, {0.4f, 0}, {0.4f, 0.6f}, {0.25f, 0.7f}}, 8);
    const Workshop bore = forearm.at({0, 0, 1.3f}).forward();
    bore.lamp().lathe({{0.17f, 0}, {0.13f, 2}, {0, 2.05f}}, 8);
    for (const float y : {0.2f, 0.55f, 0.9f, 1.25f})
        draw_drum(bore.steel(), {{0.1f, y}, {0.32f - 0.05f * y, y}, {0.3f - 0.05f * y, y + 0.22f}}, 8);
    for (const float sign : both_sides)
        draw_facets(forearm.at({0, 0.3f * sign, 1.2f}).armour(),
                    {{0, 0.2f, 0.1f}, {1.7f, 0.17f, 0.11f}, {2.5f, 0.08f, 0.04f}}, 0.7f);
}

void draw_titan_arm(const Workshop& shoulder) {
    shoulder.sideways().steel().lathe({{0.45f, -0.9f}, {0.45f, 0}}, 10);
    draw_hinge(shoulder.at({0.1f, 0, 0}), 0.58f, 0.5f);
    for (int tier = 0; tier < 3; ++tier) {
        const auto down = float(tier);
        const Workshop scale = shoulder.at({0.05f + 0.36f * down, 0.72f - 0.07f * down - 0.1f * down * down, 0})
                                   .turned(-0.2f - 0.42f * down, z_axis)
                                   .scaled({1, 1, 1 - 0.17f * down});
        draw_facets(tier == 1 ? scale.bright() : scale.team(),
                    {{-1.15f, 0.25f, -0.02f, -0.14f},
                     {-0.6f, 0.5f, 0.2f, -0.05f},
                     {0.6f, 0.5f, 0.2f, -0.05f},
                     {1.2f, 0.25f, -0.1f, -0.2f}},
                    0.7f);
    }
    shoulder.at({0.25f, -0.8f, -0.2f}).frame().box({{0.5f, 1.1f, 0.55f}, 0.06f});
    draw_piston(shoulder, {0.3f, -0.2f, 0.3f}, {0.3f, -1.1f, 1}, 0.1f);
    for (const float x : {0.1f, 0.4f}) draw_hose(shoulder, {x, -0.1f, -0.5f}, {0, 0, -0.5f}, {x, -1.25f, -0.8f}, 0.06f);
    draw_titan_cannon(shoulder.at({0.25f, -1.5f, 0.4f}));
}

/// A reactor between two banks of radiators, under exhaust stacks.
void draw_titan_pack(const Workshop& back) {
    back.frame().box({{1.9f, 1.5f, 0.8f}, 0.14f, {1.12f, 1}});
    const Workshop reactor = back.at({0, 0.1f, 0.4f}).forward();
    draw_drum(reactor.armour(), {{0.6f, 0}, {0.52f, 0.28f}, {0.4f, 0.3f}}, 10);
    reactor.lamp().lathe({{0.36f, 0.31f}, {0, 0.36f}}, 10);
    for (const float angle : {0.0f, pi / 3, -pi / 3})
        reactor.turned(angle, y_axis).at({0, 0.36f, 0}).steel().box({{0.85f, 0.1f, 0.1f}});
    draw_plates(back.at({0, -0.58f, 0.4f}), {1.6f, 0.3f}, {4, 1});
    for (const float sign : both_sides) {
        const Workshop half = back.side(sign);
        draw_vent(half.at({0.78f, 0.2f, 0.4f}), {0.34f, 0.9f}, 6);
        draw_plates(flank(half.at({1, 0, 0})), {0.6f, 1.2f}, {1, 3});
        const Workshop stack = half.at({0.42f, 0.7f, 0.1f}).turned(0.25f, x_axis);
        draw_drum(stack.steel(), {{0.24f, 0}, {0.2f, 0.75f}, {0.25f, 0.8f}, {0.25f, 1}}, 8);
        stack.exhaust().lathe({{0.215f, 0.55f}, {0.21f, 0.66f}}, 8);
        draw_hose(half, {0.5f, -0.7f, 0.1f}, {0.15f, -0.3f, 0.3f}, {0.4f, -1.7f, -0.9f}, 0.09f);
    }
}

void draw_titan_torso(const Workshop& torso) {
    for (const float y : {-0.4f, -0.1f, 0.2f})
        draw_drum(torso.steel(), {{0.55f, y}, {0.8f, y + 0.15f}, {0.55f, y + 0.3f}}, 10);
    draw_facets(upright(torso).bright(),
                {{0.45f, 0.8f, 0.6f}, {1.4f, 1.5f, 1, -1.3f}, {2.25f, 1.65f, 1.1f, -1.1f}, {2.7f, 1.1f, 0.8f, -0.5f}},
                0.7f);
    const Workshop core = torso.at({0, 1.6f, 1.25f}).forward();
    draw_drum(core.steel(), {{0.52f, -0.2f}, {0.44f, 0.2f}}, 8);
    core.lamp().lathe({{0.28f, 0.2f}, {0, 0.3f}}, 10);
    const Workshop head = torso.at({0, 3, 0.5f});
    draw_facets(head.bright(), {{-0.6f, 0.3f, 0.2f}, {-0.1f, 0.5f, 0.38f}, {0.8f, 0.32f, 0.1f, -0.3f}}, 0.6f);
    head.at({0, 0, 0.35f}).lamp().box({{0.9f, 0.09f, 0.6f}});
    draw_titan_pack(rear(torso.at({0, 1.8f, -1.35f})));
    for (const float sign : both_sides) {
        const Workshop half = torso.side(sign);
        half.at({0.85f, 1.95f, 1.2f}).turned(-0.24f, x_axis).team().box({{0.7f, 0.8f, 0.2f}, 0.06f});
        draw_plates(flank(half.at({1.2f, 0.95f, 0.05f})).turned(0.62f, x_axis), {1.3f, 0.9f}, {3, 2});
        draw_facets(upright(half.at({1.3f, 1.85f, -1.12f}).turned(-0.75f, y_axis)).team(),
                    {{-1.1f, 0.15f, -0.3f, -0.4f},
                     {-0.2f, 0.5f, 0.16f, -0.1f},
                     {0.55f, 0.5f, 0.2f, -0.1f},
                     {1, 0.3f, -0.1f, -0.25f}},
                    0.6f);
        draw_piston(half, {1.05f, 1, -0.5f}, {0.65f, -0.45f, -0.4f}, 0.1f);
        const Workshop rack = half.at({1.2f, 3.05f, -0.35f}).turned(-0.35f, x_axis);
        draw_facets(rack.armour(), {{-0.8f, 0.3f, 0.2f}, {-0.5f, 0.48f, 0.36f}, {0.8f, 0.48f, 0.36f}}, 0.75f);
        draw_plates(flank(rack.at({0.45f, 0, 0.15f})), {1.1f, 0.4f}, {3, 1});
        for (const vec2 cell : {vec2(-1, -1), vec2(1, -1), vec2(-1, 1), vec2(1, 1)})
            rack.at({0.17f * cell, 0.8f}).forward().bright().lathe({{0.12f, 0}, {0.1f, 0.16f}, {0, 0.3f}}, 6);
    }
    draw_aerial(torso.at({0.75f, 2.6f, -0.9f}), 1.3f);
}

Leg add_spider_leg(Machine& machine, const LegShape& shape, float sign, float phase) {
    const Leg leg = add_leg(machine, shape, sign, phase);
    const vec3 upper = shape.knee - shape.hip, lower = shape.ankle - shape.knee;
    const float thigh_m = glm::length(upper), shin_m = glm::length(lower);
    const Workshop thigh = machine.on(leg.thigh).side(sign).towards(upper),
                   shin = machine.on(leg.shin).side(sign).towards(lower);
    draw_facets(thigh.frame(), {{-0.2f, 0.22f, 0.24f}, {0.4f * thigh_m, 0.3f, 0.3f}, {thigh_m, 0.16f, 0.18f}});
    draw_facets(thigh.at({0, 0.24f, 0}).bright(),
                {{0.1f, 0.2f, 0.06f}, {0.4f * thigh_m, 0.36f, 0.14f}, {0.8f * thigh_m, 0.1f, 0.03f}});
    draw_piston(thigh, {0, -0.45f, 0}, {0, -0.5f, 0.95f * thigh_m}, 0.1f);
    draw_hinge(shin, 0.34f, 0.27f);
    shin.lamp().tube({{0, 0, 0.3f, 0.13f}, {0, 0, 0.72f * shin_m, 0.07f}}, 5);
    for (int tier = 0; tier < 3; ++tier) {
        const float from = (0.08f + 0.23f * float(tier)) * shin_m, girth = 0.42f - 0.09f * float(tier);
        draw_facets(tier == 1 ? shin.armour() : shin.bright(),
                    {{from, 0.6f * girth, 0.7f * girth},
                     {from + 0.05f * shin_m, girth, 1.25f * girth, -0.7f * girth},
                     {from + 0.2f * shin_m, 0.62f * girth, 0.7f * girth}});
    }
    draw_piston(shin, {0, 0, 0.7f * shin_m}, {0, 0, shin_m}, 0.15f);
    draw_hinge(shin.at({0, 0, 0.53f * shin_m}), 0.24f, 0.25f);
    draw_hose(shin, {0, -0.3f, 0.1f}, {0, -0.3f, 0}, {0, -0.2f, 0.5f * shin_m}, 0.05f);
    for (const float side : both_sides) {
        const Workshop half = shin.side(side);
        draw_plates(flank(half.at({0.36f, 0.05f, 0.19f * shin_m})), {0.16f * shin_m, 0.5f}, {3, 1});
        draw_piston(half, {0.24f, -0.2f, 0.3f * shin_m}, {0.16f, -0.12f, 0.85f * shin_m}, 0.06f);
        draw_blade(half.at({0.2f, 0.25f, 0.5f * shin_m}).towards({0.35f, 0.5f, -1}).team(), {0.26f, 0.22f, 1.1f});
    }
    draw_blade(shin.at({0, 0.4f, 0.3f * shin_m}).towards({0, 0.1f, -1}).team(), {0.62f, 0.45f, 0.6f * shin_m});
    const Workshop foot = machine.on(leg.foot);
    draw_drum(foot.frame(), {{0.36f, -0.2f}, {0.3f, 0.1f}, {0.15f, 0.3f}}, 6);
    for (int claw = 0; claw < 3; ++claw)
        draw_blade(foot.turned(2.1f * float(claw), y_axis).at({0, 0.2f, 0}).towards({0, -0.35f, 1}).armour(),
                   {0.3f, 0.3f, 0.95f});
    return leg;
}

void draw_spider_tail(const Workshop& tail) {
    draw_facets(tail.lamp(), {{0, 0.5f, 0.35f}, {1.2f, 0.95f, 0.6f}, {3, 0.3f, 0.2f}});
    for (int i = 0; i < 4; ++i) {
        const float w = 1.35f - 0.17f * float((i - 1) * (i - 1));
        const Workshop ring = tail.at({0, 0, 0.85f * float(i)});
        draw_facets(i % 2 == 0 ? ring.armour() : ring.bright(), {{0, 0.85f * w, 0.55f * w}, {0.7f, w, 0.7f * w}},
                    0.55f);
        for (const float sign : both_sides)
            draw_blade(ring.side(sign).at({0.45f * w, 0.45f * w, 0}).towards({0.4f, 0.6f, 1}).team(),
                       {0.6f, 0.3f, 1.5f * w});
    }
    draw_blade(tail.at({0, 0, 2.9f}).frame(), {0.8f, 0.6f, 1.9f});
}

void draw_spider_body(const Workshop& body) {
    draw_facets(body.bright(), {{-1.8f, 0.8f, 0.5f}, {-0.6f, 1.5f, 0.8f}, {1.2f, 1.35f, 0.7f}, {2.2f, 0.7f, 0.3f}},
                0.6f);
    const Workshop head = body.at({0, -0.05f, 2}).turned(0.2f, x_axis);
    draw_facets(head.bright(), {{0, 0.6f, 0.35f}, {0.5f, 0.85f, 0.5f}, {1.7f, 0.2f, 0.05f, -0.15f}});
    draw_spider_tail(body.at({0, 0.1f, -1.6f}).towards({0, 0.42f, -1}));
    draw_drum(body.steel(), {{0.2f, -1.3f}, {0.7f, -1.1f}, {0.9f, -0.6f}}, 6);
    body.lamp().lathe({{0.76f, -1.05f}, {0.83f, -0.92f}}, 6);
    for (const float sign : both_sides) {
        const Workshop half = body.side(sign), cheek = head.side(sign);
        half.at({1.4f, -0.05f, 0.3f}).turned(-0.08f, y_axis).lamp().box({{0.12f, 0.1f, 1.7f}});
        draw_plates(flank(half.at({1.14f, 0.36f, 0.3f})).turned(-0.6f, x_axis), {1.7f, 0.7f}, {4, 1});
        draw_blade(half.at({0.95f, 0.55f, 1.6f}).towards({0.15f, 0.3f, -1}).team(), {0.7f, 0.4f, 3});
        draw_hose(half, {0.5f, -0.6f, 0}, {0.1f, -0.45f, 0}, {0.4f, -0.35f, 2.2f}, 0.08f);
        draw_blade(cheek.at({0.75f, -0.2f, 0.3f}).towards({-0.12f, -0.1f, 1}).team(), {0.4f, 0.4f, 2.3f});
        draw_gun(cheek.at({0.35f, -0.5f, 0.4f}), 1.7f, 0.08f);
        for (const float z : {0.8f, 1.05f, 1.3f})
            cheek.at({0.86f - 0.45f * z, 0.42f - 0.27f * z, z}).lamp().box({vec3(0.17f)});
    }
}

} // namespace

content::SharedModel slabs::giant() {
    constexpr float scale = 5.2f;
    Machine giant("giant", Faction::Slabs);
    const Workshop pelvis = giant.on(0).at({0, 4.3f, 0});
    draw_facets(upright(pelvis).frame(), {{-0.65f, 0.35f, 0.35f}, {0, 0.85f, 0.75f}, {0.45f, 0.9f, 0.7f}}, 0.7f);
    for (const Workshop& face : {pelvis, rear(pelvis)})
        draw_plates(face.at({0, 0, 0.75f}).turned(-0.15f, x_axis), {1.1f, 0.8f}, {2, 2});
    const std::vector legs{add_titan_leg(giant, 1), add_titan_leg(giant, -1)};
    const auto [torso, arms] = giant.add_weapon(0, {0, 5, 0}, {0, 7, 0}, {2.45f, 5.5f, 4.1f});
    draw_titan_torso(giant.on(torso));
    for (const float sign : both_sides) draw_titan_arm(giant.on(arms).side(sign).at({2.2f, 0, 0}));
    add_gaits(giant, legs, {.period_s = 5.6f, .lift_m = 0.55f, .scale = scale});
    giant.lighten(1.6f);
    return giant.finish(1.9f, scale);
}

content::SharedModel spikes::giant() {
    constexpr float scale = 5.4f;
    constexpr std::array<LegShape, 3> shapes{{{{1, 3.2f, 1.3f}, {2.6f, 4.7f, 2.9f}, {3.9f, 0.1f, 4.4f}},
                                              {{1.3f, 3.2f, 0}, {3.2f, 4.7f, 0}, {4.7f, 0.1f, 0}},
                                              {{1, 3.2f, -1}, {2.7f, 4.7f, -2.6f}, {4, 0.1f, -4.1f}}}};
    Machine giant("giant", Faction::Spikes);
    std::vector<Leg> legs;
    for (size_t i = 0; i < shapes.size(); ++i)
        for (const float sign : both_sides)
            legs.push_back(add_spider_leg(giant, shapes[i], sign, (i % 2 == 0) == (sign > 0) ? 0 : 0.5f));
    draw_spider_body(giant.on(0).at({0, 3.2f, 0}));
    const auto [turret, gun] = giant.add_weapon(0, {0, 3.95f, 0.3f}, {0, 4.65f, 0.6f}, {0, 4.65f, 4.8f});
    draw_turret(giant.on(turret), {2, 1.3f, 2.2f});
    draw_gun(giant.on(gun), 4.2f, 0.24f);
    add_gaits(giant, legs, {.period_s = 4.2f, .lift_m = 0.6f, .scale = scale});
    giant.lighten(1.5f);
    return giant.finish(1.5f, scale);
}

} // namespace hg::procgen
