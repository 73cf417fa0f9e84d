// The order of battle.
#include "api/import/battle/forces.h"
#include "procgen/random.h"
#include "procgen/war/bases.h"

namespace hg::stages::battle {
namespace {

namespace theatre = procgen::theatre;
using enum UnitKind;

/// What a company is made of.
struct Arm {
    UnitKind point; ///< At its head.
    UnitKind body;
    UnitKind support;
};

constexpr std::array<Arm, 7> arms{{{HeavyTank, Tank, FlakTank},
                                   {Tank, Walker, RocketTank},
                                   {Walker, Tank, RocketTank},
                                   {HeavyTank, Walker, Tank},
                                   {FlakTank, Tank, Artillery},
                                   {HeavyTank, Tank, Walker},
                                   {Tank, Artillery, Tank}}};

struct Formation {
    float width; ///< The share of its lane.
    vec2 ranks;  ///< The least and the most.
    float sweep; ///< By how many ranks each file lags the one nearer to the middle, or to one side if negative.
};

constexpr Formation host{1, {8, 13}, 0.5f};
constexpr std::array<Formation, 7> formations{{host,
                                               {0.3f, {12, 24}, 0},   // A column
                                               {1, {5, 9}, 1.2f},     // An arrowhead
                                               {1, {1, 3}, -0.6f},    // An echelon
                                               {1, {2, 5}, 1},        // A wedge
                                               {0.45f, {1, 3}, 0.8f}, // A troop
                                               {0.7f, {4, 8}, 0.5f}}};

struct Company {
    struct Member {
        UnitKind kind;
        float file; ///< From the middle of the lane.
        float back_m;
    };
    std::vector<Member> members;
    float length_m = 0;
};

/// A company is made of platoons of one kind each, and some of them are missing.
std::optional<UnitKind> platoon_kind(const Arm& arm, uint32_t company, ivec2 platoon) {
    const float lot = procgen::Random(procgen::hash(company, uint32_t(16 * platoon.y + platoon.x))).unit();
    if (platoon.y == 0) return arm.body;
    if (lot < 0.08f) return std::nullopt;
    return lot < 0.27f ? arm.support : lot < 0.38f ? arm.point : arm.body;
}

Company draw_up(procgen::Random& random, const Arm& arm, const Formation& formation, int lane_files) {
    constexpr float rank_m = 12.5f, heavy_rank_m = 18, between_platoons_m = 6;
    const int files = std::max(int(std::lround(formation.width * float(lane_files))), 1);
    const float first = float(random.below(size_t(lane_files - files) + 1)) - float(lane_files - 1) / 2;
    const float ranks = random.between(formation.ranks.x, formation.ranks.y);
    const int leading = formation.sweep < 0 ? int(random.below(2)) * (files - 1) : files / 2;
    const ivec2 platoon_size{2 + int(random.below(2)), 3 + int(random.below(2))};
    const uint32_t seed = random.bits();
    Company company;
    for (int file = 0; file < files; ++file) {
        const float lag = std::abs(formation.sweep * float(file - leading));
        const int count = std::max(int(random.around(ranks, 0.2f * ranks) - (formation.sweep > 0 ? lag : 0)), 1);
        float back_m = lag * rank_m;
        for (int rank = 0; rank < count; ++rank) {
            const std::optional<UnitKind> kind =
                rank == 0 && lag < 1.1f ? arm.point : platoon_kind(arm, seed, ivec2(file, rank) / platoon_size);
            const float length_m = kind == HeavyTank ? heavy_rank_m : rank_m;
            if (kind) company.members.push_back({*kind, first + float(file), back_m + random.around(length_m / 2, 1)});
            back_m += length_m + ((rank + 1) % platoon_size.y == 0 ? between_platoons_m : 0);
        }
        company.length_m = std::max(company.length_m, back_m);
    }
    if (company.members.size() > 20 && random.chance(0.25f))
        company.members[company.members.size() / 2].kind = ShieldCarrier;
    return company;
}

/// One whose place and fall are set, before the cameras on the coast.
struct Actor {
    UnitKind kind;
    uint8_t team;
    vec2 place_m; ///< In the sector, at time zero.
    float falls_s;
};

constexpr auto cast = std::to_array<Actor>({
    {Giant, 0, {68, 0}, 13},          {HeavyTank, 0, {130, 92}, 9},  {Tank, 0, {118, 103}, 6},
    {Walker, 0, {129, 60}, 24},       {Tank, 0, {135, 77}, -13},     {RocketTank, 0, {108, 68}, 11},
    {Walker, 0, {86, 59}, 14},        {Tank, 0, {104, 46}, 19},      {HeavyTank, 0, {72, 33}, 9},
    {FlakTank, 0, {120, 32}, 27},     {Tank, 0, {66, 48}, 7},        {Tank, 0, {50, 40}, 5},
    {Tank, 0, {98, 27}, 21},          {Tank, 0, {142, 32}, 30},      {Tank, 0, {96, 81}, -19},
    {Tank, 0, {150, 46}, 30},         {Artillery, 0, {166, 59}, 21}, {Walker, 0, {156, 31}, 38},
    {Giant, 1, {-50, 0}, 10},         {Walker, 1, {88, 99}, 2.5f},   {HeavyTank, 1, {66, 76}, 4.5f},
    {Tank, 1, {70, 110}, 5},          {Walker, 1, {34, 60}, 4},      {Tank, 1, {44, 88}, 8},
    {Walker, 1, {26, 106}, 15},       {Tank, 1, {12, 44}, 9},        {RocketTank, 1, {-4, 72}, 10},
    {HeavyTank, 1, {-8, 100}, -1.2f}, {Tank, 1, {46, 116}, -6},      {HeavyTank, 1, {-14, 56}, 12},
    {Tank, 1, {10, 116}, 13},         {Walker, 1, {-18, 86}, 13},    {Tank, 1, {18, 30}, 6},
});

/// How far behind the middle of the sector the cast's lane, the first on the coast, has its first company.
constexpr std::array<float, procgen::faction_count> behind_cast_m{178, 34};

/// What waits in a park, and the length and width of the ground that each takes.
struct Berth {
    UnitKind kind;
    vec2 size_m;
};

constexpr Berth tank_berth{Tank, {9, 5.1f}};
constexpr std::array<Berth, 3> rarer_berths{{{HeavyTank, {15, 9.5f}}, {Walker, {7.5f, 7.5f}}, {Artillery, {11.5f, 6}}}};

/// Raises one team's forces.
struct Muster {
    std::vector<Combatant>& units;
    procgen::Random random;
    const theatre::Works& works;
    uint8_t team;
    float side = home_side(team);

