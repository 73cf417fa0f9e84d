// The order of battle.
#include "api/import/battle/forces.h"
#include "procgen/random.h"
#include "procgen/war/bases.h"

#include <utility>

namespace hg::stages::battle {
namespace {

namespace theatre = procgen::theatre;
using enum UnitKind;

/// What a company is made of.
struct Arm {
    UnitKind point; ///< At its head.
    UnitKind body;
    UnitKind support; ///< Here and there.
    float rank_spacing_m;
};

constexpr std::array<Arm, 7> arms{{{HeavyTank, Tank, FlakTank, 13.5f},
                                   {Tank, Walker, RocketTank, 10},
                                   {Walker, Tank, RocketTank, 10.5f},
                                   {Tank, HeavyTank, FlakTank, 14},
                                   {FlakTank, Artillery, RocketTank, 11.5f},
                                   {HeavyTank, Walker, Tank, 11.5f},
                                   {Walker, Tank, FlakTank, 10.5f}}};

constexpr float company_m = 130; // How long most are, at most.

enum class Shape : uint8_t { Wedge, Chevron, Diamond, Echelon, Crescent, Block };

/// The ranks that one file of a company fills, from its first to its last. `across` runs from −1 to 1.
vec2 ranks_of(Shape shape, float across, float depth) {
    const float out = std::abs(across);
    switch (shape) {
    case Shape::Wedge: return {0.8f * depth * out, depth};
    case Shape::Chevron: return 4 * out + vec2(0, 0.7f * depth);
    case Shape::Diamond: return depth * vec2(0.4f * out, 1.1f - 0.4f * out);
    case Shape::Echelon: return 2.5f * (1 + across) + vec2(0, 0.7f * depth);
    case Shape::Crescent: return 3.5f * (1 - across * across) + vec2(0, 0.7f * depth - out);
    case Shape::Block: return {0, 0.8f * depth};
    }
    return {};
}

struct Company {
    struct Member {
        UnitKind kind;
        float file; ///< From the middle.
        float back_m;
    };
    std::vector<Member> members;
    float length_m = 0;
};

Company draw_up(procgen::Random& random, const Arm& arm, Shape shape, int files, float depth) {
    constexpr float support_share = 0.24f, stray_share = 0.1f, jitter_m = 0.5f;
    Company company;
    const float half = float(files - 1) / 2, mirror = random.chance(0.5f) ? 1 : -1;
    for (int file = 0; file < files; ++file) {
        const vec2 ranks = ranks_of(shape, mirror * (float(file) - half) / half, depth);
        for (int rank = 0; ranks.x + float(rank) < ranks.y; ++rank) {
            const float lot = random.unit();
            const UnitKind stray = arms[random.below(arms.size())].support;
            const UnitKind kind = rank == 0 || lot > 1 - stray_share  ? arm.point
                                  : lot < support_share               ? arm.support
                                  : lot < support_share + stray_share ? stray
                                                                      : arm.body;
            const float back_m = (ranks.x + float(rank)) * arm.rank_spacing_m + random.around(0, jitter_m);
            company.members.push_back({kind, float(file) - half, back_m});
            company.length_m = std::max(company.length_m, back_m + arm.rank_spacing_m);
        }
    }
    if (random.chance(0.16f)) company.members[company.members.size() / 2].kind = ShieldCarrier;
    return company;
}

/// Raises one team's forces.
struct Muster {
    std::vector<Combatant>& units;
    procgen::Random& random;
    const theatre::Works& works;
    uint8_t team;
    float side = home_side(team);

    /// Companies follow one another from `from_m` behind the front, for as long as they start before `to_m`.
    void fill_lane(const March& lane, int files, float from_m, float to_m, size_t arm) {
        for (float used_m = from_m; used_m < to_m; arm += 1 + random.below(2)) {
            // The first, of which many have fallen, is the deepest.
            const auto shape = used_m == 0 ? Shape::Block : Shape(random.below(6));
            const Company company = draw_up(random, arms[arm % arms.size()], shape, files,
                                            used_m == 0 ? (lane.sector == theatre::sectors().data() ? 15.0f : 12.0f)
                                                        : random.between(6, 9));
            if (used_m + company.length_m > lane.length_m()) break;
            for (const auto& [kind, file, back_m] : company.members)
                units.push_back({kind, team,
                                 March{lane.sector, lane.route, lane.aside_m + file * theatre::file_spacing_m,
                                       lane.route->length_m() - used_m - back_m}});
            used_m += company.length_m + random.between(24, 34);
        }
    }

    /// They come in waves, with open ground between them.
    void add_marchers() {
        size_t arm = team;
        for (const theatre::Sector& sector : theatre::sectors()) {
            March lane{&sector, &sector.routes[team], 0, 0};
            for (float wave_m = 0; wave_m < lane.length_m();) {
                const float deep_m = wave_m == 0 ? 300 : random.between(20, 200);
                for (const auto& [aside_m, files] : sector.lanes) {
                    lane.aside_m = aside_m;
                    if (files > 0) fill_lane(lane, files, wave_m, wave_m + deep_m, std::exchange(arm, arm + 2));
                }
                wave_m += deep_m + company_m + random.between(30, 70);
            }
            for (const auto& [aside_m, files] : sector.lanes)
                for (int giant = 0; files == 0 && giant < 3; ++giant) {
                    const float back_m = 90 + (theatre::sectors()[0].centre.y - sector.centre.y) / 25;
                    const float lead_m = lane.route->length_m() - back_m - float(giant) * lane.length_m() / 3;
                    units.push_back({Giant, team, March{&sector, lane.route, aside_m, lead_m}});
                }
        }
    }

