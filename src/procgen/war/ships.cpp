// Warships. Both factions lay them out alike, and build them from their own parts.
#include "procgen/war/designs.h"
#include "procgen/war/parts.h"

namespace hg::procgen {
namespace {

/// In sections, so that each takes panels of its own. The deck is level, at `deck_m`.
void draw_hull(const Workshop& shop, vec2 size_m, float deck_m) {
    const bool is_slab = shop.faction == Faction::Slabs;
    const std::array slab_beams{0.72f, 0.9f, 1.0f, 1.0f, 1.0f, 0.98f, 0.86f, 0.58f, 0.06f};
    const std::array spike_beams{0.3f, 0.75f, 1.0f, 1.0f, 0.92f, 0.8f, 0.62f, 0.36f, 0.02f};
    std::vector<Rib> ribs;
    for (const float beam : is_slab ? slab_beams : spike_beams) {
        const float along = float(ribs.size()) / 8 - 0.5f;
        const float top_m = along < 0.5f ? deck_m : is_slab ? 1.25f * deck_m : 0.2f * deck_m;
        ribs.push_back({along * size_m.y, beam * size_m.x / 2, top_m, is_slab ? -0.4f * deck_m : -0.7f * deck_m});
    }
    draw_facets(shop.frame(), ribs, {is_slab ? 0.92f : 0.66f, 0.012f * size_m.x});

    const vec3 size(size_m.x, deck_m, size_m.y);
    const Workshop stern = shop.at(size * vec3(0, 1, -0.45f)), bow = shop.at(size * vec3(0, 1.01f, 0.345f));
    if (is_slab) draw_chevrons(stern, 0.4f * size.x, 2);
    draw_fitting(bow.armour(), Fitting::Hatch, vec2(0.2f * size.x));
    for (const float sign : both_sides) {
        const Workshop flank = shop.side(sign), silo = flank.at(size * vec3(0.14f, 1, -0.275f));
        draw_plate(silo.armour(), rectangle(vec2(0.25f * size.x, 0.06f * size.z)), 0.1f * size.y);
        draw_fitting(silo.at({0, 0.11f * size.y, 0}).bright(), Fitting::Tubes, {0.2f * size.x, 0.05f * size.z});
        const Workshop deck = flank.at(size * vec3(is_slab ? 0.37f : 0.26f, 1, -0.1f));
        draw_plates(deck.turned(-pi / 2, x_axis), {0.14f * size.x, 0.5f * size.z}, {1, 9});
        deck.at({0.09f * size.x, 0, 0}).lamp().box({size * vec3(0.012f, 0.06f, 0.42f)});
        for (const float z : {-0.16f, 0.17f})
            draw_gun(deck.at(size * vec3(0, 0.3f, z)).towards({1, 0.35f, 3 * z}), 0.3f * size.x, 0.018f * size.x);
        if (is_slab) {
            for (const float z : {-0.22f, -0.08f, 0.06f})
                flank.at(size * vec3(0.47f, 0.75f, z))
                    .armour()
                    .box({size * vec3(0.16f, 0.75f, 0.13f), 0.2f, {0.7f, 0.9f}});
            flank.at(size * vec3(0.33f, 1, 0.25f))
                .turned(-0.1f, y_axis)
                .team()
                .box({size * vec3(0.12f, 0.12f, 0.16f), 0.1f});
        } else {
            const Workshop outrigger = flank.at(size * vec3(0.72f, 0.2f, -0.42f));
            draw_blade(outrigger.armour(), size * vec3(0.3f, 1.5f, 0.62f));
            draw_blade(outrigger.at(size * vec3(0, 0.45f, 0.26f)).towards({0.08f, 0.2f, -1}).team(),
                       size * vec3(0.24f, 0.6f, 0.34f));
            flank.at(size * vec3(0.52f, 0.55f, -0.25f)).frame().box({size * vec3(0.4f, 0.3f, 0.1f), 0.1f});
        }
    }
}

/// A bridge of three tiers with a mast, and a funnel behind it.
void draw_superstructure(const Workshop& shop, vec3 size) {
    draw_block(shop, size * vec3(1, 0.36f, 1));
    draw_block(shop.at(size * vec3(0, 0.36f, 0.16f)), size * vec3(0.72f, 0.34f, 0.42f));
    draw_block(shop.at(size * vec3(0, 0.7f, 0.14f)), size * vec3(0.42f, 0.3f, 0.2f));
    draw_aerial(shop.at(size * vec3(0, 1, 0.1f)), 0.55f * size.y);
    shop.at(size * vec3(0, 1.2f, 0.09f)).frame().box({size * vec3(0.6f, 0.05f, 0.02f)});
    draw_drum(shop.at(size * vec3(0, 0.36f, -0.28f)).steel(), {{0.24f * size.x, 0}, {0.18f * size.x, 0.36f * size.y}},
              6);
}

} // namespace

content::SharedModel make_frigate(Faction faction) {
    constexpr float deck_m = 2.6f;
    Machine ship("frigate", faction);
    draw_hull(ship.on(0), frigate_size_m, deck_m);
    draw_superstructure(ship.on(0).at({0, deck_m, -3}), {5.8f, 7, 15});
    add_battery(ship, {0, deck_m + 0.2f, 9}, 4, 2);
    add_battery(ship, {0, deck_m + 0.2f, -16}, 3.2f, 1);
    return ship.finish_large(0.8f);
}

content::SharedModel make_battleship(Faction faction) {
    constexpr float deck_m = 4.4f;
    Machine ship("battleship", faction);
    draw_hull(ship.on(0), battleship_size_m, deck_m);
    draw_superstructure(ship.on(0).at({0, deck_m, -8}), {11, 15, 28});
    draw_drum(ship.on(0).at({0, deck_m, 12}).armour(), {{4.2f, 0}, {3.6f, 2.8f}}, 8);
    add_battery(ship, {0, deck_m + 3, 12}, 7.5f, 3);
    add_battery(ship, {0, deck_m + 0.3f, 24}, 7, 3);
    add_battery(ship, {0, deck_m + 0.3f, -35}, 7.5f, 3);
    return ship.finish_large(1.2f);
}

} // namespace hg::procgen
