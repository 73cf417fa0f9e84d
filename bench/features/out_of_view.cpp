// Pairs of cases whose frames should cost the same: a crowd behind the camera, and ten times that crowd.
#include "cases.h"

#include <highground/import.hpp>

#include <algorithm>
#include <cmath>

namespace hg::features {
namespace {

/// Rows of places on the map, well behind the camera.
std::vector<Position> places_out_of_view(const Bench& bench, size_t count) {
    constexpr double margin_m = 150;
    const Camera& camera = bench.shot.camera;
    const Bounds map = bench.scene.bounds();
    const double ahead_x = camera.target.x - camera.eye.x, ahead_z = camera.target.z - camera.eye.z;
    std::vector<Position> places;
    for (int side = int(std::sqrt(double(count))); places.size() < count; side += side / 4 + 1) {
        places.clear();
        for (int row = 0; row < side; ++row) {
            for (int column = 0; column < side && places.size() < count; ++column) {
                const MapPoint point{map.high.x * column / side, map.high.z * row / side};
                const double along = (point.x - camera.eye.x) * ahead_x + (point.z - camera.eye.z) * ahead_z;
                if (along < -margin_m * std::hypot(ahead_x, ahead_z))
                    places.push_back({point.x, bench.scene.ground_height(point), point.z});
            }
        }
    }
    return places;
}

template <typename Make> auto one_for_each(const std::vector<Position>& places, Make make) {
    std::vector<decltype(make(Position()))> things(places.size());
    std::ranges::transform(places, things.begin(), make);
    return things;
}

void units(Bench& bench, const std::vector<Position>& places) {
    const std::vector<UnitId> ids = bench.scene.add_units(bench.add_box_model(), places.size());
    bench.scene.submit_tick(0, {.count = ids.size(), .ids = ids.data(), .positions = places.data()});
}

void props(Bench& bench, const std::vector<Position>& places) {
    const ModelId model = bench.add_box_model();
    bench.scene.add_props(one_for_each(places, [&](Position at) { return PropDesc{model, at}; }));
}

void lamps(Bench& bench, const std::vector<Position>& places) {
    bench.scene.add_lamps(one_for_each(places, [](Position at) { return LampDesc{at}; }));
}

void decals(Bench& bench, const std::vector<Position>& places) {
    const DecalKindId kind = bench.scene.add_decal_kind({});
    bench.scene.add_decals(one_for_each(places, [&](Position at) { return DecalDesc{kind, {at.x, at.z}, {4, 4}}; }));
}

void effects(Bench& bench, const std::vector<Position>& places) {
    const EffectId smoke = bench.scene.add_effect(built_in_effect("chimney_smoke"));
    bench.scene.start_systems(one_for_each(places, [&](Position at) { return SystemDesc{smoke, at}; }));
}

struct Crowd {
    std::string name;
    size_t count;
    void (*add)(Bench&, const std::vector<Position>&);
};

} // namespace

std::vector<Case> out_of_view_cases() {
    const std::vector<Crowd> crowds{{"units", 10'000, units},
                                    {"props", 100'000, props},
                                    {"lamps", 5'000, lamps},
                                    {"decals", 10'000, decals},
                                    {"effects", 10'000, effects}};
    std::vector<Case> cases;
    for (const Crowd& crowd : crowds) {
        for (const size_t count : {crowd.count, 10 * crowd.count}) {
            const auto prepare = [count, add = crowd.add](Bench& bench) {
                add(bench, places_out_of_view(bench, bench.scaled(count)));
            };
            cases.push_back({"unseen_" + crowd.name + "_" + std::to_string(count), {}, {""}, prepare});
        }
    }
    return cases;
}

} // namespace hg::features
