// The order of battle.
#include "api/import/battle/forces.h"
#include "procgen/random.h"

namespace hg::stages::battle {
namespace {

namespace theatre = procgen::theatre;
using enum UnitKind;

/// A block of one kind of unit.
struct Company {
    UnitKind kind;
    int ranks;
    float rank_spacing_m;
};

constexpr std::array<Company, 7> companies{{{Tank, 8, 11.5f},
                                            {Walker, 7, 10},
                                            {HeavyTank, 5, 16},
                                            {Tank, 7, 11.5f},
                                            {Artillery, 4, 13},
                                            {Walker, 8, 10},
                                            {Tank, 6, 11.5f}}};

/// Raises one team's forces.
struct Muster {
    std::vector<Combatant>& units;
    procgen::Random& random;
    uint8_t team;
    float side = home_side(team);

    /// Companies advance as shallow wedges, and some have a shield in their midst.
    void fill_lane(const theatre::Lane& lane, size_t first_company) {
        constexpr int middle = theatre::files_in_lane / 2;
        const float head_m = theatre::gate_m - random.between(0, 25);
        for (float used_m = 0; true; ++first_company) {
            const Company& company = companies[first_company % companies.size()];
            const float length_m = float(company.ranks) * company.rank_spacing_m, wedge_m = random.between(0, 4.5f);
            if (used_m + length_m + 15 > march_length_m) return;
            const bool has_shield = random.chance(0.16f);
            for (int rank = 0; rank < company.ranks; ++rank)
                for (int file = -middle; file <= middle; ++file) {
                    const float back_m =
                        used_m + float(rank) * company.rank_spacing_m + wedge_m * float(std::abs(file));
                    const bool is_shield = has_shield && file == 0 && rank == company.ranks / 2;
                    units.push_back(
                        {is_shield ? ShieldCarrier : company.kind, team,
                         March{lane.corridor, lane.aside_m + theatre::file_spacing_m * float(file), head_m - back_m}});
                }
            used_m += length_m + random.between(22, 48);
        }
    }

    void add_marchers() {
        size_t number = 0;
        for (const theatre::Lane& lane : theatre::lanes()) {
            if (!lane.is_avenue) fill_lane(lane, 2 * number++ + team);
            for (int giant = 0; lane.is_avenue && giant < 3; ++giant) {
                const float lead_m = theatre::gate_m - 100 - 17 * float(number - 1) - float(giant) * march_length_m / 3;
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
                                 84 + 2 * float(squadron) + float(team)};
            for (int wing = bombs ? 1 : 2, place = -wing; place <= wing; ++place) {
                Circuit own = leader;
                own.outside_m = float(place) * (bombs ? 26.0f : 15.0f);
                own.lead_m -= std::copysign(own.outside_m, speed_mps);
                units.push_back({bombs ? Bomber : Aircraft, team, own});
            }
        }
    }

    /// One flotilla keeps close inshore, and the rest sail in line of battle.
    void add_fleet() {
        const auto add_line = [&](vec2 centre, vec2 half_m, float radius_m, int ships, float lead_m) {
            Circuit circuit{centre * vec2(side, 1), half_m * vec2(side, 1), radius_m, -side * 7.5f, lead_m};
            for (int ship = 0; ship < ships; ++ship) {
                units.push_back({ship % 4 == 0 ? Battleship : Frigate, team, circuit});
                circuit.lead_m += side * circuit.length_m() / float(ships);
            }
        };
        add_line({185, 880}, {70, 18}, 88, 7, team == 0 ? 70 : -290);
        add_line({230, 1560}, {40, 380}, 95, 13, 0);
        add_line({600, 1750}, {110, 300}, 90, 8, 0);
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
            post(Factory, {theatre::gate_m + 45, z_m + aside_m});
        for (const float aside_m : {-148.0f, 148.0f})
            for (const float x_m : {0.0f, 30.0f, 60.0f}) post(GunTower, {theatre::gate_m + x_m, z_m + aside_m});
        for (const float street_m : {-90.0f, 0.0f, 90.0f})
            for (int plot = 0; plot < 10; ++plot) {
                const int row = plot / 2;
                const UnitKind kind = plot == 2 + int(street_m == 0) * 5 ? ShieldTower
                                      : random.chance(0.55f)             ? Reactor
                                                                         : Silo;
                post(kind, {theatre::gate_m + 102 + 30 * float(row), z_m + street_m + (plot % 2 == 0 ? 16.0f : -16.0f)},
                     kind != ShieldTower && random.chance(0.1f) ? Post::HalfBuilt : Post::Sound);
            }
    }

    void add_reserves(float z_m) {
        constexpr int files = theatre::files_in_lane;
        for (int column = 0; column < 3; ++column)
            for (int row = 0; row < 4; ++row) {
                const Company& company = companies[random.below(companies.size())];
                const vec2 corner(theatre::depot_m + 104 * float(column), z_m + 80 * float(row) - 146);
                for (int rank = 0; rank < company.ranks; ++rank)
                    for (int file = 0; file < files; ++file)
                        post(company.kind, corner + vec2(float(rank) * company.rank_spacing_m, float(file) * 9));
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
