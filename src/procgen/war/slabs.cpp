// The Slabs' land and air forces: pale, square and heavy, on tracks, wheels or two legs.
#include "procgen/war/designs.h"
#include "procgen/war/legs.h"
#include "procgen/war/parts.h"

namespace hg::procgen::slabs {
namespace {

using content::SharedModel;

/// A row of plates that hang outside a track, from the shop down. The first and the last are cut away.
void draw_skirts(const Workshop& shop, vec2 size, int count) {
    const float length = size.y / float(count);
    for (int i = 0; i < count; ++i) {
        const float z = length * float(i) - size.y / 2, end = z + 0.98f * length;
        draw_plate(shop.turned(0.1f, z_axis).sideways().armour(),
                   {{0, z},
                    {0, end},
                    {-size.x, end - (i == count - 1 ? 1.3f * size.x : 0)},
                    {-size.x, z + (i == 0 ? size.x : 0)}},
                   0.14f * size.x);
    }
}

/// A sooty outlet that faces backward.
void draw_exhaust(const Workshop& shop, vec2 size) {
    shop.steel().box({{size, size.y}});
    shop.at({0, 0, -size.y / 2}).exhaust().box({{0.7f * size.x, 0.16f * size.y, 0.03f}});
}

/// 7 m long, with its deck at 1.7 m.
void draw_tracked_chassis(const Workshop& shop) {
    draw_facets(shop.armour(),
                {{-3.5f, 1.9f, 1.55f, 1.17f},
                 {-3.1f, 2.05f, 1.75f, 1.15f},
                 {1.4f, 2.05f, 1.75f, 1.15f},
                 {3.7f, 1.9f, 1.27f, 1.15f}},
                {0.8f, 0.05f, 0.2f, 0.98f});
    shop.at({0, 0.8f, 0}).frame().box({{2.3f, 0.8f, 5.6f}, 0, {1, 1.25f}});
    const Workshop glacis = shop.at({0, 1.51f, 2.55f}).turned(0.205f, x_axis);
    for (const Workshop& level : glacis.in_all_details())
        draw_plate(level.team(), {{-1.2f, -1}, {1.2f, -1}, {0.8f, 0.9f}, {-0.8f, 0.9f}}, 0.08f);
    draw_fitting(glacis.at({0, 0.08f, -0.3f}).armour(), Fitting::Hatch, vec2(0.7f));
    draw_fitting(shop.at({0, 1.36f, -3.5f}).backward().bright(), Fitting::Stripes, {1.1f, 0.24f});
    draw_bundle(shop.at({0.1f, 0.95f, -3.6f}), 0.27f, 1.5f);
    for (const float sign : both_sides) {
        const Workshop half = shop.side(sign);
        draw_track(half.at({1.6f, 0, 0}), {0.88f, 1.15f, 7.2f}, 6);
        draw_skirts(half.at({2.04f, 1.27f, 0.35f}), {0.48f, 6.2f}, 4);
        for (const Workshop& level : half.in_all_details())
            draw_fitting(level.at({0.75f, 1.76f, -2.45f}).frame(), Fitting::Grille, {1.3f, 1.1f});
        draw_exhaust(half.at({1.15f, 1.42f, -3.5f}), {0.7f, 0.32f});
        draw_strip(half, {1.68f, 1.73f, -1.1f}, {1.68f, 1.73f, 1.35f}, 0.085f);
        half.at({1.8f, 1.58f, -2.1f}).frame().box({{0.42f, 0.4f, 1.5f}, 0.04f});
        half.at({1.3f, 1.38f, 3.35f}).lamp().box({{0.4f, 0.12f, 0.12f}});
    }
}

/// 8 m long on six wheels, with its deck at 2.3 m.
void draw_wheeled_chassis(const Workshop& shop) {
    draw_facets(shop.armour(),
                {{-3.9f, 1.5f, 2.15f, 1.2f},
                 {-3.3f, 1.85f, 2.3f, 0.75f},
                 {2.3f, 1.85f, 2.3f, 0.75f},
                 {4.1f, 1.3f, 1.65f, 1.25f}},
                {0.78f, 0.05f, 0.66f, 0.45f});
    draw_fitting(shop.at({0, 1.72f, -3.9f}).backward().frame(), Fitting::Grille, {1.3f, 0.65f});
    for (const float sign : both_sides) {
        const Workshop half = shop.side(sign);
        for (const float z : {-2.6f, -0.8f, 2.2f}) draw_tyre(half.at({1.6f, 0, z}), 0.8f, 0.75f);
        draw_plate(half.at({1.75f, 1.72f, -1.7f}).frame(), rectangle({0.7f, 3.7f}), 0.1f);
        draw_plate(half.at({1.75f, 1.72f, 2.2f}).frame(), rectangle({0.7f, 1.9f}), 0.1f);
        half.at({1.6f, 1.35f, 0.7f}).canvas().box({{0.6f, 0.7f, 0.95f}, 0.08f});
        draw_strip(half, {1.48f, 2.28f, -3}, {1.48f, 2.28f, -0.4f}, 0.1f);
        half.at({0.8f, 1.6f, 4.08f}).lamp().box({{0.4f, 0.12f, 0.12f}});
    }
}

/// One of the heavy tank's four: a track under a cowl that slopes towards +z.
void draw_track_pod(const Workshop& shop) {
    draw_track(shop, {1.6f, 1.65f, 5.5f}, 4);
    draw_facets(shop.armour(), {{-2.65f, 1, 2.35f, 1.6f}, {0.9f, 1, 2.35f, 1.6f}, {2.75f, 0.92f, 1.8f, 1.6f}},
                {0.68f, 0.07f, 0.25f, 0.97f});
    draw_skirts(shop.at({0.97f, 1.76f, -0.3f}), {0.68f, 4.5f}, 2);
    draw_strip(shop, {0.7f, 2.33f, -2.3f}, {0.7f, 2.33f, 0.6f}, 0.1f);
    draw_fitting(shop.at({0, 2.19f, 1.45f}).turned(0.29f, x_axis).frame(), Fitting::Links, {1.1f, 0.8f});
    draw_fitting(shop.at({0, 1.91f, 2.4f}).turned(0.29f, x_axis).bright(), Fitting::Stripes, {1.1f, 0.35f});
}

/// Rockets behind a face of tubes, which looks along +z.
void draw_rocket_box(const Workshop& shop, vec3 size) {
    const auto rib = [&](float z, float girth) { return Rib{z * size.z, girth * size.x / 2, girth * size.y / 2}; };
    const Section section{0.9f, 0.05f, 0.5f};
    draw_facets(shop.armour(), {rib(-0.5f, 1), rib(0.08f, 1)}, section);
    draw_facets(shop.team(), {rib(0.08f, 1.06f), rib(0.5f, 1.06f)}, section);
    for (const float z : {-0.42f, -0.17f}) shop.at({0, 0, z * size.z}).frame().box({size * vec3(1.05f, 1.07f, 0.05f)});
    for (const Workshop& end : {shop.forward(), shop.backward()})
        draw_fitting(end.at({0, size.z / 2, 0}).frame(), Fitting::Tubes, 0.82f * vec2(size));
}

Leg add_armoured_leg(Machine& machine, float sign) {
    const Leg leg =
        add_leg(machine, {{1.45f, 4.8f, 0}, {1.45f, 2.9f, -1.6f}, {1.45f, 0.6f, 0}}, sign, sign > 0 ? 0 : 0.5f);
    const auto [thigh, shin, sole] = bones_of(machine, leg);
    draw_facets(thigh.armour(), {{-0.75f, 0.42f, 0.5f}, {0.1f, 0.58f, 0.9f}, {2.3f, 0.42f, 0.42f}}, {0.7f, 0.06f});
    draw_fitting(thigh.at({0.59f, 0, 0.15f}).sideways().armour(), Fitting::Bearing, vec2(1));
    draw_hinge(shin, 0.52f, 0.5f);
    draw_facets(shin.frame(), {{0, 0.26f, 0.3f}, {2.8f, 0.22f, 0.24f}}, {0.7f});
    draw_facets(shin.armour(),
                {{0.55f, 0.42f, 0.55f, -0.3f}, {1.1f, 0.48f, 0.66f, -0.3f}, {2.45f, 0.34f, 0.36f, -0.2f}},
                {0.6f, 0.05f});
    draw_piston(shin, {0, -0.48f, 0.3f}, {0, -0.4f, 2.6f}, 0.15f);
    draw_facets(sole.armour(), {{-1.1f, 0.45f, 0.25f, 0}, {-0.3f, 0.66f, 0.75f, 0}, {0.6f, 0.7f, 0.6f, 0}},
                {0.6f, 0.05f, 0.3f, 0.95f});
    for (const float splay : {-0.3f, 0.3f})
        draw_facets(sole.turned(splay, y_axis).frame(), {{0.5f, 0.34f, 0.5f, 0}, {1.7f, 0.28f, 0.18f, 0}},
                    {0.65f, 0, 0.3f, 0.95f});
    return leg;
}

void draw_walker_torso(const Workshop& torso, const Workshop& arms) {
    torso.steel().lathe({{0.8f, -0.3f}, {0.95f, 0.4f}}, 10);
    const Section section{0.62f, 0.07f, 0.45f};
    draw_facets(torso.armour(), {{-2, 1.1f, 2, 0.7f}, {-1.2f, 1.5f, 2.4f, 0.25f}, {0, 1.5f, 2.4f, 0.2f}}, section);
    draw_facets(torso.team(), {{0, 1.52f, 2.42f, 0.2f}, {1.3f, 1.35f, 2.1f, 0.25f}}, section);
    draw_facets(torso.armour(), {{1.3f, 1.3f, 2.05f, 0.27f}, {2.9f, 0.6f, 1.05f, 0.5f}}, section);
    torso.at({0, 1.58f, 2.1f}).turned(0.56f, x_axis).lamp().box({{0.9f, 0.06f, 0.3f}});
    draw_fitting(torso.at({0, 1.4f, -2}).backward().frame(), Fitting::Grille, {1.3f, 0.9f});
    draw_aerial(torso.at({0, 2.2f, -1.6f}), 2);
    for (const float sign : both_sides) {
        const Workshop half = torso.side(sign), arm = arms.side(sign).at({2.15f, 0, 0});
        draw_strip(half, {0.72f, 2.02f, -1.95f}, {0.95f, 2.4f, -1.2f}, 0.1f);
        draw_exhaust(half.at({0.6f, 0.65f, -1.85f}), {0.6f, 0.4f});
        draw_rocket_box(half.at({1.4f, 2.65f, -0.7f}).turned(-0.15f, x_axis), {1.15f, 1, 2.1f});
        draw_hinge(arm.at({-0.6f, 0.1f, -0.3f}), 0.5f, 0.4f);
        draw_facets(arm.armour(), {{-1.4f, 0.36f, 0.35f}, {-0.8f, 0.52f, 0.55f}, {1.3f, 0.44f, 0.4f}}, {0.7f, 0.05f});
        draw_strip(arm, {0.51f, -0.04f, -0.6f}, {0.46f, -0.04f, 0.9f}, 0.07f);
        draw_gun(arm.at({0, 0, 1.3f}), 2.9f, 0.16f);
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
    draw_tracked_chassis(tank.on(0));
    const auto [turret, gun] = tank.add_weapon(0, {0, 1.75f, 0.1f}, {0, 2.2f, 1.7f}, {0, 2.2f, 5.9f});
    draw_turret(tank.on(turret), {3.2f, 0.92f, 3.9f});
    tank.on(gun).frame().box({{0.7f, 0.55f, 1.2f}, 0.08f});
    draw_gun(tank.on(gun), 4.2f, 0.13f);
    tank.add_wrecked_clip(4);
    return tank.finish(1.7f);
}

SharedModel heavy_tank() {
    Machine tank("heavy tank", Faction::Slabs);
    const Workshop body = tank.on(0);
    draw_facets(body.armour(),
                {{-5.4f, 1.7f, 2.5f, 1.3f}, {-4.6f, 2.3f, 3, 0.7f}, {2.2f, 2.3f, 3, 0.7f}, {5.5f, 1.5f, 1.8f, 1.2f}},
                {0.76f, 0.08f, 0.7f, 0.7f});
    draw_bundle(body.at({0, 1.45f, -5.65f}), 0.4f, 2.2f);
    draw_bundle(body.at({2.75f, 2.6f, -1.9f}).turned(1.5f, y_axis), 0.28f, 2.2f);
    draw_chevrons(body.at({0, 2.35f, 4}).turned(0.35f, x_axis), 1.6f, 2);
    for (const float sign : both_sides) {
        const Workshop half = body.side(sign);
        for (const float end : both_sides) draw_track_pod(half.at({2.75f, 0, 2.95f * end}).scaled({1, 1, end}));
        draw_fitting(half.at({0.85f, 3.01f, -3.7f}).frame(), Fitting::Grille, {1.45f, 1.5f});
        draw_exhaust(half.at({0.75f, 2.2f, -5.45f}), {1, 0.5f});

        draw_strip(half, {0.5f, 1.6f, 5.5f}, {1.1f, 1.6f, 5.5f}, 0.09f);
    }
    const auto [turret, guns] = tank.add_weapon(0, {0, 3, 0.2f}, {0, 3.75f, 2.3f}, {0.62f, 3.75f, 8.8f});
    draw_turret(tank.on(turret), {5, 1.5f, 5.6f});
    draw_rocket_box(tank.on(turret).at({-2.3f, 1.75f, -1.7f}).turned(-0.25f, x_axis), {1.3f, 1.1f, 2.2f});
    draw_facets(tank.on(guns).frame(), {{-0.5f, 1.25f, 0.55f}, {1.1f, 1.1f, 0.4f}}, {0.85f, 0.06f});
    for (const float sign : both_sides) draw_gun(tank.on(guns).at({0.62f * sign, 0, 0.5f}), 6, 0.2f);
    tank.add_wrecked_clip(6.5f);
    return tank.finish(2.3f);
}

SharedModel walker() {
    Machine walker("walker", Faction::Slabs);
    draw_facets(walker.on(0).at({0, 4.8f, 0}).frame(), {{-0.9f, 0.7f, 0.3f}, {0, 1, 0.55f}, {1, 0.5f, 0.2f}}, {0.7f});
    const std::vector legs{add_armoured_leg(walker, 1), add_armoured_leg(walker, -1)};
    const auto [torso, arms] = walker.add_weapon(0, {0, 5.4f, 0}, {0, 6.4f, 0.2f}, {2.15f, 6.4f, 4.4f});
    draw_walker_torso(walker.on(torso), walker.on(arms));
    add_gaits(walker, legs, {.period_s = 1.6f});
    return walker.finish(2.8f);
}

SharedModel artillery() {
    Machine piece("artillery", Faction::Slabs);
    draw_tracked_chassis(piece.on(0).scaled({1.05f, 1, 1.22f}));
    const auto [turret, gun] = piece.add_weapon(0, {0, 1.75f, -1.2f}, {0, 2.9f, -0.2f}, {0, 7.1f, 7.5f});
    const Section section{0.75f, 0.06f, 0.2f, 0.92f};
    draw_facets(piece.on(turret).armour(), {{-2.7f, 1.6f, 1.9f, 0.3f}, {-0.9f, 1.85f, 2.1f, 0.05f}}, section);
    draw_facets(piece.on(turret).team(),
                {{-0.9f, 1.87f, 2.12f, 0.05f}, {0.7f, 1.87f, 2.1f, 0.05f}, {1.9f, 1.4f, 0.8f, 0.1f}}, section);
    draw_fitting(piece.on(turret).at({0, 1.1f, -2.7f}).backward().armour(), Fitting::Hatch, vec2(1.3f));
    const Workshop cradle = piece.on(gun).turned(-0.5f, x_axis);
    cradle.at({0, 0.1f, 1.1f}).frame().box({{0.9f, 0.95f, 2.4f}, 0.1f});
    draw_gun(cradle.at({0, 0, 1.5f}), 7.3f, 0.2f);
    piece.add_wrecked_clip(4.4f);
    return piece.finish(1.7f);
}

SharedModel fighter() {
    Machine aircraft("fighter", Faction::Slabs);
    const Workshop body = aircraft.on(0);
    draw_facets(body.armour(),
                {{-4.4f, 0.3f, 0.2f}, {-0.5f, 0.95f, 0.65f}, {2.8f, 0.8f, 0.55f}, {6, 0.08f, -0.1f, -0.2f}}, {0.6f});
    draw_facets(body.at({0, 0.45f, 2.9f}).steel(),
                {{-1.3f, 0.2f, 0.1f}, {-0.3f, 0.45f, 0.45f}, {1.3f, 0.1f, -0.1f, -0.2f}});
    body.at({0, 0.62f, -0.4f}).team().box({{0.6f, 0.2f, 3.2f}, 0.06f, {0.6f, 0.85f}});
    for (const float sign : both_sides) draw_wing(body.side(sign));
    return aircraft.lighten().drop_sketches().finish(-infinity);
}

SharedModel bomber() {
    Machine aircraft("bomber", Faction::Slabs);
    const Workshop body = aircraft.on(0);
    draw_facets(body.armour(), {{-5, 1, 0.3f}, {-2, 2, 1.1f}, {4, 1.7f, 1.1f}, {7, 0.8f, 0, -0.6f}}, {0.7f});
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
    return aircraft.lighten().drop_sketches().finish(-infinity);
}

SharedModel shield_carrier() {
    Machine carrier("shield carrier", Faction::Slabs);
    draw_wheeled_chassis(carrier.on(0));
    const Workshop mast = carrier.on(0).at({0, 2.3f, -0.5f});
    draw_drum(mast.frame(), {{1.3f, 0}, {1.1f, 0.6f}, {0.45f, 0.9f}, {0.4f, 2.2f}}, 8);
    draw_strip(mast, {0, 1, 0}, {0, 2.6f, 0}, 0.3f);
    mast.lamp().lathe({{0, 2.2f}, {0.5f, 2.6f}, {0.5f, 3}, {0, 3.4f}}, 8);
    for (int i = 0; i < 4; ++i)
        draw_facets(mast.turned((float(i) + 0.5f) * pi / 2, y_axis).at({0, 0.7f, 0.7f}).towards({0, 1, 0.48f}).team(),
                    {{0, 0.5f, 0.13f}, {2.5f, 0.7f, 0.13f}}, {0.85f, 0.04f});
    return carrier.finish(1.4f);
}

SharedModel flak_tank() {
    Machine tank("flak tank", Faction::Slabs);
    draw_wheeled_chassis(tank.on(0));
    const auto [turret, guns] = tank.add_weapon(0, {0, 2.3f, -0.7f}, {0, 3.3f, -0.7f}, {1.4f, 3.5f, 3.3f});
    const Workshop house = tank.on(turret);
    draw_facets(house.team(), {{-1.5f, 0.95f, 1.5f, 0.3f}, {0.4f, 1.15f, 1.7f, 0}, {1.5f, 0.7f, 0.9f, 0.1f}},
                {0.75f, 0.05f, 0.25f});
    draw_piston(house, {0, 1.4f, -1.1f}, {0, 2.5f, -1.3f}, 0.16f);
    const Workshop radar = house.at({0, 2.6f, -1.3f}).turned(0.5f, y_axis).turned(-0.3f, x_axis).forward();
    draw_plate(radar.frame(), rectangle({2.1f, 0.8f}), 0.14f);
    draw_fitting(radar.at({0, 0.14f, 0}).armour(), Fitting::Grille, {1.9f, 0.6f});
    for (const float sign : both_sides) {
        const Workshop pod = tank.on(guns).at({1.4f * sign, 0, 0});
        draw_facets(pod.armour(), {{-1.2f, 0.3f, 0.35f}, {-0.6f, 0.4f, 0.55f}, {1, 0.34f, 0.42f}}, {0.7f, 0.04f});
        for (const float y : {-0.2f, 0.2f}) draw_gun(pod.at({0, y, 1}), 3, 0.07f);
    }
    tank.add_wrecked_clip(3.6f);
    return tank.finish(1.9f);
}

SharedModel rocket_tank() {
    Machine tank("rocket tank", Faction::Slabs);
    draw_wheeled_chassis(tank.on(0));
    const Workshop cab = tank.on(0).at({0, 2.2f, 2});
    draw_facets(cab.armour(), {{-0.9f, 1.45f, 0.95f, 0}, {0.3f, 1.45f, 0.9f, 0}, {1.2f, 1.2f, 0.1f, -0.3f}},
                {0.78f, 0.05f, 0.2f});
    cab.at({0, 0.6f, 0.66f}).turned(0.73f, x_axis).lamp().box({{1.6f, 0.05f, 0.2f}});
    draw_fitting(cab.at({0.4f, 0.95f, -0.3f}).armour(), Fitting::Hatch, vec2(0.75f));
    const auto [turret, rack] = tank.add_weapon(0, {0, 2.3f, -1.8f}, {0, 3.2f, -2.4f}, {0.8f, 4.9f, 0.3f});
    draw_drum(tank.on(turret).steel(), {{1.1f, 0}, {0.7f, 1.1f}}, 8);
    for (const float sign : both_sides) {
        draw_rocket_box(tank.on(rack).turned(-0.42f, x_axis).at({0.78f * sign, 0.45f, 0.9f}), {1.45f, 1.3f, 4.4f});
        draw_piston(tank.on(turret), {0.7f * sign, 0, 0.9f}, {0.7f * sign, 1.7f, 1.3f}, 0.14f);
    }
    tank.add_wrecked_clip(3.6f);
    return tank.finish(1.9f);
}

} // namespace hg::procgen::slabs
