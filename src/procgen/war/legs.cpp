#include "procgen/war/legs.h"

#include "procgen/field.h"

namespace hg::procgen {
namespace {

using content::Transform;

constexpr float stance_share = 0.55f;

quat frame_of(vec3 bone, vec3 hinge) {
    const vec3 along = glm::normalize(bone);
    return glm::quat_cast(mat3(along, hinge, glm::cross(along, hinge)));
}

/// Bends the leg so that its ankle is that far from its rest, as seen from the body, and keeps the foot level.
void reach_with(const Leg& leg, vec3 offset, Transform* joints) {
    const vec3 thigh = leg.shape.knee - leg.shape.hip, shin = leg.shape.ankle - leg.shape.knee;
    const vec3 span = thigh + shin + offset, way = glm::normalize(span);
    const vec3 rest_hinge = glm::normalize(glm::cross(shin, thigh));
    const vec3 hinge = glm::normalize(rest_hinge - way * glm::dot(rest_hinge, way));

    const float distance = glm::length(span);
    const float along = (glm::dot(thigh, thigh) - glm::dot(shin, shin) + distance * distance) / (2 * distance);
    const vec3 knee =
        way * along + glm::cross(hinge, way) * std::sqrt(std::max(glm::dot(thigh, thigh) - along * along, 0.0f));
    const quat thigh_turn = frame_of(knee, hinge) * glm::inverse(frame_of(thigh, rest_hinge));
    const quat shin_turn = frame_of(span - knee, hinge) * glm::inverse(frame_of(shin, rest_hinge));
    joints[leg.thigh].rotation = thigh_turn;
    joints[leg.shin].rotation = glm::inverse(thigh_turn) * shin_turn;
    joints[leg.foot].rotation = glm::inverse(shin_turn);
}

/// The ankle slides back at the walker's speed while it bears weight, then swings forward through the air.
vec3 ankle_in_stride(float phase, const Stride& stride) {
    const float length = walker_speed_mps * stride.period_s * stance_share / stride.scale;
    if (phase < stance_share) return {0, 0, length * (0.5f - phase / stance_share)};
    const float swing = (phase - stance_share) / (1 - stance_share);
    return {0, stride.lift_m * std::sin(pi * swing), length * (ramp(0, 1, swing) - 0.5f)};
}

} // namespace

Leg add_leg(Machine& machine, const LegShape& shape, float side_sign, float phase) {
    const std::string side = side_sign > 0 ? "left " : "right ";
    const vec3 mirror(side_sign, 1, 1);
    Leg leg{{shape.hip * mirror, shape.knee * mirror, shape.ankle * mirror}, phase};
    leg.thigh = machine.add_joint(side + "thigh", 0, leg.shape.hip);
    leg.shin = machine.add_joint(side + "shin", leg.thigh, leg.shape.knee);
    leg.foot = machine.add_joint(side + "foot", leg.shin, leg.shape.ankle);
    return leg;
}

Bones bones_of(Machine& machine, const Leg& leg) {
    const float sign = glm::sign(leg.shape.hip.x);
    const auto along = [&](int joint, vec3 reach) {
        const Workshop shop = machine.on(joint).side(sign);
        return reach.x == 0 ? shop.turned(std::atan2(-reach.y, reach.z), x_axis)
                            : shop.towards(reach * vec3(sign, 1, 1));
    };
    return {along(leg.thigh, leg.shape.knee - leg.shape.hip), along(leg.shin, leg.shape.ankle - leg.shape.knee),
            machine.on(leg.foot).side(sign).at({0, -leg.shape.ankle.y, 0})};
}

void add_gaits(Machine& machine, const std::vector<Leg>& legs, const Stride& stride) {
    const auto stand = [&](float rise_m, Transform* joints, const auto& step) {
        joints[0].translation.y = rise_m;
        for (const Leg& leg : legs) reach_with(leg, step(leg) - vec3(0, rise_m, 0), joints);
    };
    const auto planted = [](const Leg&) { return vec3(0); };
    machine.add_clip("walk", stride.period_s, [&](float phase, Transform* joints) {
        stand(-0.13f * stride.lift_m * std::cos(4 * pi * phase), joints,
              [&](const Leg& leg) { return ankle_in_stride(glm::fract(phase + leg.phase), stride); });
    });
    machine.add_clip("idle", 3,
                     [&](float phase, Transform* joints) { stand(0.06f * std::sin(2 * pi * phase), joints, planted); });
    machine.add_clip("fallen", 0.03f, [&](float, Transform* joints) {
        stand(-0.62f * legs[0].shape.hip.y, joints, [&](const Leg& leg) { return ankle_in_stride(leg.phase, stride); });
    });
}

} // namespace hg::procgen
