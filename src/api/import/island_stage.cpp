// A generated island, with an army that marches in rings around each of its two starts.
#include "api/import/marching.h"
#include "api/import/stages.h"
#include "procgen/landscapes.h"
#include "procgen/survey.h"

#include <array>

namespace hg::stages {
namespace {

using procgen::UnitKind;

constexpr uint32_t island_seed = 1;
constexpr std::array<uint32_t, 2> team_colors = {0x2f6fe0, 0xd8322a};

/// A block of one kind of unit, so many ranks deep.
struct Company {
    UnitKind kind;
    int ranks;
    float rank_spacing_m;
};

constexpr std::array companies = {
    Company{UnitKind::Tank, 8, 9.5f},       Company{UnitKind::Walker, 6, 8},        Company{UnitKind::Tank, 6, 9.5f},
    Company{UnitKind::HeavyTank, 4, 13.5f}, Company{UnitKind::Artillery, 4, 11.0f},
};
constexpr int files = 4;
constexpr float file_spacing_m = 7, ring_spacing_m = 33, inner_ring_m = 24, company_gap_m = 9;

constexpr int wings = 5, wing_size = 7;
constexpr float wing_spacing_m = 14, flying_speed_mps = 45, flying_height_m = 70;

/// One unit's way around a start.
struct Circuit {
    dvec2 centre_m;
    float radius_m;
    float phase;
    float rate;                      ///< Radians a second, anticlockwise on the map.
    std::optional<float> altitude_m; ///< Absent on the ground.
};

struct Squad {
    UnitKind kind;
    uint8_t team;
    std::vector<Circuit> circuits;
};

/// Fills one ring with companies, evenly spaced, starting from the `first` of their list.
void add_ring(std::vector<Squad>& squads, dvec2 centre_m, uint8_t team, float inner_m, size_t first) {
    const auto company = [&](size_t place) { return companies[(first + place) % companies.size()]; };
    const auto length_m = [&](size_t place) {
        return float(company(place).ranks) * company(place).rank_spacing_m + company_gap_m;
    };
    size_t count = 0;
    float used_m = 0;
    while (used_m + length_m(count) <= 2 * pi * inner_m) used_m += length_m(count++);

    const float rate = procgen::walker_speed_mps / (inner_m + file_spacing_m * (files - 1) / 2);
    float along_m = 0;
    for (size_t place = 0; place < count; along_m += length_m(place++)) {
        Squad& squad = squads.emplace_back(Squad{company(place).kind, team});
        for (int rank = 0; rank < company(place).ranks; ++rank) {
            const float phase =
                float(first) + 2 * pi * (along_m + float(rank) * company(place).rank_spacing_m) / used_m;
            for (int file = 0; file < files; ++file)
                squad.circuits.push_back({centre_m, inner_m + float(file) * file_spacing_m, phase, rate});
        }
    }
}

float highest_ground_m(const Map& map, dvec2 centre_m, float radius_m) {
    constexpr int steps = 180;
    float highest_m = map.water_level_m().value_or(0);
    for (int step = 0; step < steps; ++step) {
        const double angle = 2.0 * pi * step / steps;
        const dvec2 point = centre_m + double(radius_m) * dvec2(std::cos(angle), std::sin(angle));
        highest_m = std::max(highest_m, map.ground_height({point.x, point.y}));
    }
    return highest_m;
}

/// Aircraft in a V.
Squad make_wing(const Map& map, dvec2 centre_m, uint8_t team, int wing) {
    const float radius_m = 130 + 25 * float(wing);
    const float altitude_m = highest_ground_m(map, centre_m, radius_m) + flying_height_m + 8 * float(wing);
    Squad squad{UnitKind::Aircraft, team};
    for (int place = -wing_size / 2; place <= wing_size / 2; ++place) {
        const float aside_m = float(place) * wing_spacing_m;
        const float phase = 2 * pi * float(wing) / wings - std::abs(aside_m) / radius_m;
        squad.circuits.push_back({centre_m, radius_m + aside_m, phase, flying_speed_mps / radius_m, altitude_m});
    }
    return squad;
}

class IslandStage : public Stage {
public:
    IslandStage() : Stage(Map(std::make_shared<const content::Map>(procgen::make_island(island_seed)))) {
        const std::vector<Marker> starts = map.markers();
        for (size_t team = 0; team < team_colors.size(); ++team)
            add_army({starts.at(team).point.x, starts.at(team).point.z}, uint8_t(team));
    }

    void advance(Scene& scene, double time_s) override {
        size_t unit = 0;
        for (const Squad& squad : squads_) {
            for (const Circuit& circuit : squad.circuits) {
                const auto yaw = float(std::remainder(circuit.phase + circuit.rate * time_s, 2.0 * pi));
                const dvec2 at = circuit.centre_m + dvec2(circuit.radius_m * vec2(-std::cos(yaw), std::sin(yaw)));
                const float height_m = circuit.altitude_m ? *circuit.altitude_m : scene.ground_height({at.x, at.y});
                troops_.positions[unit] = {float(at.x), height_m, float(at.y)};
                troops_.aims[unit] = scanning_aim(unit, time_s);
                troops_.yaws[unit++] = yaw;
            }
        }
        troops_.submit(scene, time_s);
    }

private:
    void add_army(dvec2 centre_m, uint8_t team) {
        constexpr auto rings = size_t((procgen::start_clearing_m - inner_ring_m + file_spacing_m * 2) / ring_spacing_m);
        for (size_t ring = 0; ring < rings; ++ring)
            add_ring(squads_, centre_m, team, inner_ring_m + float(ring) * ring_spacing_m, 2 * ring + team);
        for (int wing = 0; wing < wings; ++wing) squads_.push_back(make_wing(map, centre_m, team, wing));
    }

    void populate(Scene& scene) override {
        for (size_t team = 0; team < team_colors.size(); ++team)
            scene.set_team_color(int(team), Color::from_hex(team_colors[team]));
        std::array<ModelId, procgen::basic_unit_kind_count> models;
        for (size_t kind = 0; kind < models.size(); ++kind) models[kind] = add_unit_model(scene, UnitKind(kind));

        troops_ = {};
        for (const Squad& squad : squads_) {
            troops_.add(scene, models[size_t(squad.kind)], squad.circuits.size(), squad.team);
            for (const Circuit& circuit : squad.circuits)
                add_gait(troops_, squad.kind, circuit.rate * circuit.radius_m);
        }
        troops_.aims.resize(troops_.yaws.size());
    }

    std::vector<Squad> squads_;
    Troops troops_;
};

} // namespace

std::unique_ptr<Stage> make_island() {
    return std::make_unique<IslandStage>();
}

} // namespace hg::stages
