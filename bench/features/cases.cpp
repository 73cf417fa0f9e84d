#include "cases.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace hg::features {

/// Roberts's sequence, by the plastic number.
Vec2 spread_in_square(size_t index) {
    return {float(std::fmod(double(index) * 0.7548776662466927, 1)),
            float(std::fmod(double(index) * 0.5698402909980532, 1))};
}

const FrameStats& Bench::draw() {
    view.render(scene, shot);
    view.wait();
    return view.stats();
}

void Bench::zoom_out() {
    shot.camera = Camera::overview(scene.bounds(), shot.size);
}

std::vector<Position> Bench::scatter(size_t count) {
    const double sea_m = scene.map().water_level_m().value_or(scene.bounds().low.y);
    std::vector<Position> places;
    while (places.size() < count) {
        std::vector<std::optional<Position>> hits(count - places.size());
        tbb::parallel_for(size_t(0), hits.size(), [&](size_t i) {
            const Vec2 share = spread_in_square(scattered + i);
            const Vec2 pixel{share.x * float(shot.size.width), share.y * float(shot.size.height)};
            hits[i] = scene.cast_ray(shot.camera.ray(pixel, shot.size));
        });
        scattered += hits.size();
        for (const std::optional<Position>& hit : hits) {
            if (hit) places.push_back({hit->x, std::max(hit->y, sea_m), hit->z});
        }
    }
    return places;
}

ModelId Bench::add_box_model() {
    std::array<Vec3, 8> corners;
    for (size_t i = 0; i < corners.size(); ++i)
        corners[i] = {i & 1 ? 2.0f : -2.0f, i & 2 ? 2.5f : 0, i & 4 ? 3.0f : -3.0f};
    constexpr std::array<uint32_t, 30> indices{2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7,
                                               1, 7, 5, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    return scene.add_model(
        Model({.meshes = {{.vertex_count = corners.size(), .positions = corners.data(), .indices = indices}},
               .materials = {{.team = 1}}}));
}

std::vector<UnitId> Bench::add_units(ModelId model, size_t count) {
    std::vector<UnitId> ids = scene.add_units(model, count);
    const std::vector<Position> positions = scatter(count);
    std::vector<uint8_t> teams(count);
    for (size_t i = 0; i < count; ++i) teams[i] = uint8_t(i % 8);
    scene.submit_tick(0, {.count = count, .ids = ids.data(), .positions = positions.data(), .teams = teams.data()});
    return ids;
}

} // namespace hg::features