    /// Each flies in a V, out over the front and home again.
    void add_squadrons() {
        for (int squadron = 0; squadron < 15; ++squadron) {
            const bool bombs = squadron % 3 == 2;
            const vec2 half_m{random.between(200, 600), random.around(0, 120)};
            const float speed_mps = (random.chance(0.5f) ? 1.0f : -1.0f) * (bombs ? 42.0f : 60.0f);
            const Circuit leader{{side * (half_m.x - random.between(0, 250)), random.between(-700, 640)},
                                 half_m,
                                 random.between(150, 260),
                                 speed_mps,
                                 random.between(0, 4000),
                                 116 + 3 * float(squadron) + float(team)};
            for (int wing = bombs ? 1 : 2, place = -wing; place <= wing; ++place) {
                Circuit own = leader;
                own.outside_m = float(place) * (bombs ? 26.0f : 15.0f);
                own.lead_m -= std::copysign(own.outside_m, speed_mps);
                units.push_back({bombs ? Bomber : Aircraft, team, own});
            }
        }
    }

    /// One flotilla keeps close inshore, and the rest sail in line. Places are those of the sector on the coast.
    void add_fleet() {
        const theatre::Sector& coast = theatre::sectors()[0];
        const auto circuit = [&](vec2 centre, vec2 half_m, float radius_m, float lead_m) {
            const vec2 mirror(side, 1);
            return Circuit{coast.point(centre * mirror), coast.point(half_m * mirror) - coast.centre, radius_m,
                           -side * 7.5f, lead_m};
        };
        const auto add_line = [&](Circuit own, int ships, float spacing_m, float stagger_m) {
            for (int ship = 0; ship < ships; ++ship) {
                own.outside_m = ship % 2 == 0 ? 0 : stagger_m;
                units.push_back({ship % 4 == 0 ? Battleship : Frigate, team, own});
                own.lead_m += side * spacing_m;
            }
        };
        const Circuit inshore = circuit({172, 332}, {66, 18}, 82, team == 0 ? 70.0f : -290.0f);
        add_line(inshore, 6, inshore.length_m() / 6, 0);
        add_line(circuit({270, 900}, {60, 230}, 120, 150), 6, 150, 45);
        add_line(circuit({360, 1640}, {110, 150}, 130, 300), 6, 160, 45);
    }

    void add_buildings(bool is_at_front) {
        for (const theatre::Plot& plot : works.plots) {
            if (plot.team != team || plot.is_at_front != is_at_front) continue;
            const bool is_rising = !is_at_front && plot.kind == Silo && random.chance(0.04f);
            units.push_back({plot.kind, team,
                             Post{plot.centre, theatre::yaw_of(plot.facing), plot.scale, !is_at_front,
                                  is_rising ? Post::HalfBuilt : Post::Sound}});
        }
    }

    void add_outposts() {
        add_buildings(true);
        for (const theatre::Sector& sector : theatre::sectors()) {
            const bool is_coast = &sector == theatre::sectors().data();
            const vec2 place_m(side * random.between(50, 110), -sector.width_m / 2 - 16);
            units.push_back({team == 0 ? Reactor : Factory, team,
                             Post{sector.point(place_m), random.angle(), is_coast ? 1 : 1.3f, false, Post::Wrecked}});
        }
    }

    /// Companies that wait around a depot, as many as fit. The Spikes, whom the fog hides, stand closer and in blocks.
    void add_reserves(const theatre::Holding& camp) {
        constexpr int reach = 4;
        constexpr float depot_m = 84;
        const vec2 plot_m = team == 0 ? vec2(118, 112) : vec2(122, 96), ahead = procgen::direction(camp.bearing);
        const float file_m = team == 0 ? 10.5f : 6.3f, closing = team == 0 ? 0.9f : 0.72f;
        for (int row = -reach; row <= reach; ++row)
            for (int column = -reach; column <= reach; ++column) {
                const vec2 middle = plot_m * vec2(row, float(column) + (row % 2 == 0 ? 0 : 0.5f));
                if (glm::length(middle) > camp.radius_m - 60 || middle == vec2(0)) continue;
                const vec2 way = procgen::direction(camp.bearing + random.around(0, team == 0 ? 0.3f : 0));
                const vec2 head =
                    camp.centre + middle.x * ahead + middle.y * theatre::right_of(ahead) + 0.4f * plot_m.x * way;
                const Arm& arm = arms[random.below(arms.size())];
                const Shape shape = team == 0 ? Shape(random.below(6)) : Shape::Block;
                const float depth = (team == 0 ? 0.7f : 1.15f) * plot_m.x / (closing * arm.rank_spacing_m);
                for (const auto& [kind, file, back_m] :
                     draw_up(random, arm, shape, team == 0 ? 9 : 15, depth).members) {
                    const vec2 point = head - closing * back_m * way + file * file_m * theatre::right_of(way);
                    if (theatre::from_thickets_m(point) > 4 && glm::distance(point, camp.centre) > depot_m)
                        units.push_back({kind, team, Post{point, theatre::yaw_of(way) + random.around(0, 0.06f)}});
                }
            }
    }

    void add_bases() {
        add_buildings(false);
        for (const theatre::Holding& holding : theatre::holdings())
            if (holding.use == theatre::Holding::Camp && holding.team == team) add_reserves(holding);
    }
};

} // namespace

std::vector<Combatant> muster(uint32_t seed) {
    std::vector<Combatant> units;
    procgen::Random random(seed);
    const theatre::Works works = theatre::lay_out_works();
    for (const auto step :
         {&Muster::add_marchers, &Muster::add_squadrons, &Muster::add_fleet, &Muster::add_outposts, &Muster::add_bases})
        for (uint8_t team = 0; team < procgen::faction_count; ++team) (Muster{units, random, works, team}.*step)();
    return units;
}

} // namespace hg::stages::battle
