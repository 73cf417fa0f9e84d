// The order of battle.
#include "api/import/battle/forces.h"
#include "procgen/random.h"

namespace hg::stages::battle {
namespace {

namespace theatre = procgen::theatre;
using enum UnitKind;

/// What a company is made of.
struct Arm {
    UnitKind kind;
    int ranks; ///< On average.
    float rank_spacing_m;
};

constexpr std::array<Arm, 7> arms{{{Tank, 9, 10.5f},
                                   {Walker, 8, 8.8f},
                                   {HeavyTank, 5, 15},
                                   {Tank, 8, 10.5f},
                                   {Artillery, 4, 12},
                                   {Walker, 10, 8.8f},
                                   {Tank, 7, 10.5f}}};

/// Raises one team's forces.
struct Muster {
    std::vector<Combatant>& units;
    procgen::Random& random;
    uint8_t team;
    float side = home_side(team);

    /// Companies advance in lines, columns, wedges and echelons of all sizes, and some have a shield in their midst.
    void fill_lane(const theatre::Lane& lane, size_t first_arm) {
        constexpr int width = theatre::files_in_lane;
        const float head_m = theatre::gate_m - random.between(0, 25);
        for (float used_m = 0; true; ++first_arm) {
            const Arm& arm = arms[first_arm % arms.size()];
            const bool is_vanguard = used_m < 200;
            const int files = is_vanguard || random.chance(0.62f) ? width : 3 + int(random.below(3));
            const int first_file = int(random.below(size_t(width - files) + 1));
            const int ranks = is_vanguard ? arm.ranks : int(float(arm.ranks) * random.between(0.45f, 1.9f));
            const float slant_m = random.between(0, 7), apex = float(random.below(3)) * float(files - 1) / 2;
            const float length_m =
                float(ranks) * arm.rank_spacing_m + slant_m * std::max(apex, float(files - 1) - apex);
            if (used_m + length_m + 10 > march_length_m) return;

            const bool has_shield = random.chance(0.18f);
            for (int rank = 0; rank < ranks; ++rank)
                for (int file = 0; file < files; ++file) {
                    const float back_m =
                        used_m + float(rank) * arm.rank_spacing_m + slant_m * std::abs(float(file) - apex);
                    const float aside_m = theatre::file_spacing_m * (float(first_file + file) - float(width - 1) / 2);
                    const bool is_shield = has_shield && file == files / 2 && rank == ranks / 2;
                    units.push_back({is_shield ? ShieldCarrier : arm.kind, team,
                                     March{lane.corridor, lane.aside_m + aside_m, head_m - back_m}});
                }
            used_m += length_m + (random.chance(0.15f) && !is_vanguard ? 95 : random.between(0, is_vanguard ? 14 : 38));
        }
    }

    void add_marchers() {
        size_t number = 0;
        for (const theatre::Lane& lane : theatre::lanes()) {
            if (!lane.is_avenue) fill_lane(lane, 2 * number++ + team);
            for (int giant = 0; lane.is_avenue && giant < 3; ++giant) {
                const float lead_m = theatre::gate_m - 90 - 17 * float(number - 1) - float(giant) * march_length_m / 3;
                units.push_back({Giant, team, March{lane.corridor, lane.aside_m, lead_m}});
            }
        }
    }

    /// Each flies in a V, out over the front and home again.
    void add_squadrons() {
        for (int squadron = 0; squadron < 30; ++squadron) {
            const bool bombs = squadron % 3 == 2;
            const vec2 half_m{random.between(200, 600), random.around(0, 120)};
            const float speed_mps = (random.chance(0.5f) ? 1.0f : -1.0f) * (bombs ? 42.0f : 60.0f);
            const Circuit leader{{side * (half_m.x - random.between(0, 250)), random.between(-850, 640)},
                                 half_m,
                                 random.between(150, 260),
                                 speed_mps,
                                 random.between(0, 4000),
                                 100 + 2 * float(squadron) + float(team)};
            for (int wing = bombs ? 1 : 2, place = -wing; place <= wing; ++place) {
                Circuit own = leader;
                own.outside_m = float(place) * (bombs ? 26.0f : 15.0f);
                own.lead_m -= std::copysign(own.outside_m, speed_mps);
                units.push_back({bombs ? Bomber : Aircraft, team, own});
            }
        }
    }

