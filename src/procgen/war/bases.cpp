#include "procgen/war/bases.h"

#include "procgen/random.h"

#include <algorithm>

namespace hg::procgen::theatre {
namespace {

using enum UnitKind;

constexpr float street_m = 11;

/// Lays out one holding. Its points are ahead of the holding's centre, and to the right.
struct Planner {
    Works& works;
    Random& random;
    const Holding& holding;

    vec2 turned(vec2 way) const {
        const vec2 ahead = direction(holding.bearing);
        return way.x * ahead + way.y * right_of(ahead);
    }

    /// Unless there is no room.
    void build(UnitKind kind, vec2 point, float scale = 1, vec2 facing = {1, 0}) const {
        const Plot plot{kind,           holding.team, holding.centre + turned(point),
                        turned(facing), scale,        holding.use == Holding::Outpost};
        const auto is_in_the_way = [&](const Plot& other) {
            return glm::distance(plot.centre, other.centre) < plot.radius_m() + other.radius_m();
        };
        if (glm::length(point) + plot.radius_m() < holding.radius_m && std::ranges::none_of(works.plots, is_in_the_way))
            works.plots.push_back(plot);
    }

    void pave(vec2 from, vec2 to, float width_m = street_m) const {
        works.roads.push_back({holding.centre + turned(from), holding.centre + turned(to), width_m});
    }

    void fortify(int towers) const {
        for (int tower = 0; tower < towers; ++tower) {
            const vec2 out = direction(2 * pi * (float(tower) - 0.45f * float(tower % 2)) / float(towers));
            build(GunTower, (holding.radius_m - 12) * out, 1.3f, out);
        }
    }

    void plan_outpost() const {
        build(ShieldTower, {8, 0});
        build(Reactor, {-15, 11});
        build(Silo, {-15, -14});
        for (const float angle : {-0.9f, -0.3f, 0.3f, 0.9f}) build(GunTower, 37.0f * direction(angle));
    }

    /// Ring roads and spokes, around one great reactor.
    void plan_rings() const {
        constexpr int sides = 24, spokes = 6;
        build(Reactor, {0, 0}, 3.8f);
        for (int ring = 0; ring < int(holding.radius_m / 110); ++ring) {
            const float ring_m = 66 + 92 * float(ring);
            for (int side = 0; side < sides; ++side)
                pave(ring_m * direction(2 * pi * float(side) / sides),
                     ring_m * direction(2 * pi * float(side + 1) / sides));
            for (int spoke = 0; spoke < spokes; ++spoke) {
                const float first = 2 * pi * float(spoke) / spokes, span = 2 * pi / spokes;
                pave(ring_m * direction(first), std::min(ring_m + 92, holding.radius_m - 30) * direction(first));
                const vec2 middle = direction(first + span / 2);
                const bool has_shield = spoke % 3 == 2 * ring && spoke != 3;
                build(has_shield ? ShieldTower : Factory, (ring_m + 48) * middle, has_shield ? 1.5f : 1.1f, -middle);
                const UnitKind kind = random.chance(0.55f) ? Reactor : Silo;
                for (const float row_m : {ring_m + 24, ring_m + 68})
                    for (int place = 0; place < int((span * row_m - 11) / 33); ++place)
                        build(kind, row_m * direction(first + (24 + 33 * float(place)) / row_m), 1.15f, -middle);
            }
        }
        fortify(int(holding.radius_m / 16) * 2);
    }

    /// A square of one kind of building, or a single great one.
    void fill_block(vec2 centre) const {
        const uint32_t use = random.below(8);
        if (use == 0) return build(Reactor, centre, 2.6f);
        if (use <= 2) return build(Factory, centre, 1.35f);
        const int count = use <= 5 ? 3 : 2;
        for (int plot = 0; plot < count * count; ++plot) {
            const vec2 place = (vec2(plot % count, int(plot / count)) - float(count - 1) / 2) * (78 / float(count));
            const bool is_shield = use == 3 && plot == 4;
            build(is_shield ? ShieldTower : use % 2 == 0 ? Reactor : Silo, centre + place, count == 2 ? 1.5f : 1.05f);
        }
    }

    /// A grid of streets, around one great gun.
    void plan_blocks() const {
        constexpr float block_m = 98;
        build(GunTower, {0, 0}, 5);
        build(ShieldTower, {block_m, 0}, 1.6f);
        for (int row = -2; row <= 2; ++row) {
            for (int column = -2; column <= 2; ++column) fill_block(block_m * vec2(row, column));
            const float at_m = block_m * (float(row) + 0.5f), reach_m = holding.radius_m - 25;
            if (std::abs(at_m) > reach_m - 20) continue;
            const float half_m = std::sqrt(reach_m * reach_m - at_m * at_m);
            pave({-half_m, at_m}, {half_m, at_m});
            pave({at_m, -half_m}, {at_m, half_m});
        }
        fortify(int(holding.radius_m / 20) * 2);
    }

    /// Hangars along a runway, and a farm of tanks behind them.
    void plan_airfield() const {
        const float half_m = 0.9f * holding.radius_m;
        pave({-half_m, 0}, {half_m, 0}, 34);
        pave({-0.8f * half_m, -40}, {0.8f * half_m, -40});
        build(ShieldTower, {0, 45}, 1.6f);
        build(Reactor, {-0.4f * half_m, 68}, 2.8f);
        build(GunTower, {0.45f * half_m, 64}, 3.6f);
        for (int bay = -2; bay <= 2; ++bay) {
            const float along_m = 62 * float(bay);
            pave({along_m, -12}, {along_m, -56});
            build(Factory, {along_m, -78}, 1.1f, {0, 1});
            for (const vec2 place : {vec2(-15, -128), vec2(15, -128), vec2(-15, 124), vec2(15, 124)})
                build(place.y < 0 ? Reactor : Silo, place + vec2(along_m, 0), 1.15f);
        }
        fortify(int(holding.radius_m / 20) * 2);
    }
};

/// A factory behind the start of each lane.
void add_gates(Works& works) {
    for (const Sector& sector : sectors())
        for (uint8_t team = 0; team < faction_count; ++team)
            for (const Lane& lane : sector.lanes) {
                const Route& route = sector.routes[team];
                const vec2 gate = route.point(route.length_m(), lane.aside_m),
                           out =
                               glm::normalize(route.point(route.length_m() - 10, 0) - route.point(route.length_m(), 0));
                if (lane.files > 0) works.plots.push_back({Factory, team, gate - 24.0f * out, out, 1.25f});
            }
}

} // namespace

float Plot::radius_m() const {
    return scale * (kind == Factory ? 24.0f : kind == Reactor ? 12.0f : kind == GunTower ? 6.5f : 9.0f);
}

Works lay_out_works(uint32_t seed) {
    Works works;
    Random random(seed);
    add_gates(works);
    for (const Holding& holding : holdings()) {
        const Planner planner{works, random, holding};
        switch (holding.use) {
        case Holding::Outpost: planner.plan_outpost(); break;
        case Holding::Rings: planner.plan_rings(); break;
        case Holding::Blocks: planner.plan_blocks(); break;
        case Holding::Airfield: planner.plan_airfield(); break;
        case Holding::Camp: break;
        }
    }
    return works;
}

} // namespace hg::procgen::theatre
