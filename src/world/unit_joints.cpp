// The part of Units that deals with single joints: setting them, reading them, and riding on them.
#include "content/pose.h"
#include "world/fixed_point.h"
#include "world/units.h"

namespace hg::world {
namespace {

quat aimed(quat rotation, vec3 axis, uint32_t turn) {
    return axis == vec3(0) ? rotation : rotation * glm::angleAxis(float(int16_t(turn)) * (pi / 32768), axis);
}

quat to_quaternion(vec4 q) {
    return glm::normalize(quat(q.w, vec3(q)));
}

} // namespace

uint32_t Units::slot_with(UnitId unit, std::optional<int> joint) const {
    const uint32_t slot = slots_.index(unit);
    const size_t count = kind_of(slot).joints.size();
    if (joint && (*joint < 0 || size_t(*joint) >= count))
        fail("there is no joint {}: the unit's model has {}", *joint, count);
    return slot;
}

uint32_t Units::slot(UnitId unit, std::optional<int> joint) const {
    const std::lock_guard lock(mutex_);
    return slot_with(unit, joint);
}

void Units::set_joints(std::span<const JointSetting> settings) {
    const std::lock_guard lock(mutex_);
    for (const JointSetting& setting : settings) slot_with(setting.unit, setting.joint);
    for (const auto& [unit, joint, pose] : settings) {
        motions_.set_pose(unit.index, uint32_t(joint), pose);
        mark(unit.index, glsl::unit_has_motion);
    }
    stage_edits();
}

/// As `joint_place` in render/common/units.glsl.
Units::Place Units::joint_place(uint32_t slot, int joint) const {
    const glsl::Unit& unit = latest_[slot];
    Place place{from_fixed(unit.position),
                to_quaternion({glm::unpackSnorm2x16(unit.rotation.x), glm::unpackSnorm2x16(unit.rotation.y)})};
    if (unit.state & glsl::unit_rides) {
        const auto [carrier, seat] = motions_.carrier(slot);
        place = joint_place(carrier, seat);
    }
    if (joint < 0) return place;

    const Kind& kind = kind_of(slot);
    const std::vector<content::Transform> pose = motions_.pose(slot, *kind.model, later_.time_s);
    vec3 origin(0);
    quat turn = glm::conjugate(to_quaternion(kind.joints[size_t(joint)].rest_rotation));
    for (; joint >= 0; joint = kind.joints[size_t(joint)].parent) {
        const glsl::Joint& link = kind.joints[size_t(joint)];
        const content::Transform& local = pose[size_t(joint)];
        const quat rotation = aimed(aimed(local.rotation, link.yaw_axis, unit.aim), link.pitch_axis, unit.aim >> 16);
        origin = local.translation + rotation * (local.scale * origin);
        turn = rotation * turn;
    }
    const float scale = glm::unpackHalf2x16(models_and_scales_[slot]).y;
    return {place.position + dvec3(place.rotation * origin * scale), place.rotation * turn};
}

dvec3 Units::joint_position(UnitId unit, int joint) const {
    const std::lock_guard lock(mutex_);
    return joint_place(slot_with(unit, joint), joint).position;
}

std::vector<uint32_t> Units::riders_of(uint32_t carrier) const {
    std::vector<uint32_t> riders;
    for (auto ride = rides_.lower_bound({carrier, 0}); ride != rides_.end() && ride->first == carrier; ++ride)
        riders.push_back(ride->second);
    return riders;
}

void Units::set_down(uint32_t rider) {
    if ((latest_[rider].state & glsl::unit_rides) == 0) return;
    const auto [position, q] = joint_place(rider, -1);
    rides_.erase({motions_.carrier(rider).first, rider});
    glsl::Unit& unit = edit(rider);
    unit.position = to_fixed(position);
    unit.rotation = pack_rotation({q.x, q.y, q.z, q.w});
    unit.state &= ~glsl::unit_rides;
    begin_epoch(unit);
}

/// Tries the attachments in order, so that no step of carrying them out meets a circle.
void Units::check_chains(std::span<const Attachment> attachments) const {
    std::map<uint32_t, std::optional<uint32_t>> changed;
    const auto carrier_of = [&](uint32_t slot) -> std::optional<uint32_t> {
        if (const auto found = changed.find(slot); found != changed.end()) return found->second;
        if ((latest_[slot].state & glsl::unit_rides) == 0) return {};
        return motions_.carrier(slot).first;
    };
    const auto check_depth = [&](uint32_t slot) {
        uint32_t depth = 0;
        for (auto carrier = carrier_of(slot); carrier; carrier = carrier_of(*carrier)) {
            if (++depth > glsl::max_rider_depth)
                fail("riders may not form a circle, or a chain of more than {}", glsl::max_rider_depth);
        }
    };
    std::vector<uint32_t> moved;
    for (const auto& [rider, carrier, joint] : attachments) {
        moved.push_back(slots_.index(rider));
        changed[rider.index] = carrier ? std::optional(slot_with(carrier, joint)) : std::nullopt;
        check_depth(rider.index);
    }
    for (size_t i = 0; i < moved.size(); ++i) {
        check_depth(moved[i]);
        for (const uint32_t rider : riders_of(moved[i])) moved.push_back(rider);
    }
}

void Units::attach(std::span<const Attachment> attachments) {
    const std::lock_guard lock(mutex_);
    check_chains(attachments);
    for (const auto& [rider, carrier, joint] : attachments) {
        set_down(rider.index);
        if (!carrier) continue;
        motions_.set_carrier(rider.index, carrier.index, uint32_t(joint));
        rides_.emplace(carrier.index, rider.index);
        mark(rider.index, glsl::unit_has_motion | glsl::unit_rides);
        glsl::Unit& unit = edit(rider.index);
        if (std::exchange(unit.model_and_scale, models_and_scales_[rider.index]) == 0) begin_epoch(unit);
    }
    stage_edits();
}

} // namespace hg::world
