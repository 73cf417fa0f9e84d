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
    shop.at({0, h + 0.42f, -size.z * 0.29f}).canvas().box({{size.x * 0.8f, 0.45f, size.z * 0.19f}, 0.1f});
    shop.at({0.42f * size.x, h + 0.23f, -0.03f * size.z}).lamp().box({{0.16f, 0.06f, size.z * 0.18f}});
    shop.at({0, h + 0.06f, size.z * 0.45f}).lamp().box({{size.x * 0.45f, 0.1f, 0.08f}});
    for (const float place : {-1.0f, 0.0f, 1.0f}) {
        const Workshop skirt = shop.at({size.x / 2 + 0.12f, 0.82f * h, place * size.z * 0.27f});
        (place == 0 ? skirt.armour() : skirt.team()).box({{0.14f, 0.5f * h, size.z * 0.255f}, 0.04f});
    }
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

Leg add_armoured_leg(Machine& machine, const LegShape& shape, float sign) {
    const Leg leg = add_leg(machine, shape, sign, sign > 0 ? 0 : 0.5f);
    for (const auto& [joint, r] : {std::pair{leg.thigh, 0.58f}, {leg.shin, 0.42f}, {leg.foot, 0.3f}})
        draw_drum(machine.on(joint).side(sign).sideways().frame(),
                  {{0.1f, -0.44f}, {0.8f * r, -0.44f}, {r, -0.3f}, {r, 0.3f}, {0.85f * r, 0.44f}}, 8);
    const Workshop thigh = along_bone(machine.on(leg.thigh).side(sign), shape.knee - shape.hip, 2.3f),
                   shin = along_bone(machine.on(leg.shin).side(sign), shape.ankle - shape.knee, 2.3f);
    thigh.armour().box({{0.7f, 2.1f, 0.75f}, 0.09f, {1.1f, 1.5f}});
    thigh.at({0.42f, 0.1f, 0}).team().box({{0.16f, 1.2f, 0.55f}, 0.04f, {1, 1.4f}});
    shin.frame().box({{0.42f, 2.3f, 0.42f}, 0.06f});
    shin.at({0, 0.15f, 0.16f}).armour().box({{0.62f, 1.5f, 0.6f}, 0.08f, {1.2f, 1.4f}});
    draw_piston(shin, {0, 0.9f, -0.32f}, {0, -0.9f, -0.32f}, 0.14f);
    const Workshop foot = machine.on(leg.foot).at({0, 0.22f - shape.ankle.y, 0});
    for (const float splay : {-0.45f, 0.45f, pi})
        foot.turned(splay, y_axis)
            .at({0, 0, 0.6f})
            .armour()
            .box({{0.55f, 0.44f, 1.4f}, 0.07f, {0.8f, 0.55f}, {0, -0.28f}});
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
        arm.at({0, 0.8f, -0.1f}).lamp().box({{0.16f, 0.08f, 1.3f}});
        draw_gun(arm.at({0, -0.1f, 0.9f}), 2.4f, 0.15f);
    }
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
    tank.add_wrecked_clip(4);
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
    tank.add_wrecked_clip(6);
    return tank.finish(2.3f);
}

SharedModel walker() {
    Machine walker("walker", Faction::Slabs);
    const LegShape shape{{1.25f, 4.1f, 0}, {1.25f, 2.4f, -1.45f}, {1.25f, 0.5f, 0}};
    walker.on(0).at({0, 4.1f, 0}).frame().box({{1.8f, 0.9f, 1.4f}, 0.12f});
    const std::vector legs{add_armoured_leg(walker, shape, 1), add_armoured_leg(walker, shape, -1)};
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
    piece.add_wrecked_clip(4);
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

SharedModel flak_tank() {
    Machine tank("flak tank", Faction::Slabs);
    draw_chassis(tank.on(0));
    const auto [turret, guns] = tank.add_weapon(0, {0, 1.6f, -0.4f}, {0, 2.6f, -0.3f}, {1.25f, 2.8f, 3.1f});
    const Workshop house = tank.on(turret);
    draw_drum(house.armour(), {{1.3f, 0}, {1.15f, 1.1f}, {0.7f, 1.6f}}, 6);
    house.at({0, 1.05f, 0.95f}).lamp().box({{0.7f, 0.14f, 0.1f}});
    const Workshop dish = house.at({0, 2.1f, -0.7f}).turned(0.9f, x_axis);
    dish.bright().lathe({{0, -0.1f}, {0.5f, 0}, {0.9f, 0.3f}, {0.45f, 0.08f}, {0, 0.05f}}, 10);
    for (const float sign : both_sides) {
        const Workshop pod = tank.on(guns).at({1.25f * sign, 0, 0});
        pod.team().box({{0.6f, 1, 1.9f}, 0.09f, {0.85f, 0.8f}});
        for (const float y : {-0.2f, 0.2f}) draw_gun(pod.at({0, y, 0.8f}), 2.5f, 0.08f);
    }
    tank.add_wrecked_clip(4);
    return tank.finish(1.9f);
}

SharedModel rocket_tank() {
    Machine tank("rocket tank", Faction::Slabs);
    draw_chassis(tank.on(0));
    tank.on(0).at({0, 1.9f, 1.3f}).bright().box({{2, 0.7f, 1.6f}, 0.1f, {0.8f, 0.6f}, {0, -0.2f}});
    const auto [turret, rack] = tank.add_weapon(0, {0, 1.6f, -1.2f}, {0, 2.7f, -1.4f}, {0.8f, 3.7f, 0.4f});
    draw_drum(tank.on(turret).steel(), {{1, 0}, {0.5f, 1.1f}}, 6);
    for (const float sign : both_sides) {
        const Workshop pod = tank.on(rack).turned(-0.42f, x_axis).at({0.85f * sign, 0.25f, 0.2f});
        pod.frame().box({{1.3f, 1, 3.2f}, 0.1f});
        for (const float z : {-1.3f, -0.35f}) pod.at({0, 0, z}).armour().box({{1.5f, 1.2f, 0.45f}});
        pod.at({0, 0, 0.9f}).team().box({{1.48f, 1.18f, 0.9f}, 0.1f});
        for (const vec2 cell : {vec2(-1, -1), vec2(1, -1), vec2(-1, 1), vec2(1, 1)})
            pod.at({vec2(0.34f, 0.25f) * cell, -1.85f})
                .forward()
                .steel()
                .lathe({{0, 0.1f}, {0.22f, 0}, {0.22f, 3.5f}, {0, 4}}, 5);
    }
    tank.add_wrecked_clip(4);
    return tank.finish(1.9f);
}

} // namespace hg::procgen::slabs