    /// Companies follow one another from `from_m` behind the front, for as long as they start before `to_m`. Returns
    /// where the last ends.
    float fill_lane(const March& lane, int files, float from_m, float to_m) {
        constexpr float hosts_m = 200;
        while (from_m < to_m) {
            const Formation& formation = from_m < hosts_m ? host : formations[random.below(formations.size())];
            const Company company = draw_up(random, arms[random.below(arms.size())], formation, files);
            if (from_m + company.length_m > lane.length_m() - 40) break;
            for (const auto& [kind, file, back_m] : company.members)
                units.push_back({kind, team,
                                 March{lane.sector, lane.route, lane.aside_m + file * theatre::file_spacing_m,
                                       lane.route->length_m() - from_m - back_m}});
            from_m += company.length_m + random.between(14, 30);
        }
        return from_m;
    }

    /// Companies come in waves, with open ground between them that only a long column spans.
    void add_waves(const theatre::Sector& sector) {
        std::vector<float> ends_m(sector.lanes.size());
        if (sector.is_coast()) ends_m.front() = behind_cast_m[team];
        for (float wave_m = 0; wave_m < sector.routes[team].length_m();) {
            const float end_m = wave_m + (wave_m == 0 ? 250 : random.between(50, 220));
            for (size_t i = 0; i < ends_m.size(); ++i)
                if (const auto& [aside_m, files] = sector.lanes[i]; files > 0)
                    ends_m[i] = fill_lane({&sector, &sector.routes[team], aside_m, 0}, files,
                                          std::max(ends_m[i], wave_m), end_m);
            wave_m = end_m + random.between(170, 260);
        }
    }

    void add_cast() {
        const theatre::Sector& coast = theatre::coast();
        const theatre::Route& route = coast.routes[team];
        for (const auto& [kind, own_team, place_m, falls_s] : cast) {
            if (own_team != team) continue;
            const float back_m = side * place_m.x, lead_m = route.length_m() - back_m;
            const float weave_m =
                glm::dot(route.file_point(back_m, place_m.y) - coast.point(place_m), theatre::right_of(coast.axis));
            units.push_back(
                {kind, team,
                 March{&coast, &route, place_m.y - weave_m, lead_m - march_speed_mps * std::min(falls_s, 0.0f),
                       back_m - march_speed_mps * std::max(falls_s, 0.0f)}});
        }
    }

