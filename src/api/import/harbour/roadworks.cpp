#include "api/import/harbour/roadworks.h"

#include "api/import/to_picture.h"

#include <algorithm>
#include <array>

namespace hg::stages::harbour {
namespace {

namespace town = procgen::town;

constexpr double piece_s = 5, pieces_at_start = 18;

/// Where each of the gang works: to the side of the paving's end, and ahead of it.
constexpr std::array<vec2, 5> places_m{{{-1.6f, 1}, {0.2f, 0.4f}, {1.7f, 1.4f}, {-2.6f, 4}, {2.4f, 5.5f}}};

} // namespace

Roadworks::Roadworks(Scene& scene, const town::Town& town, std::span<const ModelId> models) : town_(town) {
    const content::Material& setts = town::material_of(town::Stuff::Setts);
    setts_ = scene.add_decal_kind({to_picture(*setts.albedo), to_picture(*setts.normal)});
    for (uint32_t i = 0; i < places_m.size(); ++i)
        gang_.add(scene, models[town.catalogue.find(town::Kind::Idler, 6 * i + 1)], 1, 0, town::people_scale);
}

double Roadworks::progress(double time_s) const {
    return std::clamp(pieces_at_start + time_s / piece_s, 0.0, double(town_.new_road_m.size() - 1));
}

void Roadworks::advance(Scene& scene, double time_s) {
    const auto due = size_t(progress(time_s));
    if (due < pieces_.size()) {
        scene.remove_decals(std::span(pieces_).subspan(due));
        pieces_.resize(due);
    }
    while (pieces_.size() < due) {
        const vec2 from = town_.new_road_m[pieces_.size()], to = town_.new_road_m[pieces_.size() + 1];
        pieces_.push_back(
            scene.add_road({{{from.x, from.y}, {to.x, to.y}}, town::new_road_width_m, setts_, {0.46f, 0.42f, 0.33f}}));
    }
}

void Roadworks::tick(Scene& scene, double time_s) {
    const size_t piece = std::min(size_t(progress(time_s)), town_.new_road_m.size() - 2);
    const vec2 from = town_.new_road_m[piece], to = town_.new_road_m[piece + 1];
    const town::Plot end{glm::mix(from, to, float(progress(time_s) - double(piece))), {}, town::yaw_of(to - from)};
    for (size_t i = 0; i < places_m.size(); ++i) {
        const vec2 point = end.at(places_m[i] + vec2(0, town::new_road_width_m / 2));
        gang_.positions[i] = {point.x, town_.map.terrain.height_at(point), point.y};
        gang_.yaws[i] = town::yaw_of(end.centre_m - point);
    }
    gang_.submit(scene, time_s);
}

} // namespace hg::stages::harbour
