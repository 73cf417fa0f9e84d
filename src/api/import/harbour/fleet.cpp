#include "api/import/harbour/fleet.h"

#include <array>

namespace hg::stages::harbour {
namespace {

namespace town = procgen::town;
using enum town::Kind;

/// An ellipse. The ships on one keep their distance, and no two cross.
struct Course {
    dvec2 centre_m, radii_m;
    double speed_mps; ///< Positive is clockwise on the map.
};

constexpr Course roads{{1258, 1768}, {140, 138}, 4.6}, inner{{1258, 1768}, {100, 98}, -2.2},
    cove{{1040, 1850}, {40, 70}, 1.6}, offing{{1260, 2190}, {230, 190}, 6}, coast{{1280, 1290}, {1260, 1220}, -7};

struct Voyage {
    town::Kind kind;
    town::Variant variant;
    Course course;
    double start; ///< In turns, clockwise from the north.
};

constexpr std::array<Voyage, 20> voyages{{
    {Clipper, 0, roads, 0.025}, {Steamer, 0, roads, 0.125}, {Schooner, 0, roads, 0.3},  {Steamer, 1, roads, 0.5},
    {Schooner, 0, roads, 0.76}, {Smack, 0, inner, 0.8},     {Smack, 1, inner, 0.15},    {Schooner, 0, inner, 0.4},
    {Smack, 0, inner, 0.62},    {Smack, 1, cove, 0.1},      {Smack, 0, cove, 0.55},     {Clipper, 0, offing, 0.98},
    {Steamer, 0, offing, 0.2},  {Clipper, 0, offing, 0.35}, {Schooner, 0, offing, 0.7}, {Clipper, 0, coast, 0.4},
    {Steamer, 1, coast, 0.62},  {Clipper, 0, coast, 0.72},  {Schooner, 0, coast, 0.27}, {Clipper, 0, coast, 0.15},
}};

constexpr int wake_s = 24;

void steer(Ship& ship, const Voyage& voyage, double time_s) {
    const Course& course = voyage.course;
    const double angle = 2 * pi * voyage.start + 2 * course.speed_mps * time_s / (course.radii_m.x + course.radii_m.y);
    const dvec2 point = course.centre_m + course.radii_m * dvec2(std::sin(angle), -std::cos(angle));
    const dvec2 ahead = course.speed_mps * course.radii_m * dvec2(std::cos(angle), std::sin(angle));
    ship.point = {point.x, point.y};
    ship.yaw = float(std::atan2(ahead.x, ahead.y));
}

} // namespace

Fleet::Fleet(Scene& scene, const town::Town& town, std::span<const ModelId> models, Fittings& fittings) {
    const auto launch = [&](uint32_t design) {
        const UnitId unit = scene.add_units(models[design], 1).front();
        fittings.add(town.catalogue, {design}, unit);
        return unit;
    };
    for (const Voyage& voyage : voyages) {
        const uint32_t design = town.catalogue.find(voyage.kind, voyage.variant);
        ships_.push_back({.unit = launch(design),
                          .length_m = town.catalogue[design].size_m.y,
                          .beam_m = town.catalogue[design].size_m.x});
    }
    for (const town::Placement& placement : town.placements) {
        if (!is_vessel(town.catalogue.kind_of(placement.design))) continue;
        moorings_.push_back(placement);
        moored_.push_back(launch(placement.design));
    }
}

void Fleet::tick(Scene& scene, double time_s) {
    sail(scene, time_s);
    rock(scene, time_s);
}

void Fleet::lay_wakes(Scene& scene, double time_s) {
    for (int before_s = wake_s; before_s > 0; before_s -= 2) tick(scene, time_s - before_s);
}

Position Fleet::flagship(double time_s) {
    Ship ship;
    steer(ship, voyages.front(), time_s);
    return {ship.point.x, 0, ship.point.z};
}

void Fleet::sail(Scene& scene, double time_s) {
    for (size_t i = 0; i < ships_.size(); ++i) steer(ships_[i], voyages[i], time_s);
    scene.sail(time_s, ships_);
}

void Fleet::rock(Scene& scene, double time_s) {
    std::vector<Vec3> positions;
    std::vector<Rotation> rotations;
    for (const town::Placement& mooring : moorings_) {
        const double phase = 0.8 * time_s + mooring.position_m.x;
        const quat turn = yaw_rotation(mooring.yaw) * glm::angleAxis(0.015f * float(std::sin(phase)), procgen::z_axis);
        positions.push_back({mooring.position_m.x, 0.08f * float(std::sin(1.3 * phase)), mooring.position_m.z});
        rotations.push_back({turn.x, turn.y, turn.z, turn.w});
    }
    scene.submit_tick(time_s, {.count = moored_.size(),
                               .ids = moored_.data(),
                               .float_positions = positions.data(),
                               .rotations = rotations.data()});
}

} // namespace hg::stages::harbour
