#include "procgen/town/land.h"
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

constexpr std::array<Jetty, 6> jetties{{{-0.68f, 3, Smack, Smack},
                                        {-0.52f, 4, Smack, MooredSchooner},
                                        {-0.34f, 5, MooredSchooner, MooredClipper},
                                        {0.09f, 5, MooredClipper, MooredSchooner},
                                        {0.36f, 6, Steamer, MooredClipper},
                                        {0.62f, 6, MooredClipper, Steamer}}};

/// Moored along the quay, at these bearings.
constexpr std::array<std::pair<float, Kind>, 7> berths{{{-0.76f, Smack},
                                                        {-0.6f, Smack},
                                                        {-0.43f, Smack},
                                                        {-0.24f, Smack},
                                                        {-0.045f, MooredSchooner},
                                                        {0.225f, MooredClipper},
                                                        {0.49f, MooredSchooner}}};

/// The yaw that faces the sea.
float seaward(float bearing) {
    return -bearing;
}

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

bool is_near_jetty(float bearing, float margin_m) {
    return std::ranges::any_of(
        jetties, [&](const Jetty& jetty) { return std::abs(jetty.bearing - bearing) * quay_radius_m < margin_m; });
}

void build_quay(Works& works) {
    const float step = quay_size_m.x / quay_radius_m;
    const int reach = int(quay_reach / step);
    for (int section = -reach; section <= reach; ++section) {
        const float bearing = step * float(section), yaw = seaward(bearing);
        put_on_deck(works, Quay, from_quay(bearing, quay_size_m.y / 2), yaw);
        if (is_near_jetty(bearing, 7)) continue;

        const bool is_promenade = bearing > -0.42f && bearing < 0.05f;
        if (section % 2 == 0) put_on_deck(works, StreetLamp, from_quay(bearing + step / 2, 1.6f), yaw);
        if (is_promenade) {
            if (bearing < -0.25f) works.plant(Species::Broadleaf, from_quay(bearing, 10), 0.62f);
            put_on_deck(works, section % 3 == 0 ? Stall : Bench, from_quay(bearing + step / 2, 9.4f), yaw);
            if (works.random.chance(0.6f))
                put_on_deck(works, Cargo, from_quay(bearing - step / 3, 2.6f), yaw + works.random.around(0, 0.3f));
        } else if (bearing > 0 && section % 3 == 1) {
            put_on_deck(works, Crane, from_quay(bearing, 3), yaw + works.random.around(0, 1));
        } else {
            for (int heap = 0; heap < 3; ++heap)
                if (works.random.chance(0.65f))
                    put_on_deck(works, Cargo, from_quay(bearing + step * float(heap - 1) / 3, heap == 1 ? 2.8f : 9.4f),
                                yaw + works.random.around(0, 0.3f));
        }
        works.gather(from_quay(bearing + step / 4, 3), quay_height_m);
        if (works.random.chance(0.45f))
            moor(works, Rowboat, from_quay(bearing, -2.2f), yaw + works.random.around(pi / 2, 0.2f));
    }
    for (const float inland_m : {4.8f, 6.0f}) {
        Route route{Walker, 110, {}, quay_height_m};
        for (int section = -reach; section <= reach; ++section) {
            route.corners_m.push_back(from_quay(step * float(section), inland_m));
            route.corners_m.insert(route.corners_m.begin(), from_quay(step * float(section), inland_m + 1.8f));
        }
        works.town.routes.push_back(route);
    }
    for (const auto& [bearing, kind] : berths)
        moor(works, kind, from_quay(bearing, -3.4f - beam_m(works, kind) / 2), seaward(bearing) + pi / 2);
}

/// Sections from the quay out to sea, with lamps and walkers.
Plot build_causeway(Works& works, Kind kind, float bearing, int sections, float start_m) {
    const vec2 section_m = kind == Pier ? pier_size_m : mole_size_m;
    const Plot way = Plot::between(from_quay(bearing, start_m),
                                   from_quay(bearing, start_m - section_m.y * float(sections)), section_m.x);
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
    const Plot pier = build_causeway(works, Pier, jetty.bearing, jetty.sections, 0);
    if (jetty.sections > 4)
        put_on_deck(works, Crane, pier.at({0, pier.size_m.y / 2 - 3.2f}), pier.yaw + works.random.around(0, 2));
    for (const float side : {-1.0f, 1.0f}) {
        const Kind kind = side < 0 ? jetty.west : jetty.east;
        moor(works, kind, pier.at({side * (pier.size_m.x + beam_m(works, kind) + 2.4f) / 2, 7}),
             pier.yaw + (side < 0 ? 0 : pi));
    }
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
    build_quay(works);
    for (const Jetty& jetty : jetties) build_jetty(works, jetty);
    build_mole(works, quay_reach + 0.005f, 15, Lighthouse);
    build_mole(works, -quay_reach - 0.005f, 6, Statue);
}

} // namespace hg::procgen::town
