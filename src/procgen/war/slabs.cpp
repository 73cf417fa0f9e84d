// The Slabs' land and air forces: pale, square and heavy, on tracks or two legs.
#include "procgen/war/designs.h"
#include "procgen/war/legs.h"
#include "procgen/war/parts.h"

namespace hg::procgen::slabs {
namespace {

using content::SharedModel;

/// A track under a guard with armoured skirts.
void draw_guarded_track(const Workshop& shop, vec3 size, int wheels) {
    const float h = size.y;
    draw_track(shop, size, wheels);
    shop.at({0, h + 0.1f, 0}).armour().box({{size.x + 0.2f, 0.24f, size.z * 0.9f}, 0.06f, {0.94f, 0.92f}});
    shop.at({0, h + 0.24f, size.z * 0.27f}).team().box({{size.x * 0.9f, 0.1f, size.z * 0.28f}, 0.03f});
    shop.at({0, h + 0.36f, -size.z * 0.29f}).frame().box({{size.x * 0.7f, 0.3f, size.z * 0.17f}, 0.05f});
    shop.at({0, h + 0.06f, size.z * 0.45f}).lamp().box({{size.x * 0.45f, 0.1f, 0.08f}});
    for (const float place : {-1.0f, 0.0f, 1.0f})
        shop.at({size.x / 2 + 0.12f, 0.82f * h, place * size.z * 0.27f})
            .armour()
            .box({{0.14f, 0.5f * h, size.z * 0.255f}, 0.04f});
}

/// A hull of the given size with a sloped nose, an engine deck and exhausts, centred on the shop.
void draw_hull(const Workshop& shop, vec3 size) {
    shop.at({0, -size.y / 2, 0}).frame().box({{size.x, size.y / 2, size.z * 0.88f}, 0, {1, 1.13f}});
    shop.armour().box({{size.x, size.y / 2, size.z}, 0.08f, {0.92f, 0.74f}, {0, -0.09f * size.z}});
    const Workshop deck = shop.at({0, size.y / 4, -0.35f * size.z});
    deck.steel().box({{size.x * 0.7f, 0.06f, size.z * 0.17f}});
    for (int slat = -2; slat <= 2; ++slat)
        deck.at({0, 0.05f, 0.033f * size.z * float(slat)}).frame().box({{size.x * 0.66f, 0.05f, 0.09f}});
    for (const float sign : both_sides) {
        const Workshop pipe = shop.side(sign).at({0.26f * size.x, -0.1f, -size.z / 2});
        pipe.steel().box({{0.55f, 0.4f, 0.5f}, 0.06f});
        pipe.at({0, 0, -0.25f}).exhaust().box({{0.34f, 0.1f, 0.04f}});
    }
}

void draw_chassis(const Workshop& shop) {
    draw_hull(shop.at({0, 1.3f, 0}), {2.5f, 1.2f, 6.2f});
    for (const float sign : both_sides) draw_guarded_track(shop.side(sign).at({1.55f, 0, 0}), {0.85f, 1.1f, 6.6f}, 6);
}

/// `girth` thickens it.
Leg add_armoured_leg(Machine& machine, const LegShape& shape, float sign, float girth) {
    const Leg leg = add_leg(machine, shape, sign, sign > 0 ? 0 : 0.5f);
    const auto hinge = [&](int joint, float r) {
        const Workshop axle = machine.on(joint).side(sign).scaled(vec3(girth)).sideways();
        draw_drum(axle.frame(), {{0.1f, -0.44f}, {0.8f * r, -0.44f}, {r, -0.3f}, {r, 0.3f}, {0.85f * r, 0.44f}}, 8);
        if (girth == 1) return;
        draw_drum(axle.armour(), {{0.62f * r, 0.44f}, {0.5f * r, 0.56f}}, 12);
        axle.lamp().lathe({{0.7f * r, 0.445f}, {0.64f * r, 0.46f}}, 20);
    };
    const auto bone = [&](int joint, vec3 reach) {
        const Workshop middle = machine.on(joint).side(sign).at(reach / 2.0f);
        return middle.turned(std::atan2(-reach.z, -reach.y), x_axis).scaled({girth, glm::length(reach) / 2.3f, girth});
    };
    hinge(leg.thigh, 0.58f);
    hinge(leg.shin, 0.42f);
    hinge(leg.foot, 0.3f);
    const Workshop thigh = bone(leg.thigh, shape.knee - shape.hip), shin = bone(leg.shin, shape.ankle - shape.knee);
    if (girth > 1) {
        for (const float y : {-0.45f, 0.1f, 0.6f})
            shin.at({0.36f, y, 0.14f}).turned(-0.12f, z_axis).armour().box({{0.1f, 0.5f, 0.55f}, 0.03f, {1, 1.15f}});
        for (const float x : {-0.2f, 0.2f})
            thigh.at({x, -1, -0.55f}).steel().lathe({{0.05f, 0}, {0.05f, 0.7f}, {0.09f, 0.7f}, {0.09f, 1.6f}}, 6);
    }
    thigh.armour().box({{0.7f, 2.1f, 0.75f}, 0.09f, {1.1f, 1.5f}});
    thigh.at({0.42f, 0.1f, 0}).team().box({{0.16f, 1.2f, 0.55f}, 0.04f, {1, 1.4f}});
    shin.frame().box({{0.42f, 2.3f, 0.42f}, 0.06f});
    shin.at({0, 0.15f, 0.16f}).armour().box({{0.62f, 1.5f, 0.6f}, 0.08f, {1.2f, 1.4f}});
    shin.at({0, -0.9f, -0.32f}).steel().lathe({{0.09f, 0}, {0.09f, 0.9f}, {0.14f, 0.9f}, {0.14f, 1.8f}}, 6);
    const Workshop foot = machine.on(leg.foot).at({0, 0.22f * girth - shape.ankle.y, 0}).scaled(vec3(girth));
    for (const float splay : {-0.45f, 0.45f, pi})
        foot.turned(splay, y_axis)
            .at({0, 0, 0.6f})
            .armour()
            .box({{0.55f, 0.44f, 1.4f}, 0.07f, {0.8f, 0.55f}, {0, -0.28f}});
    if (girth == 1) return leg;
    for (const float splay : {-0.45f, 0.45f, pi}) {
        const Workshop toe = foot.turned(splay, y_axis);
        toe.at({0, -0.1f, 1.35f}).frame().box({{0.42f, 0.26f, 0.55f}, 0.04f, {0.7f, 0.4f}, {0, -0.14f}});
        toe.at({0, 0.2f, 0.55f}).turned(0.22f, x_axis).team().box({{0.3f, 0.08f, 0.55f}, 0.02f});
        toe.steel().tube(
            {{0, 0.1f, 0.95f, 0.05f}, {0, 0.4f, 0.55f, 0.05f}, {0, 0.42f, 0.53f, 0.08f}, {0, 0.8f, 0.15f, 0.08f}}, 6);
    }
    return leg;
}

void draw_walker_torso(const Workshop& torso, const Workshop& arms) {
    torso.steel().lathe({{0.7f, -0.3f}, {0.85f, 0.3f}}, 10);
    torso.at({0, 0.55f, 0.1f}).frame().box({{1.7f, 0.6f, 2.4f}, 0, {1.35f, 1.35f}});
    torso.at({0, 1.4f, 0.1f}).armour().box({{2.4f, 1.1f, 3.4f}, 0.14f, {0.75f, 0.6f}, {0, -0.4f}});
    torso.at({0, 1.97f, -0.3f}).team().box({{0.8f, 0.1f, 1.6f}, 0.04f});
    torso.at({0, 1.15f, 1.45f}).steel().box({{1.3f, 0.6f, 0.9f}, 0.1f, {0.8f, 0.7f}});
    torso.at({0, 1.17f, 1.83f}).lamp().box({{0.9f, 0.14f, 0.08f}});
    torso.at({0, 1.2f, -1.7f}).frame().box({{1.7f, 1.2f, 0.8f}, 0.1f});
    draw_aerial(torso.at({0.6f, 1.8f, -1.7f}), 1.5f);
    for (const float sign : both_sides) {
        torso.side(sign).at({0.42f, 1.1f, -2.1f}).exhaust().box({{0.4f, 0.12f, 0.05f}});
        const Workshop arm = arms.side(sign).at({1.75f, 0, 0});
        arm.frame().box({{0.9f, 0.9f, 2}, 0.1f});
        arm.at({0.05f, 0.6f, -0.1f}).turned(-0.2f, z_axis).team().box({{1.15f, 0.35f, 1.8f}, 0.08f, {0.8f, 0.8f}});
        draw_gun(arm.at({0, -0.1f, 0.9f}), 2.4f, 0.15f);
    }
}

void draw_giant_shoulder(const Workshop& shoulder) {
    shoulder.sideways().steel().lathe({{0.5f, -0.9f}, {0.5f, 0}}, 10);
    shoulder.at({0.15f, 0.1f, 0}).armour().box({{1.2f, 1.1f, 1.3f}, 0.16f, {1.1f, 1.45f}});
    draw_facets(shoulder.at({0.3f, 0.66f, 0}).turned(-0.3f, z_axis).team(),
                {{-1.3f, 0.5f, 0.2f, 0},
                 {-0.6f, 0.95f, 0.42f, -0.2f},
                 {0.6f, 0.95f, 0.36f, -0.2f},
                 {1.45f, 0.45f, -0.05f, -0.25f}},
                0.6f);
    shoulder.at({0.88f, -0.1f, 0}).turned(0.12f, z_axis).frame().box({{0.16f, 0.8f, 0.7f}, 0.05f, {1, 1.9f}});
    shoulder.at({0.25f, -0.8f, -0.2f}).frame().box({{0.6f, 1.1f, 0.7f}, 0.06f});
    const Workshop forearm = shoulder.at({0.25f, -1.5f, 0.4f});
    draw_facets(forearm.armour(),
                {{-1.5f, 0.35f, 0.3f}, {-0.8f, 0.6f, 0.52f}, {0.7f, 0.6f, 0.48f}, {1.45f, 0.46f, 0.28f}}, 0.62f);
    forearm.at({0, 0.5f, 0.3f}).team().box({{0.7f, 0.12f, 1.3f}, 0.04f});
    forearm.at({0, -0.05f, 0}).lamp().box({{1.22f, 0.06f, 1.3f}});
    forearm.at({0.5f, 0.2f, -0.4f}).frame().box({{0.16f, 0.34f, 1.1f}, 0.04f});
    for (const float sign : both_sides) draw_gun(forearm.at({0.24f * sign, 0, 1.2f}), 2.5f, 0.125f);
}

void draw_giant_torso(const Workshop& torso) {
    draw_drum(torso.steel(), {{0.8f, -0.4f}, {0.7f, 0.1f}, {0.95f, 0.6f}}, 8);
    torso.at({0, 0.85f, 0}).frame().box({{1.7f, 0.8f, 1.5f}, 0.08f, {1.6f, 1.45f}});
    torso.at({0, 1.9f, 0}).armour().box({{3, 1.4f, 2.4f}, 0.14f, {0.92f, 0.72f}, {0, -0.15f}});
    const Workshop core = torso.at({0, 1.6f, 1.15f}).forward();
    draw_drum(core.steel(), {{0.52f, -0.2f}, {0.44f, 0.2f}}, 8);
    core.lamp().lathe({{0.28f, 0.2f}, {0, 0.3f}}, 10);
    const Workshop head = torso.at({0, 2.95f, 0.55f}).scaled(vec3(1.3f));
    head.armour().box({{0.85f, 0.55f, 1.1f}, 0.08f, {0.75f, 0.7f}, {0, -0.08f}});
    head.at({0, 0, 0.24f}).lamp().box({{0.77f, 0.09f, 0.5f}});
    torso.at({0, 1.75f, -1.5f}).frame().box({{2.1f, 1.7f, 0.9f}, 0.1f});
    for (const float sign : both_sides) {
        const Workshop half = torso.side(sign);
        half.at({0.98f, 2.05f, 1}).turned(-0.3f, x_axis).team().box({{0.85f, 0.9f, 0.25f}, 0.06f});
        const Workshop rack = half.at({1, 3.05f, -0.8f}).turned(-0.35f, x_axis);
        rack.armour().box({{0.85f, 0.75f, 1.6f}, 0.07f});
        for (const vec2 cell : {vec2(-1, -1), vec2(1, -1), vec2(-1, 1), vec2(1, 1)})
            rack.at({0.18f * cell, 0.8f}).forward().steel().lathe({{0.13f, 0}, {0.1f, 0.12f}, {0, 0.2f}}, 6);
        const Workshop stack = half.at({0.55f, 0.8f, -2.05f});
        draw_drum(stack.armour(), {{0.25f, 0}, {0.36f, 0.3f}, {0.36f, 1.6f}, {0.26f, 1.9f}}, 8);
        stack.lamp().lathe({{0, -0.15f}, {0.24f, 0}}, 8);
        draw_drum(stack.team(), {{0.4f, 0.9f}, {0.4f, 1.45f}}, 8);
    }
    draw_aerial(torso.at({0.25f, 2.6f, -1.5f}), 1.7f);
}

void draw_wing(const Workshop& shop) {
    const Workshop wing = shop.turned(-0.05f, z_axis);
    wing.armour().prism({{0.5f, 1.8f}, {3.7f, -1.3f}, {3.7f, -2.9f}, {0.5f, -2.7f}}, 0.24f, 0.1f);
    wing.team().prism({{3.2f, -0.8f}, {5.2f, -2.75f}, {5.2f, -3.4f}, {3.2f, -2.9f}}, 0.28f, 0.1f);
    wing.frame().prism({{1.6f, -2.7f}, {3.5f, -2.8f}, {3.5f, -3.25f}, {1.6f, -3.3f}}, 0.12f, 0.04f);
    wing.frame().prism({{0.4f, 3.4f}, {1.8f, 2.2f}, {1.8f, 1.8f}, {0.4f, 2.1f}}, 0.12f, 0.05f);
    wing.at({5.22f, 0, -3.05f}).lamp().box({{0.1f, 0.14f, 0.5f}});
    wing.at({2.6f, -0.3f, -2}).forward().frame().lathe({{0, 0}, {0.14f, 0}, {0.14f, 2.3f}, {0, 2.8f}}, 6);
    draw_engine(shop.at({1.05f, 0.1f, -2.1f}), 5, 0.62f);
    const Workshop fin = shop.at({1.15f, 0.55f, 0}).turned(-0.4f, z_axis).sideways();
    fin.team().prism({{0, -1.9f}, {1.8f, -3.7f}, {1.8f, -4.4f}, {0, -3.8f}}, 0.14f, 0.05f);
}

} // namespace

SharedModel tank() {
    Machine tank("tank", Faction::Slabs);
    draw_chassis(tank.on(0));
    const auto [turret, gun] = tank.add_weapon(0, {0, 1.6f, -0.1f}, {0, 2.1f, 0.9f}, {0, 2.1f, 4.9f});
    draw_turret(tank.on(turret), {2.7f, 0.85f, 3});
    tank.on(gun).frame().box({{0.85f, 0.6f, 0.8f}, 0.1f});
    draw_gun(tank.on(gun), 4, 0.15f);
    tank.add_wrecked_clip();
    return tank.finish(1.9f);
}

SharedModel heavy_tank() {
    Machine tank("heavy tank", Faction::Slabs);
    draw_hull(tank.on(0).at({0, 1.8f, 0}), {3.8f, 1.8f, 9});
    for (const float sign : both_sides)
        for (const float z : {-2.5f, 2.5f})
            draw_guarded_track(tank.on(0).side(sign).at({2.4f, 0, z}), {1.3f, 1.4f, 4.7f}, 3);
    const auto [turret, guns] = tank.add_weapon(0, {0, 2.25f, -0.2f}, {0, 2.95f, 1.2f}, {0.55f, 2.95f, 6.6f});
    draw_turret(tank.on(turret), {4.2f, 1.25f, 4.3f});
    tank.on(guns).frame().box({{2, 0.85f, 1.1f}, 0.12f});
    for (const float sign : both_sides) draw_gun(tank.on(guns).at({0.55f * sign, 0, 0}), 5.4f, 0.2f);
    tank.add_wrecked_clip();
    return tank.finish(2.3f);
}

SharedModel walker() {
    Machine walker("walker", Faction::Slabs);
    const LegShape shape{{1.25f, 4.1f, 0}, {1.25f, 2.4f, -1.45f}, {1.25f, 0.5f, 0}};
    walker.on(0).at({0, 4.1f, 0}).frame().box({{1.8f, 0.9f, 1.4f}, 0.12f});
    const std::vector legs{add_armoured_leg(walker, shape, 1, 1), add_armoured_leg(walker, shape, -1, 1)};
    const auto [torso, arms] = walker.add_weapon(0, {0, 4.7f, 0}, {0, 5.75f, 0}, {1.75f, 5.65f, 3.3f});
    draw_walker_torso(walker.on(torso), walker.on(arms));
    add_gaits(walker, legs, {});
    return walker.finish(2);
}

SharedModel artillery() {
    Machine piece("artillery", Faction::Slabs);
    const Workshop body = piece.on(0);
    draw_hull(body.at({0, 1.15f, 0}), {2.4f, 1, 7.4f});
    body.at({0, 1.7f, 2}).armour().box({{2.1f, 0.8f, 1.7f}, 0.1f, {0.85f, 0.65f}, {0, -0.2f}});
    body.at({0, 1.82f, 2.58f}).lamp().box({{1.4f, 0.14f, 0.1f}});
    const auto [turret, gun] = piece.add_weapon(0, {0, 1.4f, -1.3f}, {0, 2.5f, -1.6f}, {0, 6.05f, 4.9f});
    piece.on(turret).frame().lathe({{1.5f, 0}, {1.4f, 0.3f}, {0, 0.3f}}, 14);
    const Workshop cradle = piece.on(gun).turned(-0.5f, x_axis);
    for (const float sign : both_sides) {
        draw_guarded_track(body.side(sign).at({1.5f, 0, 0}), {0.8f, 1, 7.6f}, 7);
        body.side(sign).at({1, 0.7f, -4}).turned(0.5f, x_axis).frame().box({{0.8f, 1.2f, 0.18f}, 0.04f});
        piece.on(turret)
            .side(sign)
            .at({0.95f, 1, -0.1f})
            .team()
            .box({{0.7f, 1.5f, 2.8f}, 0.1f, {0.8f, 0.6f}, {0, -0.3f}});
        cradle.at({0.24f * sign, 0.5f, 0.3f}).forward().steel().lathe({{0.12f, 0}, {0.12f, 2}, {0, 2}}, 6);
    }
    cradle.at({0, 0, 0.1f}).armour().box({{1.1f, 0.95f, 2.4f}, 0.12f});
    draw_gun(cradle.at({0, 0, 1}), 6.4f, 0.21f);
    piece.add_wrecked_clip();
    return piece.finish(1.8f);
}

SharedModel fighter() {
    Machine aircraft("fighter", Faction::Slabs);
    const Workshop body = aircraft.on(0);
    draw_facets(body.armour(),
                {{-4.4f, 0.3f, 0.2f}, {-0.5f, 0.95f, 0.65f}, {2.8f, 0.8f, 0.55f}, {6, 0.08f, -0.1f, -0.2f}}, 0.6f);
    draw_facets(body.at({0, 0.45f, 2.9f}).steel(),
                {{-1.3f, 0.2f, 0.1f}, {-0.3f, 0.45f, 0.45f}, {1.3f, 0.1f, -0.1f, -0.2f}});
    body.at({0, 0.62f, -0.4f}).team().box({{0.6f, 0.2f, 3.2f}, 0.06f, {0.6f, 0.85f}});
    for (const float sign : both_sides) draw_wing(body.side(sign));
    return aircraft.finish(-infinity);
}

SharedModel bomber() {
    Machine aircraft("bomber", Faction::Slabs);
    const Workshop body = aircraft.on(0);
    draw_facets(body.armour(), {{-5, 1, 0.3f}, {-2, 2, 1.1f}, {4, 1.7f, 1.1f}, {7, 0.8f, 0, -0.6f}}, 0.7f);
    body.at({0, 0.85f, 4.8f}).turned(0.35f, x_axis).steel().box({{1.7f, 0.3f, 1.3f}, 0.08f});
    body.at({0, 1.15f, 0.8f}).team().box({{1.3f, 0.25f, 4.5f}, 0.08f});
    for (const float sign : both_sides) {
        const Workshop wing = body.side(sign);
        wing.armour().prism({{1, 3.4f}, {7.5f, 1}, {7.5f, -2}, {1, -2.8f}}, 0.5f, 0.15f);
        wing.team().prism({{7.5f, 1}, {11, -0.5f}, {11, -2}, {7.5f, -2}}, 0.44f, 0.15f);
        wing.at({11, 0, -1.2f}).lamp().box({{0.15f, 0.2f, 1}});
        for (const float x : {3.6f, 6.0f}) draw_engine(wing.at({x, 0.3f, -0.3f}), 7.5f - 0.4f * x, 0.8f);
        wing.at({1.5f, 0.4f, 0})
            .turned(-0.3f, z_axis)
            .sideways()
            .team()
            .prism({{0, -2.5f}, {2.6f, -5}, {2.6f, -6.3f}, {0, -5}}, 0.2f, 0.06f);
    }
    return aircraft.finish(-infinity);
}

SharedModel shield_carrier() {
    Machine carrier("shield carrier", Faction::Slabs);
    draw_chassis(carrier.on(0));
    const Workshop mast = carrier.on(0).at({0, 1.6f, -0.2f});
    draw_drum(mast.frame(), {{1.3f, 0}, {1.1f, 0.6f}, {0.45f, 0.9f}, {0.4f, 2.2f}}, 8);
    mast.lamp().lathe({{0, 2.2f}, {0.5f, 2.6f}, {0.5f, 3}, {0, 3.4f}}, 8);
    for (int i = 0; i < 4; ++i)
        mast.turned((float(i) + 0.5f) * pi / 2, y_axis)
            .at({0, 1.9f, 1.2f})
            .turned(0.45f, x_axis)
            .team()
            .box({{1, 2.4f, 0.25f}, 0.06f, {1.3f, 1}});
    return carrier.finish(1.4f);
}

SharedModel giant() {
    constexpr float scale = 5.2f;
    Machine giant("giant", Faction::Slabs);
    const LegShape shape{{1.2f, 4.3f, 0}, {1.2f, 2.6f, 1.2f}, {1.2f, 0.6f, 0}};
    const Workshop pelvis = giant.on(0).at({0, 4.3f, 0});
    pelvis.frame().box({{1.5f, 1, 1.5f}, 0.12f});
    for (const float sign : both_sides)
        pelvis.at({0, -0.15f, 0.8f * sign}).armour().box({{0.6f, 1.1f, 0.3f}, 0.06f, {1.7f, 1}});
    const std::vector legs{add_armoured_leg(giant, shape, 1, 1.3f), add_armoured_leg(giant, shape, -1, 1.3f)};
    for (const Leg& leg : legs)
        giant.on(leg.shin).at({0, 0, 0.6f}).team().box({{0.85f, 1.1f, 0.35f}, 0.08f, {0.8f, 0.7f}});
    const auto [torso, arms] = giant.add_weapon(0, {0, 5, 0}, {0, 7, 0}, {2.45f, 5.5f, 4.1f});
    draw_giant_torso(giant.on(torso));
    for (const float sign : both_sides) draw_giant_shoulder(giant.on(arms).side(sign).at({2.2f, 0, 0}));
    add_gaits(giant, legs, {.period_s = 5.6f, .lift_m = 0.55f, .scale = scale});
    return giant.finish(2, scale);
}

} // namespace hg::procgen::slabs
