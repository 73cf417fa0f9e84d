// The quays and all that is built or moored beside them.
#include "procgen/town/parts.h"
#include "procgen/town/works.h"

#include <algorithm>

namespace hg::procgen::town {
namespace {

using enum Kind;

struct Jetty {
    float bearing;
    int sections;
    Kind west, east; ///< What lies on either side.
};

constexpr std::array<Jetty, 4> jetties{{{-0.72f, 3, Smack, Smack},
                                        {-0.6f, 2, Smack, Smack},
                                        {0.07f, 5, MooredClipper, MooredSchooner},
                                        {0.66f, 6, MooredClipper, Steamer}}};

/// East of this bearing the quays are for cargo.
constexpr float docks_bearing = 0.12f;

void put_on_deck(Works& works, Kind kind, vec2 point_m, float yaw) {
    works.put(works.any(kind), point_m, yaw, 1, quay_height_m);
}

void moor(Works& works, Kind kind, vec2 point_m, float yaw) {
    // A smack's last variant has its sail furled.
    works.put(kind == Smack ? works.town.catalogue.find(Smack, 2) : works.any(kind), point_m, yaw, 1, 0.0f);
}

float beam_m(const Works& works, Kind kind) {
    return works.town.catalogue[works.town.catalogue.find(kind)].size_m.x + (kind == Steamer ? 4 : 0);
}

/// Where a line from the bay's centre meets the quay.
float shore_depth_m(const Works& works, float bearing) {
    float depth_m = -100;
    while (depth_m < bay_radius_m && works.plan.shore.inland_m(from_bay(bearing, depth_m)) < 0) depth_m += 0.25f;
    return depth_m;
}

bool is_free(const Works& works, const Plot& plot) {
    return works.use_of(plot) != Use::Taken;
}

/// Takes a stretch of the deck, whose z points to the water.
void furnish_quay(Works& works, const Plot& deck, int index) {
    const auto put = [&](Kind kind, vec2 local_m, float turn) {
        put_on_deck(works, kind, deck.at(local_m), deck.yaw + works.random.around(0, turn));
    };
    const float edge_m = deck.size_m.y / 2, bearing = to_bay(deck.centre_m).x;
    const bool is_dock = bearing > docks_bearing || bearing < -0.52f, is_inland = to_bay(deck.centre_m).y > 42;
    put(Mooring, {0, edge_m}, 0);
    if (index % 2 == 0) put(StreetLamp, {3.6f, edge_m - 1.3f}, 0);
    if (is_dock && index % 4 == 1) return put(Crane, {0, edge_m - 2}, 1);
    if (is_dock || (bearing < -0.29f && !is_inland && index % 3 != 0)) {
        const float scale = works.random.around(1, 0.12f), yaw = deck.yaw + works.random.around(0, 0.15f);
        works.put(works.any(Pile), deck.at({0, edge_m - 2.8f}), yaw, scale, quay_height_m);
    } else if (is_inland && index % 2 == 1) {
        works.plant(Species::Broadleaf, deck.at({0, edge_m - 2.2f}), 0.75f);
        works.town.map.props.back().position_m.y = quay_height_m;
    } else if (index % 5 == 0) {
        put(Stall, {0, edge_m - 2.8f}, 0.1f);
    } else {
        put(works.random.chance(0.7f) ? Cargo : Bench, {0, edge_m - 2.3f}, 0.2f);
        works.gather(deck.at({-3.4f, edge_m - 3}), quay_height_m);
    }
}

/// Moors the largest vessel that there is room for, or sometimes none.
void fill_berth(Works& works, const Plot& deck) {
    const bool is_dock = to_bay(deck.centre_m).x > docks_bearing;
    for (const Kind kind : {MooredClipper, MooredSchooner, Smack, Rowboat}) {
        const vec2 size_m = works.town.catalogue[works.town.catalogue.find(kind)].size_m;
        const Plot berth{deck.at({0, (deck.size_m.y + size_m.x) / 2 + 2}), size_m * vec2(1, 1.3f), deck.yaw + pi / 2};
        const auto is_afloat = [&](vec2 corner) { return works.plan.shore.inland_m(corner) < -0.8f; };
        if (kind != Rowboat && glm::distance(berth.centre_m, works.plan.bridges.front().centre_m) < 50 &&
            to_bay(berth.centre_m).y < 10)
            continue;
        const float chance = is_dock == (kind <= MooredSchooner) ? (is_dock ? 1 : 0.45f) : 0;
        if (works.random.chance(chance) && std::ranges::all_of(berth.corners(), is_afloat) && is_free(works, berth))
            return moor(works, kind, berth.centre_m, berth.yaw + works.random.around(0, 0.4f / size_m.x));
    }
}

/// Returns the square bays of that stretch, but for those at its ends.
std::vector<Plot> build_quay(Works& works, size_t stretch) {
    const Shore& shore = works.plan.shore;
    const Plot quay = quay_plot(shore, stretch);
    works.put(works.town.catalogue.find(Quay, Variant(stretch)), quay.centre_m, quay.yaw, 1, quay_height_m);

    if (stretch > 0 && glm::dot(shore.outward(stretch), shore.outward(stretch - 1)) < 0.9f) {
        put_on_deck(works, StreetLamp, shore.corner_inland(stretch, 2.6f), 0);
        works.gather(shore.corner_inland(stretch, 4.2f), quay_height_m);
    }
    std::vector<Plot> decks;
    const int bays = int(std::lround(quay.size_m.x / quay_width_m));
    for (int bay = 1; bay + 1 < bays; ++bay)
        decks.push_back({quay.at({bay_middle(quay.size_m.x, bays, bay), 0}), vec2(quay_width_m), quay.yaw});
    return decks;
}

void build_quays(Works& works) {
    const Shore& shore = works.plan.shore;
    std::vector<Plot> open_decks;
    for (size_t i = 0; i + 1 < shore.corners_m.size(); ++i)
        for (const Plot& deck : build_quay(works, i))
            if (is_free(works, {deck.at({0, quay_width_m / 2 + 2}), {5, 1}, deck.yaw})) open_decks.push_back(deck);
    for (const auto& deck : open_decks) fill_berth(works, deck);
    for (size_t i = 0; i < open_decks.size(); ++i) furnish_quay(works, open_decks[i], int(i));

    Route route{Walker, 300, {}, quay_height_m};
    for (size_t i = 0; i < shore.corners_m.size(); ++i) {
        route.corners_m.push_back(shore.corner_inland(i, 5));
        route.corners_m.insert(route.corners_m.begin(), shore.corner_inland(i, 6.6f));
    }
    works.town.routes.push_back(route);
}

void build_bridge(Works& works, const Plot& span) {
    const float scale = span.size_m.y / bridge_size_m.y;
    works.put(works.any(Bridge), span.centre_m, span.yaw, scale, quay_height_m);
    for (const vec2 place : {vec2(-0.6f, -0.3f), vec2(0.8f, 0.25f), vec2(-0.4f, 0.7f)})
        works.gather(span.at({place.x, place.y * span.size_m.y / 2}), quay_height_m + scale * bridge_rise_m(place.y));
}

/// Sections from the quay out to sea, with lamps and walkers.
Plot build_causeway(Works& works, Kind kind, float bearing, int sections, float start_m) {
    const vec2 section_m = kind == Pier ? pier_size_m : mole_size_m;
    const Plot way = Plot::between(from_bay(bearing, start_m),
                                   from_bay(bearing, start_m - section_m.y * float(sections)), section_m.x);
    for (int section = 0; section < sections; ++section) {
        const float along_m = section_m.y * (float(section) + 0.5f) - way.size_m.y / 2,
                    side = section % 2 == 0 ? 1 : -1;
        works.put(works.any(kind), way.at({0, along_m}), way.yaw, 1, quay_height_m - 0.02f);
        put_on_deck(works, StreetLamp, way.at({side * (section_m.x / 2 - 1.1f), along_m + 4}), way.yaw);
        if (kind == Pier && works.random.chance(0.8f))
            put_on_deck(works, Cargo, way.at({-side * 2.9f, along_m}), way.yaw + pi / 2);
    }
    const std::array corners = Plot{way.centre_m, {2, way.size_m.y - 12}, way.yaw}.corners();
    works.town.routes.push_back({Walker, 3 * sections, {corners.begin(), corners.end()}, quay_height_m});
    return way;
}

void build_jetty(Works& works, const Jetty& jetty) {
    const Plot pier =
        build_causeway(works, Pier, jetty.bearing, jetty.sections, shore_depth_m(works, jetty.bearing) + 0.8f);
    if (jetty.sections > 4)
        put_on_deck(works, Crane, pier.at({0, pier.size_m.y / 2 - 3.2f}), pier.yaw + works.random.around(0, 2));
    for (const float side : {-1.0f, 1.0f}) {
        const Kind kind = side < 0 ? jetty.west : jetty.east;
        moor(works, kind, pier.at({side * (pier.size_m.x + beam_m(works, kind) + 2.4f) / 2, 7}),
             pier.yaw + (side < 0 ? 0 : pi));
    }
}

/// From the quay before the shipyard.
void build_slipway(Works& works) {
    const float bearing = to_bay(works.plan.centre_of(Quarter::Shipyard)).x - 0.02f,
                edge_m = shore_depth_m(works, bearing);
    const Plot way =
        Plot::between(from_bay(bearing, edge_m + 1.5f), from_bay(bearing, edge_m + 1.5f - slipway_size_m.y), 0);
    put_on_deck(works, Slipway, way.centre_m, way.yaw);
}

void build_mole(Works& works, float bearing, int sections, Kind end) {
    const Plot mole = build_causeway(works, Mole, bearing, sections, 12);
    put_on_deck(works, end, mole.at({0, mole.size_m.y / 2 + (end == Lighthouse ? 5 : -4)}), mole.yaw);
    for (int stone = 0; stone < 7 * sections; ++stone) {
        const vec2 place = works.random.in_square();
        works.plant(Species::Boulder,
                    mole.at({glm::sign(bearing) * (6 + 3 * place.x), (place.y - 0.5f) * mole.size_m.y}), 0.75f);
        works.town.map.props.back().position_m.y = -1.6f * place.x;
    }
}

} // namespace

void build_waterfront(Works& works) {
    for (const Plot& span : works.plan.bridges) build_bridge(works, span);
    for (const Jetty& jetty : jetties) build_jetty(works, jetty);
    build_mole(works, town_reach + 0.005f, 15, Lighthouse);
    build_mole(works, -town_reach - 0.005f, 6, Statue);
    build_slipway(works);
    build_quays(works);
}

} // namespace hg::procgen::town