    void add_marchers() {
        add_cast();
        for (const theatre::Sector& sector : theatre::sectors()) {
            const bool is_coast = sector.is_coast();
            add_waves(sector);
            for (const auto& [aside_m, files] : sector.lanes) {
                const March lane{&sector, &sector.routes[team], aside_m, 0};

                for (int giant = is_coast ? 1 : 0; files == 0 && giant < 3; ++giant) {
                    const float back_m = 90 + (theatre::coast().centre.y - sector.centre.y) / 25;
                    const float lead_m = lane.route->length_m() - back_m - float(giant) * lane.length_m() / 3;
                    units.push_back({Giant, team, March{&sector, lane.route, aside_m, lead_m}});
                }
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
        const theatre::Sector& coast = theatre::coast();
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
            const bool is_coast = sector.is_coast();
            const vec2 place_m(side * random.between(50, 110), -sector.width_m / 2 - 16);
            units.push_back({team == 0 ? Reactor : Factory, team,
                             Post{sector.point(place_m), random.angle(), is_coast ? 1 : 1.3f, false, Post::Wrecked}});
        }
    }

    /// Close ranks behind a leader. The middle is given ahead of the camp's centre, and to its right.
    void park(const theatre::Holding& camp, vec2 middle_m, vec2 size_m) {
        constexpr float depot_m = 80;
        const Berth& berth = random.chance(0.86f) ? tank_berth : rarer_berths[random.below(rarer_berths.size())];
        const auto towards = [](vec2 way, vec2 offset_m) {
            return offset_m.x * way + offset_m.y * theatre::right_of(way);
        };
        const vec2 middle = camp.centre + towards(procgen::direction(camp.bearing), middle_m);
        const vec2 way = procgen::direction(camp.bearing + random.around(0, 0.1f));

        const ivec2 counts(size_m / berth.size_m + 0.5f);
        const int filled = counts.x * counts.y - int(random.below(size_t(counts.y)));
        const size_t first = units.size();
        for (int i = 0; i < filled; ++i) {
            const vec2 place = vec2(counts.x - 1 - i / counts.y, i % counts.y) + 0.5f;
            const vec2 point = middle + towards(way, berth.size_m * place - size_m / 2.0f);
            const float out_m = glm::distance(point, camp.centre);
            if (theatre::from_thickets_m(point) > 4 && out_m > depot_m && out_m < camp.radius_m)
                units.push_back(
                    {berth.kind, team,
                     Post{.point = point, .yaw = theatre::yaw_of(way) + random.around(0, 0.04f), .is_led = true}});
        }
        if (units.size() == first) return;
        Combatant& leader = units[std::min(first + size_t(counts.y / 2), units.size() - 1)];
        leader.kind = random.chance(0.5f) ? Artillery : RocketTank;
        std::get<Post>(leader.orders).is_led = false;
    }

    /// Parks of all sizes around a depot, with lanes between them. Clearings break into the camp's round outline.
    void add_reserves(const theatre::Holding& camp) {
        const float clearing = random.angle();
        for (vec2 corner_m(-camp.radius_m); corner_m.x < camp.radius_m;) {
            const float row_m = random.between(45, 105);
            for (corner_m.y = -camp.radius_m; corner_m.y < camp.radius_m;) {
                const vec2 size_m{row_m - random.between(0, 16), random.between(40, 140)};
                const vec2 middle_m = corner_m + size_m / 2.0f;
                const float bearing = std::atan2(middle_m.y, middle_m.x) - clearing;
                const float inroad =
                    std::max(0.65f * std::cos(bearing) + 0.6f * std::cos(3 * bearing + clearing), 0.0f);
                if (glm::length(middle_m) < (1 - (team == 0 ? 0.27f : 0.38f) * inroad) * (camp.radius_m - 25))
                    park(camp, middle_m, size_m);
                corner_m.y += size_m.y + random.between(9, 18);
            }
            corner_m.x += row_m + 9;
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
    procgen::Random seeds(seed);
    const theatre::Works works = theatre::lay_out_works();
    for (const auto step :
         {&Muster::add_marchers, &Muster::add_squadrons, &Muster::add_fleet, &Muster::add_outposts, &Muster::add_bases})
        for (uint8_t team = 0; team < procgen::faction_count; ++team)
            (Muster{units, procgen::Random(seeds.bits()), works, team}.*step)();
    return units;
}

} // namespace hg::stages::battle
