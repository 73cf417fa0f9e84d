#include "procgen/war/bases.h"

#include "procgen/random.h"

#include <algorithm>
#include <array>

namespace hg::procgen::theatre {
namespace {

using enum UnitKind;

constexpr float street_m = 11;
constexpr vec2 district_m{96, 112};

enum class District : uint8_t { Halls, Power, Stores, Factories, Battery, Keep };

/// The order in which a base gets them.
constexpr std::array districts{District::Halls,  District::Power, District::Factories,
                               District::Stores, District::Halls, District::Battery};

/// Lays out one holding. Its points are ahead of the holding's centre, and to the right.
struct Planner {
    Works& works;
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

    void lay_yard(vec2 point, vec2 size_m, bool is_round, vec2 facing = {1, 0}) const {
        works.yards.push_back({holding.centre + turned(point), turned(facing), size_m, is_round});
    }

    /// A wall of straight curtains with a tower at each corner. It is open where the armies march out.
    void fortify(int corners) const {
        const float reach_m = holding.radius_m + 6;
        const auto corner = [&](int number) { return reach_m * direction(2 * pi * float(number) / float(corners)); };
        const auto raise = [&](UnitKind kind, vec2 point, vec2 out, float scale) {
            const Plot plot{kind, holding.team, holding.centre + turned(point), turned(out), scale};
            const auto is_near = [&](const Plot& other) {
                return glm::distance(plot.centre, other.centre) < (other.is_gate ? 85 : 0.8f * other.radius_m());
            };
            if (std::ranges::none_of(works.plots, is_near)) works.plots.push_back(plot);
        };
        for (int side = 0; side < corners; ++side) {
            const vec2 from = corner(side), to = corner(side + 1);
            const int pieces = int(glm::distance(from, to) / wall_length_m);
            raise(GunTower, from, from / reach_m, 1.9f);
            for (int piece = 0; piece < pieces; ++piece)
                raise(Wall, glm::mix(from, to, (float(piece) + 0.5f) / float(pieces)), glm::normalize(from + to),
                      glm::distance(from, to) / (float(pieces) * wall_length_m));
        }
    }

    /// One paved yard, with buildings of one use that all face one way.
    void build_district(District use, vec2 centre, vec2 facing) const {
        const auto put = [&](UnitKind kind, vec2 place, float scale) {
            build(kind, centre + place.x * facing + place.y * right_of(facing), scale, facing);
        };
        lay_yard(centre, district_m, false, facing);
        for (const float across : {-1.0f, 0.0f, 1.0f}) switch (use) {
            case District::Halls: put(Hall, {0, 36 * across}, across == 0 ? 1.08f : 0.95f); break;
            case District::Power:
                put(across == 0 ? PowerStation : Reactor, {across == 0 ? -10 : 35, 40 * across}, 1);
                break;
            case District::Stores:
                for (const float along_m : {-24.0f, 22.0f}) put(Silo, {along_m, 36 * across}, 1.9f);
                break;
            case District::Factories:
                put(across == 0 ? ShieldTower : Factory, {across == 0 ? -34 : 10, 28 * across}, 1.15f);
                break;
            case District::Battery:
                put(across == 0 ? GunTower : Reactor, {across == 0 ? 6 : -28, 38 * across}, across == 0 ? 5 : 1.2f);
                break;
            case District::Keep:
                if (across == 0) put(Citadel, {0, 0}, 1);
                break;
            }
    }

    void plan_outpost() const {
        lay_yard({0, 0}, vec2(1.6f * holding.radius_m), true);
        build(ShieldTower, {8, 0});
        build(Reactor, {-15, 11});
        build(Silo, {-15, -14});
        for (const float angle : {-0.9f, -0.3f, 0.3f, 0.9f}) build(GunTower, 37.0f * direction(angle));
    }

    /// The middle of a camp.
    void plan_depot() const { build_district(districts[works.yards.size() % 2 * 3], {0, 0}, {1, 0}); }

