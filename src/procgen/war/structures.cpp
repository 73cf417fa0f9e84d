// The buildings of a base. Both factions lay them out alike, and build them from their own parts.
#include "procgen/random.h"
#include "procgen/war/designs.h"
#include "procgen/war/parts.h"

namespace hg::procgen {
namespace {

/// Reaches well under the ground, for slopes.
void draw_footing(const Workshop& shop, float radius_m) {
    draw_drum(shop.frame(), {{1.12f * radius_m, -2}, {1.06f * radius_m, 0.4f}, {radius_m, 0.9f}},
              shop.faction == Faction::Slabs ? 8 : 6);
}

/// A ring of supports that lean inwards. `size` is that of one.
void draw_buttresses(const Workshop& shop, float radius_m, vec3 size) {
    const bool is_slab = shop.faction == Faction::Slabs;
    const int count = is_slab ? 4 : 3;
    for (int i = 0; i < count; ++i) {
        const Workshop foot = shop.turned((float(i) + 0.5f) * 2 * pi / float(count), y_axis).at({0, 0, radius_m});
        if (is_slab) {
            foot.at({0, size.y / 2, 0}).armour().box({size, 0.08f * size.x, {0.8f, 0.45f}, {0, -0.4f * size.z}});
            foot.at({0, size.y, -0.4f * size.z}).team().box({size * vec3(0.9f, 0.14f, 0.6f), 0.06f * size.x});
        } else {
            draw_blade(foot.at({0, -1, 0.4f * size.z}).towards({0, 1, -0.12f}).armour(),
                       {1.4f * size.x, 1.2f * size.z, 1.7f * size.y});
            draw_blade(foot.at({0, 0.1f * size.y, 0.5f * size.z}).towards({0, 1, 0.4f}).team(),
                       {size.x, 0.6f * size.z, size.y});
        }
    }
}

} // namespace

content::SharedModel make_factory(Faction faction) {
    Machine factory("factory", faction);
    const Workshop yard = factory.on(0);
    yard.at({0, -0.6f, 0}).frame().box({{38, 2.8f, 44}, 0.6f, {0.96f, 0.96f}});
    draw_block(yard.at({0, 0.8f, -13}), {32, 12, 15});
    draw_block(yard.at({-6, 12.8f, -14}), {10, 6, 8});
    draw_aerial(yard.at({-8, 18, -15}), 8);
    for (const float x : {5.0f, 10.5f}) {
        draw_drum(yard.at({x, 12, -16}).frame(), {{2.2f, 0}, {1.7f, 7}, {2, 7.5f}}, 8);
        yard.at({x, 19.5f, -16}).exhaust().lathe({{1.3f, 0}, {0, 0.1f}}, 8);
    }
    for (const float sign : both_sides) {
        const Workshop wing = yard.side(sign);
        for (const float z : {1.0f, 13.5f}) draw_block(wing.at({13, 0.8f, z}), {9, 8.5f - 0.15f * z, 12});
        wing.at({6.5f, 0.85f, 8}).lamp().box({{0.3f, 0.1f, 24}});
    }
    for (const float z : {0.0f, 9.0f}) {
        yard.at({0, 9.5f, z}).armour().box({{24, 1.6f, 2.4f}, 0.25f});
        yard.at({0.5f * z - 2, 9.3f, z}).team().box({{4, 2.8f, 3.4f}, 0.3f});
    }
    return factory.lighten().drop_sketches().finish(2.5f);
}

content::SharedModel make_reactor(Faction faction) {
    Machine reactor("reactor", faction);
    const Workshop site = reactor.on(0);
    draw_footing(site, 12);
    draw_drum(site.armour(), {{9, 0.9f}, {8, 4.5f}, {5.5f, 6}}, 8);
    site.lamp().lathe({{3, 6}, {3.6f, 8.5f}, {3, 11}}, 12);
    for (int bar = 0; bar < 4; ++bar)
        site.at({0, 8.5f, 0}).turned(float(bar) * pi / 4, y_axis).steel().box({{8.6f, 5, 1.9f}});
    draw_drum(site.frame(), {{3, 11}, {5.4f, 11.6f}, {5, 13}, {2.5f, 14}}, 8);
    draw_buttresses(site, 8.5f, {3.4f, 11, 6});
    return reactor.lighten().drop_sketches().finish(2.5f);
}

content::SharedModel make_silo(Faction faction) {
    Machine silo("silo", faction);
    const Workshop site = silo.on(0);
    draw_footing(site, 9);
    for (const float sign : both_sides) {
        const Workshop tank = site.at({3.7f * sign, 0.9f, -2.4f});
        draw_drum(tank.armour(), {{3.3f, 0}, {3.3f, 3.5f}, {3.3f, 7}, {2.2f, 8.2f}},
                  faction == Faction::Slabs ? 10 : 5);
        draw_drum(tank.team(), {{2.2f, 8.2f}, {1.6f, 8.8f}}, faction == Faction::Slabs ? 10 : 5);
    }
    draw_block(site.at({0, 0.9f, 4}), {9, 4, 5.5f});
    return silo.lighten().drop_sketches().finish(2.5f);
}

content::SharedModel make_shield_tower(Faction faction) {
    Machine tower("shield tower", faction);
    const Workshop site = tower.on(0);
    draw_footing(site, 8);
    draw_drum(site.armour(), {{4.6f, 0.9f}, {3.6f, 5}, {1.8f, 6.5f}, {1.4f, 15}, {2.6f, 16.5f}}, 8);
    draw_buttresses(site, 4.8f, {2.2f, 8, 4});
    draw_buttresses(site.at({0, 16, 0}), 2.8f, {1.4f, 4.5f, 1.6f});
    site.lamp().lathe({{0, 16.5f}, {1.4f, 18.5f}, {1.4f, 19.5f}, {0, 22}}, 8);
    return tower.lighten().drop_sketches().finish(2.5f);
}

content::SharedModel make_gun_tower(Faction faction) {
    Machine tower("gun tower", faction);
    draw_footing(tower.on(0), 6);
    draw_drum(tower.on(0).armour(), {{4.2f, 0.9f}, {3, 5}, {3.4f, 5.8f}}, 8);
    draw_buttresses(tower.on(0), 4, {1.6f, 3.4f, 2.6f});
    add_battery(tower, {0, 6, 0}, 6.5f, 2);
    return tower.lighten().drop_sketches().finish(2);
}

content::SharedModel make_hall(Faction faction) {
    constexpr int bays = 5;
    constexpr float bay_m = 14;
    const float deck = faction == Faction::Slabs ? 0.55f : 0.12f, ridge_m = faction == Faction::Slabs ? 17 : 22;
    Machine hall("hall", faction);
    const Workshop site = hall.on(0);
    for (int bay = 0; bay < bays; ++bay) {
        const Workshop part = site.at({0, 0, bay_m * (float(bay) - 2)});
        draw_facets(bay % 3 == 1 ? part.team() : part.bright(), {{-6, 13, ridge_m, -6}, {6, 13, ridge_m, -6}}, {deck});
        draw_facets(part.frame(), {{6, 14.2f, ridge_m + 1.4f, -6}, {8, 14.2f, ridge_m + 1.4f, -6}}, {deck});
        part.at({0, ridge_m, 0}).lamp().box({{1.4f, 0.6f, 8}});
        for (const float sign : both_sides) draw_block(part.side(sign).at({13.5f, -0.5f, 0}), {5, 6, 9});
    }
    site.at({0, 4.5f, 36}).steel().box({{16, 10, 0.6f}, 0, {0.8f, 1}});
    site.at({0, 10.2f, 36.2f}).exhaust().box({{11, 0.7f, 0.6f}});
    draw_block(site.at({0, -0.5f, -38}), {22, 24, 10});
    draw_aerial(site.at({6, 23, -38}), 12);
    return hall.lighten().drop_sketches().finish(3);
}

content::SharedModel make_power_station(Faction faction) {
    const int sides = faction == Faction::Slabs ? 14 : 6;
    Machine station("power station", faction);
    for (const float sign : both_sides) {
        const Workshop half = station.on(0).side(sign), tower = half.at({21, 0, -10});
        draw_footing(tower, 18);
        draw_drum(tower.bright(), {{17, 0.9f}, {13, 13}, {10.6f, 26}, {10.3f, 34}}, sides);
        draw_drum(tower.team(), {{10.3f, 34}, {11.4f, 43}}, sides);
        draw_drum(tower.steel(), {{9.8f, 43}, {9.8f, 43.2f}}, sides);
        tower.lamp().lathe({{15.3f, 7.5f}, {15, 8.5f}}, 14);
        draw_buttresses(tower, 15, {4, 12, 6});
        for (const float x : {14.0f, 20.0f}) half.bright().tube({{x, 9, 0, 1.3f}, {x, 9, 16, 1.3f}}, 6);
        draw_block(half.at({14, -0.5f, 22}), {27, 14, 18});
    }
    return station.lighten().drop_sketches().finish(4);
}

content::SharedModel make_citadel(Faction faction) {
    const int sides = faction == Faction::Slabs ? 8 : 6;
    Machine citadel("citadel", faction);
    const Workshop site = citadel.on(0);
    draw_footing(site, 40);
    draw_drum(site.armour(), {{38, 0.9f}, {34, 11}, {29, 13}}, sides);
    draw_drum(site.team(), {{27, 13}, {22, 19}}, sides);
    draw_drum(site.bright(), {{19, 19}, {16, 32}, {10, 35}, {7, 56}}, sides);
    site.lamp().lathe({{17.4f, 27}, {17.2f, 28.5f}}, 16);
    site.lamp().lathe({{7, 56}, {10, 59}}, 16);
    draw_drum(site.armour(), {{10, 59}, {13, 61}, {11, 65}}, sides);
    draw_drum(site.team(), {{8, 65}, {5, 68}}, sides);
    draw_aerial(site.at({0, 67, 0}), 20);
    draw_buttresses(site, 33, {13, 25, 22});
    draw_buttresses(site.at({0, 32, 0}), 10, {4, 15, 7});
    return citadel.lighten().drop_sketches().finish(4);
}

content::SharedModel make_ruin() {
    constexpr int bays = 6;
    constexpr float bay_m = 6, half_width_m = 11, eaves_m = 12, ridge_m = 18;
    Machine ruin("ruin", Faction::Slabs);
    Random random(4);
    for (int bay = 0; bay < bays; ++bay)
        for (const float sign : both_sides) {
            const Workshop half = ruin.on(0).side(sign).at({0, 0, bay_m * (float(bay) - bays / 2.0f)});
            const float whole = random.between(0.5f, 1) - 0.13f * float(bay);
            const vec3 eaves = vec3(half_width_m, eaves_m, 0) + 2.5f * (1 - whole) * random.in_cube();
            const vec3 end = glm::mix(eaves, vec3(0, ridge_m, 0), std::min(0.3f + whole, 1.0f));
            half.frame().tube({{half_width_m, -1, 0, 0.6f}, {eaves, 0.55f}, {end, 0.4f}}, 4);
            if (whole > 0.4f) half.frame().tube({{eaves, 0.3f}, {half_width_m, eaves_m * whole, bay_m, 0.3f}}, 4);
            const vec2 tops_m = eaves_m * std::max(whole, 0.2f) * (0.4f + 0.7f * random.in_square());
            half.at({half_width_m, 0, 0})
                .sideways()
                .bright()
                .prism({{-2, 0}, {tops_m.x, 0}, {1.1f * tops_m.x, 2}, {tops_m.y, 5}, {-2, bay_m}}, 0.9f, 0.2f);
            for (int slab = 0; slab < 2; ++slab) {
                const vec3 dice = random.in_cube();
                const Workshop fallen =
                    half.at({9 + 8 * dice.x, 1, 3 + 2 * dice.y}).turned(0.6f * dice.z, random.on_sphere());
                draw_plate(fallen.armour(), {{-3, -2}, {2.5f, -2.6f}, {3.4f, 1}, {-1, 2.8f}}, 0.5f);
            }
        }
    draw_drum(ruin.on(0).at({3, -1, -12}).turned(0.22f, {1, 0, 1}).armour(), {{3.2f, 0}, {2.6f, 11}, {2.2f, 23}}, 8);
    return ruin.lighten().drop_sketches().finish(2.5f);
}

content::SharedModel make_wall(Faction faction) {
    Machine wall("wall", faction);
    const Workshop site = wall.on(0);
    for (const float place : {-1.0f, 0.0f, 1.0f})
        site.at({place * wall_length_m / 3, 1.5f, 0}).bright().box({{wall_length_m / 3, 9, 7}, 0.3f, {1, 0.5f}});
    draw_block(site.at({wall_length_m / 2, -2, 0}), {7, 11, 9});
    return wall.lighten().drop_sketches().finish(2.5f);
}

} // namespace hg::procgen
