#include "world/falling_props.h"

namespace hg::world {
namespace {

constexpr double fall_s = 1.6;
constexpr float fallen_angle = 1.48f; // A crown keeps the trunk off the ground.

} // namespace

void FallingProps::add(std::span<const PropId> props, dvec2 away_from_m, double start_s) {
    std::vector<Fall> falls;
    for (const PropId prop : props) {
        const dvec3 foot = props_.position(prop);
        const auto heading = float(std::atan2(foot.x - away_from_m.x, foot.z - away_from_m.y));
        falls.push_back({prop, yaw_rotation(heading) * vec3(1, 0, 0), start_s});
    }
    for (const Fall& fall : falls) {
        if (std::exchange(toppled_[fall.prop.index], fall.prop) != fall.prop) falls_.push_back(fall);
    }
}

void FallingProps::advance(double time_s) {
    std::erase_if(falls_, [&](const Fall& fall) {
        if (!props_.exists(fall.prop)) return true;
        const auto progress = float(std::min((time_s - fall.start_s) / fall_s, 1.0));
        if (progress > 0) props_.tilt(fall.prop, glm::angleAxis(fallen_angle * progress * progress, fall.axis));
        return progress == 1;
    });
}

} // namespace hg::world
