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
            const vec2 radii_m{random.between(380, 800), random.between(170, 330)};
            const vec2 centre{side * (radii_m.x - random.between(150, 420)), random.between(-950, 620)};
            const float speed_mps = (random.chance(0.5f) ? 1.0f : -1.0f) * (bombs ? 42.0f : 60.0f);
            const float mean_radius_m = (radii_m.x + radii_m.y) / 2, spacing_m = bombs ? 26 : 15,
                        phase = random.angle();
            const int wing = bombs ? 1 : 2;
            for (int place = -wing; place <= wing; ++place) {
                const float lag = std::copysign(float(place) * spacing_m / mean_radius_m, speed_mps);
                units.push_back({bombs ? Bomber : Aircraft, team,
                                 Circuit{centre, radii_m + float(place) * spacing_m, phase - lag,
                                         speed_mps / mean_radius_m, 88 + 2.2f * float(squadron) + float(team)}});
            }
        }
    }

    void add_fleet() {
        struct Line {
            vec2 centre, radii_m;
            int ships;
        };
        constexpr std::array<Line, 4> lines{{{{170, 868}, {140, 95}, 7},
                                             {{400, 1240}, {320, 170}, 12},
                                             {{380, 1720}, {300, 190}, 10},
                                             {{380, 1720}, {230, 120}, 7}}};
        for (const Line& line : lines)
            for (int ship = 0; ship < line.ships; ++ship) {
                const float rate = -side * 7.5f / ((line.radii_m.x + line.radii_m.y) / 2);
                const float phase = -pi / 2 - side * 0.05f + 2 * pi * float(ship) / float(line.ships);
                units.push_back({ship % 4 == 0 ? Battleship : Frigate, team,
                                 Circuit{line.centre * vec2(side, 1), line.radii_m, phase, rate}});
            }
    }

    /// `point` is as for the eastern army.
    void post(UnitKind kind, vec2 point, bool is_building_site = false) {
        const vec2 mirrored = point * vec2(side, 1),
                   way = theatre::on_map(mirrored - vec2(side, 0)) - theatre::on_map(mirrored);
        units.push_back({kind, team, Post{mirrored, std::atan2(way.x, way.y), is_building_site}});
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
                     kind != ShieldTower && random.chance(0.1f));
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
