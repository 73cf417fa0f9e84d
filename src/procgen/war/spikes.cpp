// The Spikes' land and air forces: dark, low and pointed, like beetles and spiders.
#include "procgen/war/designs.h"
#include "procgen/war/legs.h"
#include "procgen/war/parts.h"

namespace hg::procgen::spikes {
namespace {

using content::SharedModel;

/// A beetle 7 m long: a plated back between two rows of shells on tracks, which end in tusks. Its deck is at 1.9 m.
void draw_chassis(const Workshop& shop) {
    draw_facets(shop.armour(),
                {{-3.3f, 0.8f, 1.5f, 0.8f}, {-1.8f, 1.7f, 2, 0.4f}, {0.8f, 1.6f, 1.9f, 0.4f}, {3, 0.6f, 1, 0.55f}},
                Section{0.5f, 0.04f, 0.55f}.plated(0.9f));
    shop.at({0, 1.2f, -3.3f}).exhaust().box({{0.8f, 0.16f, 0.06f}});
    for (const float sign : both_sides) {
        const Workshop pod = shop.side(sign).at({1.75f, 0, -0.3f});
        draw_track(pod.at({0.15f, 0, 0}), {0.9f, 1, 5.2f}, 4);
        draw_facets(pod.armour(),
                    {{-2.9f, 0.55f, 1.65f, 1.05f}, {-1.4f, 0.8f, 1.7f, 0.85f}, {2.7f, 0.62f, 1.3f, 0.75f}},
                    Section{0.35f, 0.05f, 0.25f, 0.8f}.in_shells(4));
        draw_blade(pod.at({0, 1.05f, 2.2f}).towards({-0.1f, -0.2f, 1}).bright(), {0.85f, 0.6f, 2.3f});
        draw_strip(pod, {-0.5f, 1.72f, -1.2f}, {-0.5f, 1.54f, 1.2f}, 0.085f);
        draw_strip(shop.side(sign), {0.85f, 1.02f, 2.5f}, {0.52f, 0.88f, 3.02f}, 0.07f);
    }
}

/// Opposite legs are half a stride apart, and so are neighbours.
Leg add_shielded_leg(Machine& machine, float sign, float front) {
    const LegShape shape{{0.9f, 3.5f, 0.9f * front}, {2.6f, 4.3f, 2.1f * front}, {3.4f, 0.1f, 2.8f * front}};
    const Leg leg = add_leg(machine, shape, sign, sign == front ? 0 : 0.5f);
    const auto [thigh, shin, sole] = bones_of(machine, leg);
    draw_facets(thigh.frame(), {{0, 0.44f, 0.5f}, {2.1f, 0.28f, 0.3f}}, {0.6f, 0.04f});
    draw_piston(thigh, {0, -0.6f, 0.2f}, {0, -1, 2}, 0.14f);
    draw_hinge(shin, 0.5f, 0.42f);
    draw_facets(shin.armour(), {{0.3f, 0.6f, 0.85f, -0.1f}, {1.2f, 0.66f, 0.85f, -0.25f}, {3.1f, 0.34f, 0.4f, -0.2f}},
                Section{0.35f, 0.05f}.in_shells(3));
    draw_blade(shin.at({0, 0.55f, 0.7f}).towards({0, 0.05f, -1}).team(), {0.8f, 0.5f, 1.9f});
    draw_piston(shin, {0, 0, 2.9f}, {0, 0, 4.1f}, 0.26f);
    shin.in(Detail::Plain).frame().tube({{0, 0, 3, 0.26f}, {0, 0, 4.3f, 0.2f}}, 3);
    draw_drum(sole.frame(), {{0.6f, -0.1f}, {0.45f, 0.3f}, {0.2f, 0.55f}}, 5);
    for (const float x : both_sides) draw_strip(shin, {0.3f * x, 0.82f, 1.3f}, {0.22f * x, 0.62f, 2}, 0.06f);
    return leg;
}

} // namespace

SharedModel tank() {
    Machine tank("tank", Faction::Spikes);
    draw_chassis(tank.on(0));
    const auto [turret, gun] = tank.add_weapon(0, {0, 1.85f, -0.5f}, {0, 2.35f, 0.6f}, {0, 2.35f, 4.4f});
    draw_turret(tank.on(turret), {2.9f, 1.15f, 3.2f});
    draw_gun(tank.on(gun), 3.8f, 0.17f);
    tank.add_wrecked_clip(4);
    return tank.finish(1.2f);
}

SharedModel heavy_tank() {
    Machine tank("heavy tank", Faction::Spikes);
    draw_chassis(tank.on(0).scaled({1.5f, 1.7f, 1.5f}));
    for (const float sign : both_sides)
        draw_facets(tank.on(0).side(sign).at({2.6f, 2.5f, -2.4f}).towards({0.22f, 0.75f, -1}).armour(),
                    {{0, 0.6f, 0.9f}, {1.2f, 0.55f, 0.8f}, {4.2f, 0.06f, 0.08f}}, Section{0.3f, 0.06f}.in_shells(2));
    const auto [turret, guns] = tank.add_weapon(0, {0, 3.1f, -0.6f}, {0, 3.9f, 0.6f}, {1.5f, 3.9f, 6.6f});
    draw_turret(tank.on(turret), {4.8f, 2, 5});
    for (const float sign : both_sides) draw_gun(tank.on(guns).at({1.5f * sign, 0, -0.4f}), 6.4f, 0.28f);
    tank.add_wrecked_clip(6);
    return tank.finish(1.8f);
}

SharedModel walker() {
    Machine walker("walker", Faction::Spikes);
    std::vector<Leg> legs;
    for (const float front : both_sides)
        for (const float sign : both_sides) legs.push_back(add_shielded_leg(walker, sign, front));
    const Workshop body = walker.on(0).at({0, 3.5f, 0});
    draw_facets(
        body.armour(),
        {{-2.8f, 0.3f, 0.6f, 0.2f}, {-1.2f, 1.45f, 0.8f, -0.9f}, {1, 1.35f, 0.8f, -0.9f}, {2.4f, 0.4f, -0.2f, -0.7f}},
        Section{0.55f, 0.05f}.plated(1));
    for (const float sign : both_sides)
        draw_strip(body.side(sign), {0.95f, -0.1f, 1.65f}, {0.36f, -0.4f, 2.42f}, 0.08f);
    const auto [head, guns] = walker.add_weapon(0, {0, 4.25f, 0}, {0, 4.9f, 0.4f}, {1.2f, 4.9f, 4.2f});
    draw_turret(walker.on(head), {3.4f, 1.7f, 3.9f});
    for (const float sign : both_sides) draw_gun(walker.on(guns).at({1.2f * sign, 0, 0}), 3.8f, 0.18f);
    add_gaits(walker, legs, {.period_s = 1.1f, .lift_m = 0.7f});
    return walker.finish(2.4f);
}

SharedModel artillery() {
    Machine piece("artillery", Faction::Spikes);
    draw_chassis(piece.on(0).scaled({1, 0.9f, 1.2f}));
    const auto [turret, rack] = piece.add_weapon(0, {0, 1.7f, -1}, {0, 2.6f, -1.4f}, {0, 5.9f, 3.4f});
    draw_drum(piece.on(turret).frame(), {{1.3f, 0}, {0.7f, 1}}, 6);
    const Workshop rails = piece.on(rack).turned(-0.55f, x_axis);
    draw_facets(rails.armour(), {{-1.8f, 0.7f, 0.6f, 0}, {-0.4f, 1.4f, 1, -0.4f}, {2.2f, 1, 0.9f, -0.1f}},
                {0.5f, 0.04f});
    draw_facets(rails.at({0, 0.55f, 2}).team(), {{0, 1.15f, 0.7f}, {1.4f, 1.05f, 0.65f}, {4, 0.06f, 0.05f}},
                Section{0.4f, 0.04f}.in_shells(3));
    rails.at({0, 0.3f, -1.8f}).lamp().box({{0.7f, 0.3f, 0.1f}});
    piece.add_wrecked_clip(4);
    return piece.finish(1.2f);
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
    return aircraft.lighten().drop_sketches().finish(-infinity);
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
    return aircraft.lighten().drop_sketches().finish(-infinity);
}

SharedModel shield_carrier() {
    Machine carrier("shield carrier", Faction::Spikes);
    draw_chassis(carrier.on(0));
    const Workshop mast = carrier.on(0).at({0, 1.6f, -0.6f});
    draw_blade(mast.at({0, 0.6f, 0}).towards(y_axis).lamp(), {0.8f, 0.8f, 2.8f});
    for (int i = 0; i < 3; ++i)
        draw_blade(mast.turned(float(i) * 2 * pi / 3, y_axis).at({0, -0.2f, 0.5f}).towards({0, 1, 0.5f}).team(),
                   {1.7f, 0.9f, 4.2f});
    return carrier.finish(1);
}

SharedModel flak_tank() {
    Machine tank("flak tank", Faction::Spikes);
    draw_chassis(tank.on(0).scaled({0.9f, 1, 0.85f}));
    const auto [turret, guns] = tank.add_weapon(0, {0, 1.85f, -0.7f}, {0, 3.1f, -0.6f}, {0.9f, 3.1f, 2.8f});
    draw_facets(tank.on(turret).team(), {{-2.4f, 0.05f, 3.7f, 3.6f}, {-0.7f, 1, 2.4f, 0}, {1.3f, 0.5f, 1, 0}},
                Section{0.3f, 0.04f, 0.3f}.in_shells(3));
    for (const float sign : both_sides) draw_gun(tank.on(guns).at({0.9f * sign, 0, -0.4f}), 3.8f, 0.16f);
    tank.add_wrecked_clip(3.6f);
    return tank.finish(1.2f);
}

SharedModel rocket_tank() {
    Machine tank("rocket tank", Faction::Spikes);
    draw_chassis(tank.on(0));
    const auto [turret, rack] = tank.add_weapon(0, {0, 1.85f, -0.8f}, {0, 2.8f, -1}, {0, 3.6f, 1});
    draw_drum(tank.on(turret).steel(), {{1, 0}, {0.6f, 0.9f}}, 6);
    const Workshop hive = tank.on(rack).turned(-0.35f, x_axis).at({0, 0.3f, 0});
    draw_facets(hive.armour(), {{-2.4f, 0.4f, 0.3f}, {-0.6f, 1.7f, 1}, {1.5f, 1.55f, 0.9f}},
                Section{0.55f, 0.04f}.plated(1));
    draw_fitting(hive.at({0, 0, 1.5f}).forward().bright(), Fitting::Tubes, {1.7f, 1.4f});
    draw_facets(hive.team(), {{-1.2f, 0.7f, 0.95f, 0.5f}, {0.4f, 1.35f, 1.3f, 0.5f}, {2.7f, 0.1f, 1.05f, 0.95f}},
                {0.5f, 0, 0.3f});
    tank.add_wrecked_clip(4);
    return tank.finish(1.2f);
}

} // namespace hg::procgen::spikes
