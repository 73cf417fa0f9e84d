// The Spikes' land and air forces: dark, low and pointed, like beetles and spiders.
#include "procgen/war/designs.h"
#include "procgen/war/legs.h"
#include "procgen/war/parts.h"

namespace hg::procgen::spikes {
namespace {

using content::SharedModel;

/// An arrowhead between two pointed pods on tracks, 7 m long.
void draw_chassis(const Workshop& shop) {
    draw_facets(
        shop.bright(),
        {{-3, 0.7f, 1.4f, 0.7f}, {-1.4f, 1.5f, 1.75f, 0.4f}, {0.9f, 1.2f, 1.55f, 0.4f}, {3.4f, 0.1f, 0.75f, 0.6f}},
        0.6f);
    draw_blade(shop.at({0, 1.52f, 0.6f}).towards({0, -0.26f, 1}).team(), {1.7f, 0.4f, 2.8f});
    shop.at({0, 1.05f, -3}).exhaust().box({{0.8f, 0.16f, 0.06f}});
    for (const float sign : both_sides) {
        const Workshop pod = shop.side(sign).at({1.75f, 0, -0.3f});
        draw_track(pod, {0.7f, 0.9f, 4.6f}, 4);
        const Workshop shell = pod.at({0.05f, 1.05f, 0}).turned(-0.25f, z_axis);
        draw_facets(
            shell.armour(),
            {{-2.7f, 0.25f, 0.3f, 0}, {-1.4f, 0.72f, 0.45f, -0.3f}, {1.4f, 0.62f, 0.3f}, {4.2f, 0.04f, -0.4f, -0.48f}});
        draw_blade(shell.at({0, 0.28f, 1.7f}).towards({0.06f, 0.17f, -1}).team(), {1.15f, 0.55f, 5.2f});
        shop.side(sign).at({0.82f, 1.68f, -0.3f}).lamp().box({{0.17f, 0.14f, 2.2f}});
        shop.side(sign).at({0.62f, 1.02f, 2.1f}).turned(-0.42f, y_axis).lamp().box({{0.1f, 0.09f, 1}});
    }
}

/// Opposite legs are half a stride apart, and so are neighbours.
Leg add_bladed_leg(Machine& machine, float sign, float front) {
    const LegShape shape{{0.6f, 2.6f, 0.7f * front}, {2.1f, 3.5f, 1.7f * front}, {2.9f, 0.1f, 2.3f * front}};
    const Leg leg = add_leg(machine, shape, sign, sign == front ? 0 : 0.5f);
    const vec3 upper = shape.knee - shape.hip, lower = shape.ankle - shape.knee;
    const float thigh_m = glm::length(upper), shin_m = glm::length(lower);
    const Workshop thigh = machine.on(leg.thigh).side(sign).towards(upper),
                   shin = machine.on(leg.shin).side(sign).towards(lower);
    draw_facets(thigh.frame(), {{-0.2f, 0.2f, 0.22f}, {0.4f * thigh_m, 0.3f, 0.36f}, {thigh_m, 0.16f, 0.18f}});
    draw_facets(shin.bright(),
                {{-0.3f, 0.16f, 0.2f}, {0.22f * shin_m, 0.36f, 0.5f, -0.3f}, {shin_m + 0.2f, 0.04f, 0.05f}});
    draw_blade(shin.at({0, 0.3f, 0.42f * shin_m}).towards({0, 0.1f, -1}).team(), {0.85f, 0.55f, 0.75f * shin_m});
    shin.sideways().lamp().lathe({{0, -0.27f}, {0.12f, -0.25f}, {0.12f, 0.25f}, {0, 0.27f}}, 6);
    return leg;
}

} // namespace

SharedModel tank() {
    Machine tank("tank", Faction::Spikes);
    draw_chassis(tank.on(0));
    const auto [turret, gun] = tank.add_weapon(0, {0, 1.65f, -0.5f}, {0, 2.1f, 0.3f}, {0, 2.1f, 4.3f});
    draw_turret(tank.on(turret), {2.3f, 0.9f, 2.6f});
    draw_gun(tank.on(gun), 4, 0.16f);
    tank.add_wrecked_clip(4);
    return tank.finish(1.5f);
}

SharedModel heavy_tank() {
    Machine tank("heavy tank", Faction::Spikes);
    draw_chassis(tank.on(0).scaled({1.35f, 1.4f, 1.35f}));
    for (const float sign : both_sides)
        draw_blade(tank.on(0).side(sign).at({0.9f, 1.1f, 2.2f}).towards({0.08f, -0.05f, 1}).armour(), {0.8f, 0.9f, 4});
    const auto [turret, guns] = tank.add_weapon(0, {0, 2.3f, -0.8f}, {0, 3.1f, 0}, {1.3f, 3.1f, 5.4f});
    draw_turret(tank.on(turret), {4, 1.6f, 4.2f});
    for (const float sign : both_sides) draw_gun(tank.on(guns).at({1.3f * sign, 0, -0.4f}), 5.8f, 0.24f);
    tank.add_wrecked_clip(5.5f);
    return tank.finish(1.8f);
}

SharedModel walker() {
    Machine walker("walker", Faction::Spikes);
    std::vector<Leg> legs;
    for (const float front : both_sides)
        for (const float sign : both_sides) legs.push_back(add_bladed_leg(walker, sign, front));
    const Workshop body = walker.on(0).at({0, 2.6f, 0});
    draw_facets(body.frame(),
                {{-2.4f, 0.1f, 0.5f, 0.3f}, {-0.9f, 0.95f, 0.55f}, {0.8f, 0.85f, 0.5f}, {1.9f, 0.1f, -0.3f, -0.5f}});
    body.at({0, 0.5f, -1.5f}).lamp().box({{0.3f, 0.16f, 1.2f}});
    const auto [head, guns] = walker.add_weapon(0, {0, 3.15f, 0}, {0, 3.7f, 0.2f}, {0.85f, 3.7f, 3.2f});
    draw_turret(walker.on(head), {2.1f, 1.3f, 2.8f});
    for (const float sign : both_sides) draw_gun(walker.on(guns).at({0.85f * sign, 0, -0.2f}), 3.2f, 0.13f);
    add_gaits(walker, legs, {.period_s = 1, .lift_m = 0.6f});
    return walker.finish(1.2f);
}

SharedModel artillery() {
    Machine piece("artillery", Faction::Spikes);
    draw_chassis(piece.on(0).scaled({1, 0.9f, 1.15f}));
    const auto [turret, rack] = piece.add_weapon(0, {0, 1.5f, -1}, {0, 2.4f, -1.4f}, {0, 4.8f, 2.4f});
    draw_drum(piece.on(turret).frame(), {{1.2f, 0}, {0.6f, 1}}, 6);
    const Workshop rails = piece.on(rack).turned(-0.55f, x_axis);
    draw_facets(rails.armour(), {{-1.4f, 0.8f, 0.2f}, {-0.4f, 1.6f, 0.35f}, {2.4f, 1.2f, 0.15f}}, 0.8f);
    for (const float x : {-1.0f, 0.0f, 1.0f}) {
        const Workshop missile = rails.at({x, 0.55f, -0.8f - 0.6f * std::abs(x)});
        draw_facets(missile.frame(), {{0, 0.3f, 0.26f}, {3.4f, 0.34f, 0.3f}});
        draw_blade(missile.at({0, 0, 2.9f}).team(), {0.85f, 0.8f, 2.4f});
        missile.lamp().box({{0.3f, 0.3f, 0.1f}});
    }
    piece.add_wrecked_clip(4);
    return piece.finish(1.5f);
}

SharedModel fighter() {
    Machine aircraft("fighter", Faction::Spikes);
    const Workshop body = aircraft.on(0);
    draw_facets(body.armour(), {{-4, 0.5f, 0.3f}, {-1.5f, 1.2f, 0.7f}, {1.5f, 0.7f, 0.5f}, {6, 0.04f, 0.03f}});
    draw_blade(body.at({0, 0.36f, 1}).lamp(), {0.45f, 0.35f, 2.4f});
    draw_engine(body.at({0, 0, -3.2f}), 2.6f, 0.62f);
    for (const float sign : both_sides) {
        const Workshop wing = body.side(sign).turned(-0.12f, z_axis);
        wing.armour().prism({{0.6f, 0}, {4.2f, -0.4f}, {4.6f, -1.8f}, {0.6f, -3.6f}}, 0.26f, 0.1f);
        draw_blade(wing.at({4.5f, 0, -2.8f}).towards({-0.08f, 0, 1}).team(), {1.3f, 0.45f, 7});
        draw_blade(body.side(sign).at({0.5f, 0.3f, -1.2f}).towards({0.45f, 0.5f, -1}).team(), {0.7f, 0.6f, 4.4f});
    }
    return aircraft.finish(-infinity);
}

SharedModel bomber() {
    Machine aircraft("bomber", Faction::Spikes);
    const Workshop body = aircraft.on(0);
    draw_facets(body.armour(), {{-7, 0.1f, 0.1f}, {-2, 2, 1.1f}, {2, 2.2f, 1.2f}, {7.5f, 0.1f, 0.05f}});
    draw_blade(body.at({0, 0.85f, 2}).lamp(), {0.7f, 0.5f, 3});
    for (const float sign : both_sides) {
        const Workshop wing = body.side(sign);
        wing.armour().prism({{1, 4}, {7.5f, 0}, {6.5f, -2.6f}, {1, -2}}, 0.55f, 0.2f);
        draw_blade(wing.at({5.4f, 0.1f, 1.2f}).towards({1, 0, -1}).team(), {2.8f, 0.7f, 9.5f});
        draw_blade(wing.at({4.5f, 0.2f, 0}).towards({0.25f, 0.1f, -1}).frame(), {1.6f, 0.6f, 6.5f});
        draw_engine(wing.at({2.4f, 0.3f, -1}), 5, 0.85f);
    }
    return aircraft.finish(-infinity);
}

SharedModel shield_carrier() {
    Machine carrier("shield carrier", Faction::Spikes);
    draw_chassis(carrier.on(0));
    const Workshop mast = carrier.on(0).at({0, 1.6f, -0.6f});
    draw_blade(mast.at({0, 0.6f, 0}).towards(y_axis).lamp(), {0.8f, 0.8f, 2.8f});
    for (int i = 0; i < 3; ++i)
        draw_blade(mast.turned(float(i) * 2 * pi / 3, y_axis).at({0, -0.2f, 0.5f}).towards({0, 1, 0.25f}).team(),
                   {0.9f, 0.6f, 4.2f});
    return carrier.finish(1);
}

SharedModel flak_tank() {
    Machine tank("flak tank", Faction::Spikes);
    draw_chassis(tank.on(0).scaled({0.95f, 1, 0.9f}));
    const auto [turret, guns] = tank.add_weapon(0, {0, 1.65f, -0.9f}, {0, 3.5f, -1.2f}, {0, 3.5f, 1.8f});
    draw_blade(tank.on(turret).at({0, -0.4f, 0}).towards({0, 1, -0.16f}).armour(), {1.7f, 1.5f, 4});
    for (const float angle : {0.0f, 2.1f, -2.1f}) {
        const Workshop arm = tank.on(guns).turned(angle, z_axis).at({0, 0.55f, 0});
        draw_gun(arm, 3, 0.1f);
        draw_blade(arm.at({0, 0, 0.6f}).towards({0, 0.5f, -1}).team(), {0.6f, 0.4f, 2.2f});
    }
    tank.add_wrecked_clip(4);
    return tank.finish(1.5f);
}

SharedModel rocket_tank() {
    Machine tank("rocket tank", Faction::Spikes);
    draw_chassis(tank.on(0));
    const auto [turret, rack] = tank.add_weapon(0, {0, 1.65f, -0.8f}, {0, 2.5f, -1}, {0, 3.3f, 1});
    draw_drum(tank.on(turret).steel(), {{1, 0}, {0.5f, 0.9f}}, 5);
    const Workshop hive = tank.on(rack).turned(-0.35f, x_axis).at({0, 0.2f, 0});
    draw_facets(hive.armour(), {{-2.1f, 0.3f, 0.2f}, {-0.4f, 1.45f, 0.8f}, {1.4f, 1.3f, 0.7f}});
    for (const float x : {-0.75f, -0.25f, 0.25f, 0.75f}) draw_blade(hive.at({x, 0, 1.2f}).lamp(), {0.3f, 0.3f, 0.9f});
    draw_blade(hive.at({0, 0.7f, 1.2f}).towards({0, 0.2f, -1}).team(), {1.2f, 0.4f, 3.4f});
    tank.add_wrecked_clip(4);
    return tank.finish(1.5f);
}

} // namespace hg::procgen::spikes