    /// One flotilla keeps close inshore, and the rest sail in wedges.
    void add_fleet() {
        constexpr int inshore_ships = 7;
        Circuit inshore{{side * 175, 862}, {side * 70, 18}, 88, -side * 7.5f, team == 0 ? 70.0f : -290.0f};
        for (int ship = 0; ship < inshore_ships; ++ship) {
            units.push_back({ship % 4 == 0 ? Battleship : Frigate, team, inshore});
            inshore.lead_m += side * inshore.length_m() / inshore_ships;
        }
        for (const vec2 centre : {vec2(290, 1290), vec2(420, 1950), vec2(1150, 2200)}) {
            const Circuit flagship{centre * vec2(side, 1), {60, side * 70}, 160, -side * 7.5f, random.between(0, 1300)};
            for (int place = -3; place <= 3; ++place) {
                Circuit own = flagship;
                own.outside_m = 30 * float(place);
                own.lead_m += side * 62 * float(std::abs(place));
                units.push_back({std::abs(place) == 1 ? Battleship : Frigate, team, own});
            }
        }
    }

    /// `point` is as for the eastern army.
    void post(UnitKind kind, vec2 point, Post::State state = Post::Sound) {
        const vec2 mirrored = point * vec2(side, 1),
                   way = theatre::on_map(mirrored - vec2(side, 0)) - theatre::on_map(mirrored);
        units.push_back({kind, team, Post{mirrored, std::atan2(way.x, way.y), state}});
    }

    void add_outpost(vec2 centre) {
        post(ShieldTower, centre + vec2(-8, 0));
        post(Reactor, centre + vec2(15, -11));
        post(Silo, centre + vec2(15, 14));
        for (const float angle : {-0.9f, -0.3f, 0.3f, 0.9f}) post(GunTower, centre - 36.0f * procgen::direction(angle));
        for (const float angle : {-1.2f, -0.8f, -0.4f, 0.0f, 0.4f, 0.8f, 1.2f})
            post(Artillery, centre + 41.0f * procgen::direction(angle));
    }

    void add_base(float z_m) {
        for (const float aside_m : {-100.0f, -50.0f, 0.0f, 50.0f, 100.0f})
            post(aside_m == 0 || random.chance(0.6f) ? Factory : GunTower, {theatre::gate_m + 45, z_m + aside_m});
        for (const float aside_m : {-148.0f, 148.0f})
            for (const float x_m : {0.0f, 30.0f, 60.0f}) post(GunTower, {theatre::gate_m + x_m, z_m + aside_m});
        for (const float street_m : {-90.0f, 0.0f, 90.0f})
            for (int plots = 2 * (2 + int(random.below(4))), shielded = int(random.below(12)), plot = 0; plot < plots;
                 ++plot) {
                const int row = plot / 2;
                const UnitKind kind = plot == shielded ? ShieldTower : random.chance(0.55f) ? Reactor : Silo;
                post(kind, {theatre::gate_m + 102 + 30 * float(row), z_m + street_m + (plot % 2 == 0 ? 16.0f : -16.0f)},
                     kind != ShieldTower && random.chance(0.1f) ? Post::HalfBuilt : Post::Sound);
            }
    }

    void add_reserves(float z_m) {
        const auto rows = int(random.below(3)) + 2;
        for (int column = 0; column < 3; ++column)
            for (int row = 0; row < rows; ++row) {
                const Arm& arm = arms[random.below(arms.size())];
                const float plot_m = 310 / float(rows), skew = random.around(0, 0.04f);
                const int files = int(plot_m * random.between(0.76f, 0.92f) / 7.4f),
                          ranks = int(random.between(74, 100) / arm.rank_spacing_m);
                const vec2 corner(theatre::depot_m + 106 * float(column), z_m + plot_m * float(row) - 148);
                for (int rank = 0; rank < ranks; ++rank)
                    for (int file = 0; file < files; ++file)
                        post(arm.kind, corner + vec2(float(rank) * arm.rank_spacing_m + 7.4f * skew * float(file),
                                                     7.4f * float(file)));
            }
    }

    void add_outposts() {
        for (const vec2 centre : theatre::outposts()) add_outpost(centre);
        for (const theatre::Corridor& corridor : theatre::corridors)
            post(team == 0 ? Reactor : Factory, corridor.point(random.between(60, 130), -corridor.width_m() / 2 - 16),
                 Post::Wrecked);
    }

    void add_bases() {
        for (const theatre::Corridor& corridor : theatre::corridors) {
            add_base(corridor.point(theatre::gate_m, 0).y);
            add_reserves(corridor.point(theatre::gate_m, 0).y);
        }
    }
};

} // namespace

std::vector<Combatant> muster(uint32_t seed) {
    std::vector<Combatant> units;
    procgen::Random random(seed);
    for (const auto step :
         {&Muster::add_marchers, &Muster::add_squadrons, &Muster::add_fleet, &Muster::add_outposts, &Muster::add_bases})
        for (uint8_t team = 0; team < procgen::faction_count; ++team) (Muster{units, random, team}.*step)();
    return units;
}

} // namespace hg::stages::battle
