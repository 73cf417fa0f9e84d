#include "apps/cli/zoom_path.h"

#include <glm/glm.hpp>

#include <algorithm>

namespace hg::cli {
namespace {

using glm::dvec3;

constexpr double least_change = 0.02;

dvec3 vector_of(Position position) {
    return {position.x, position.y, position.z};
}

double mix_ratio(double from, double to, double share) {
    return from * std::pow(to / from, share);
}

std::optional<float> mix_ratio(std::optional<float> from, std::optional<float> to, double share) {
    if (!from || !to) return std::nullopt;
    return float(mix_ratio(double(*from), double(*to), share));
}

} // namespace

Camera zoom_path(const Camera& far, const Camera& near, int frame, int frames) {
    const dvec3 far_arm = vector_of(far.eye) - vector_of(far.target);
    const dvec3 near_arm = vector_of(near.eye) - vector_of(near.target);
    const double far_m = glm::length(far_arm), near_m = glm::length(near_arm);

    const double slowest_leg = std::abs(std::log(far_m / near_m) / std::log(1 - least_change));
    const int leg = std::max(1, std::min(frames / 2, int(slowest_leg)));
    const double share = 1 - std::abs(double(std::abs(frame) % (2 * leg)) / leg - 1);

    // The target moves in step with the distance, so that the ground slides across the picture at an even pace.
    const double distance_m = mix_ratio(far_m, near_m, share);
    const double travelled = far_m == near_m ? share : (far_m - distance_m) / (far_m - near_m);
    const dvec3 target = glm::mix(vector_of(far.target), vector_of(near.target), travelled);
    const dvec3 eye = target + distance_m * glm::normalize(glm::mix(far_arm / far_m, near_arm / near_m, share));
    return {.eye = {eye.x, eye.y, eye.z},
            .target = {target.x, target.y, target.z},
            .fov_y = glm::mix(far.fov_y, near.fov_y, float(share)),
            .near_m = mix_ratio(far.near_m, near.near_m, share),
            .shadow_distance_m = mix_ratio(far.shadow_distance_m, near.shadow_distance_m, share)};
}

} // namespace hg::cli