    /// Districts that face a citadel, with roads between them.
    void plan_rings() const {
        constexpr int sides = 12;
        constexpr float ring_m = 66;
        const int spokes = holding.radius_m > 250 ? 6 : 4;
        lay_yard({0, 0}, vec2(2 * ring_m), true);
        build(Citadel, {0, 0}, 1.25f);
        for (int side = 0; side < sides; ++side)
            pave(ring_m * direction(2 * pi * float(side) / sides),
                 ring_m * direction(2 * pi * float(side + 1) / sides));
        for (int spoke = 0; spoke < spokes; ++spoke) {
            const vec2 way = direction(2 * pi * float(spoke) / float(spokes)),
                       out = direction(2 * pi * (float(spoke) + 0.5f) / float(spokes));
            const float out_m = 0.62f * holding.radius_m - 10 * float(spoke % 2);
            pave(ring_m * way, 0.9f * holding.radius_m * way);

            build_district(districts[size_t(spoke)], out_m * out, -out);
        }
        for (int plot = 0; spokes > 4 && plot < 48; ++plot) {
            const vec2 out = direction(2 * pi * float(plot) / 48);
            if (plot % 8 == 0) continue;
            build(plot / 8 % 2 == 0 ? Silo : Reactor, (holding.radius_m - 28) * out, 1.15f, -out);
            if (plot % 8 == 2 || plot % 8 == 6) build(Reactor, (ring_m + 24) * out, 1.2f, -out);
            if (plot % 2 == 0) lay_yard((holding.radius_m - 28) * out, {32, 88}, false, out);
        }
        fortify(2 * spokes);
    }

    /// A grid of streets.
    void plan_blocks() const {
        const vec2 block_m = district_m + 1.6f * street_m;
        size_t count = 0;
        for (const float row : {0.5f, -0.5f, 1.5f, -1.5f})
            for (const float column : {0.5f, -0.5f, 1.5f, -1.5f}) {
                const vec2 centre = block_m * vec2(row, column);
                if (glm::length(centre) > holding.radius_m - 60) continue;
                const bool is_keep = row == -0.5f && column == -0.5f;
                build_district(is_keep ? District::Keep : districts[count++ % districts.size()], centre, {1, 0});
            }
        for (const vec2 way : {vec2(1, 0), vec2(0, 1)}) pave(-holding.radius_m * way, holding.radius_m * way);
        fortify(8);
    }

    /// Districts on both sides of a runway.
    void plan_airfield() const {
        const float half_m = 0.92f * holding.radius_m;
        pave({-half_m, 0}, {half_m, 0}, 34);
        size_t count = 0;
        for (const float side : {1.0f, -1.0f})
            for (const float along_m : {-62.0f, 62.0f}) {
                pave({along_m, 14 * side}, {along_m, 50 * side});
                build_district(districts[count++], {along_m, 84 * side}, {0, -side});
            }
        fortify(8);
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
                if (lane.files == 0) continue;
                works.plots.push_back({Factory, team, gate - 24.0f * out, out, 1.25f, false, true});
                works.yards.push_back({gate - 14.0f * out, out, {84, 62}});
            }
}

} // namespace

float Plot::radius_m() const {
    switch (kind) {
    case Citadel: return 40 * scale;
    case PowerStation: return 36 * scale;
    case Factory: return 24 * scale;
    case Hall: return 17 * scale; // Half its width, since they stand side by side.
    case Reactor: return 12 * scale;
    case GunTower: return 6.5f * scale;
    default: return 9 * scale;
    }
}

Works lay_out_works() {
    Works works;
    add_gates(works);
    for (const Holding& holding : holdings()) {
        const Planner planner{works, holding};
        switch (holding.use) {
        case Holding::Outpost: planner.plan_outpost(); break;
        case Holding::Rings: planner.plan_rings(); break;
        case Holding::Blocks: planner.plan_blocks(); break;
        case Holding::Airfield: planner.plan_airfield(); break;
        case Holding::Camp: planner.plan_depot(); break;
        }
    }
    return works;
}

} // namespace hg::procgen::theatre
