// Warships. Both factions lay them out alike, and build them from their own parts.
#include "procgen/war/designs.h"
#include "procgen/war/parts.h"

namespace hg::procgen {
namespace {

// Ships are drawn at a third of their size, so that they keep their detail to a greater distance.
constexpr float scale = 3, bevel = 0.04f;

/// A rail on posts, along the edge of a deck.
void draw_rail(const Workshop& shop, const std::vector<Rib>& ribs, float deck) {
    constexpr float height = 0.36f, radius = 0.028f;
    std::vector<vec4> rail;
    for (const Rib& rib : ribs) {
        const vec4 top = rail.emplace_back(0.96f * deck * rib.half_width, rib.top + height, rib.z, radius);
        shop.bright().tube({top - vec4(0, height, 0, 0), top}, 3);
    }
    shop.bright().tube(rail, 3);
}

/// A Slab's flares out to a sheer bow, and a Spike's leans in over a ram. `size` has the height of the deck.
void draw_hull(const Workshop& shop, vec3 size) {
    const bool is_slab = shop.faction == Faction::Slabs;
    const std::array slab_beams{0.7f, 0.9f, 1.0f, 1.0f, 1.0f, 0.98f, 0.88f, 0.62f, 0.06f};
    const std::array spike_beams{0.3f, 0.75f, 1.0f, 1.0f, 0.92f, 0.8f, 0.62f, 0.36f, 0.02f};
    std::vector<Rib> ribs;
    for (const float beam : is_slab ? slab_beams : spike_beams) {
        const float along = float(ribs.size()) / 8 - 0.5f, bow = std::max(4 * along - 1, 0.0f);
        ribs.push_back(
            {along * size.z, beam * size.x / 2, size.y * (1 + (is_slab ? 0.5f : -0.8f) * bow * bow), -0.5f * size.y});
    }
    const Section section = is_slab ? Section{0.95f, bevel, 0.85f, 0.55f} : Section{0.66f, bevel};
    draw_facets(shop.armour(), ribs, section.plated(0.24f * size.x));

    for (const float sign : both_sides) {
        const Workshop flank = shop.side(sign), deck = flank.at(size * vec3(is_slab ? 0.38f : 0.26f, 1, 0));
        draw_strip(flank, size * vec3(0.5f, 0.6f, -0.24f), size * vec3(0.5f, 0.6f, 0), 0.05f);
        for (const float z : {-0.26f, 0.08f}) {
            const Workshop mount = deck.at(size * vec3(0, 0, z)).scaled(vec3(0.075f * size.x));
            mount.bright().lathe({{1, 0}, {0.9f, 0.9f}, {0, 1.4f}}, 8);
            draw_gun(mount.at({0, 0.8f, 0}).towards({1, 0.35f, 3 * z}), 3.4f, 0.16f);
        }
        if (is_slab) {
            draw_rail(flank, ribs, section.deck);
            draw_facets(deck.at(size * vec3(0.02f, 0.3f, -0.13f)).scaled(size * vec3(0.07f, 0.25f, 0.06f)).canvas(),
                        {{-1, 0.8f, 1}, {0.3f, 1, 1}, {1, 0.1f, 1, 0}}, {0.9f, 0, 0.8f, 0.3f});
            draw_facets(flank.at(size * vec3(0.3f, 1, 0.21f)).turned(-0.14f, y_axis).scaled(size).team(),
                        {{-0.08f, 0.09f, 0.16f}, {0.08f, 0.06f, 0.2f}}, {0.8f});
        } else {
            const Workshop outrigger = flank.at(size * vec3(0.72f, 0.2f, -0.42f));
            draw_facets(outrigger.armour(),
                        {{0, 0.04f * size.x, 0.3f * size.y},
                         {0.16f * size.z, 0.15f * size.x, 0.75f * size.y},
                         {0.62f * size.z, 0.04f, 0.04f}},
                        Section{0.3f, bevel}.in_shells(6));
            draw_facets(outrigger.at(size * vec3(0, 0.5f, 0.24f)).towards({0.08f, 0.2f, -1}).team(),
                        {{0, 0.13f * size.x, 0.3f * size.y}, {0.28f * size.z, 0.04f, 0.04f}},
                        Section{0.3f, bevel}.in_shells(3));
            flank.at(size * vec3(0.52f, 0.55f, -0.25f)).frame().box({size * vec3(0.4f, 0.3f, 0.1f), bevel});
        }
    }
}

/// A tripod with yards, a radar and two domes.
void draw_mast(const Workshop& shop, float height) {
    const Workshop mast = shop.scaled(vec3(height));
    for (const vec2 foot : {vec2(0.16f, -0.2f), vec2(-0.16f, -0.2f), vec2(0, 0.1f)})
        mast.frame().tube({{foot.x, 0, foot.y, 0.028f}, {0, 0.8f, 0, 0.022f}}, 4);
    for (const float y : {0.42f, 0.62f}) mast.at({0, y, 0}).frame().box({{1.2f - y, 0.03f, 0.06f}});
    const Workshop radar = mast.at({0, 0.88f, 0}).turned(0.8f, y_axis).forward();
    draw_plate(radar.bright(), rectangle({0.6f, 0.16f}), 0.03f);
    draw_aerial(mast.at({0, 0.8f, 0}), 0.6f);
    for (const float sign : both_sides)
        mast.at({0.34f * sign, 0.44f, 0}).marking().lathe({{0.05f, 0}, {0.1f, 0.07f}, {0.08f, 0.15f}, {0, 0.19f}}, 8);
}

/// A raked deckhouse under a bridge with a row of windows, and a funnel behind it.
void draw_superstructure(const Workshop& shop, vec3 size) {
    const Section section{shop.faction == Faction::Slabs ? 0.8f : 0.45f, bevel, 0.15f, 0.97f};
    const auto tier = [&](const Pen& pen, vec3 from, vec3 to, float plate) {
        const vec3 low = from * size, high = to * size;
        const float rake = 0.6f * (high.y - low.y), eaves = glm::mix(low.y, high.y, 0.3f);
        draw_facets(
            pen, {{low.z, low.x, high.y, low.y}, {high.z - rake, low.x, high.y, low.y}, {high.z, high.x, eaves, low.y}},
            section.plated(plate * size.x));
    };
    tier(shop.bright(), {0.5f, 0, -0.5f}, {0.34f, 0.32f, 0.5f}, 0.28f);
    tier(shop.armour(), {0.36f, 0.32f, -0.04f}, {0.26f, 0.62f, 0.38f}, 0.28f);
    tier(shop.team(), {0.42f, 0.62f, 0.1f}, {0.3f, 0.8f, 0.34f}, 0);
    tier(shop.frame(), {0.22f, 0.32f, -0.42f}, {0.16f, 0.72f, -0.14f}, 0);
    draw_fitting(shop.at(size * vec3(0, 0.725f, -0.335f)).steel(), Fitting::Grille, {0.24f * size.x, 0.14f * size.z});
    for (const float sign : both_sides)
        for (const float z : {0.13f, 0.18f, 0.23f})
            shop.side(sign).at(size * vec3(0.375f, 0.72f, z)).lamp().box({size * vec3(0.03f, 0.05f, 0.03f)});
    draw_mast(shop.at(size * vec3(0, 0.62f, 0.06f)), 0.8f * size.y);
}

} // namespace

content::SharedModel make_frigate(Faction faction) {
    constexpr float deck = 2.6f / scale;
    Machine ship("frigate", faction);
    draw_hull(ship.on(0), {frigate_size_m.x / scale, deck, frigate_size_m.y / scale});
    draw_superstructure(ship.on(0).at({0, deck, -1}), {1.8f, 2.3f, 5.2f});
    add_battery(ship, {0, deck + 0.1f, 3.1f}, 1.35f, 2);
    add_battery(ship, {0, deck + 0.1f, -5.4f}, 1.1f, 1);
    return ship.finish(0.3f, scale);
}

content::SharedModel make_battleship(Faction faction) {
    constexpr float deck = 4.4f / scale;
    Machine ship("battleship", faction);
    draw_hull(ship.on(0), {battleship_size_m.x / scale, deck, battleship_size_m.y / scale});
    draw_superstructure(ship.on(0).at({0, deck, -2.7f}), {3.6f, 5, 9.6f});
    draw_facets(ship.on(0).at({0, deck, 4}).armour(), {{-1.8f, 1.3f, 0.95f, 0}, {1.3f, 1.3f, 0.95f, 0}}, {0.8f, bevel});
    add_battery(ship, {0, deck + 1, 4}, 2.5f, 3);
    add_battery(ship, {0, deck + 0.1f, 8}, 2.3f, 3);
    add_battery(ship, {0, deck + 0.1f, -11.7f}, 2.5f, 3);
    return ship.finish(0.4f, scale);
}

} // namespace hg::procgen
