#include "world/unit_motions.h"

#include "content/pose.h"
#include "core/error.h"

namespace hg::world {
namespace {

using content::Transform;

constexpr size_t records_per_block = 64;
constexpr double fixed_per_second = 1 << glsl::time_fraction_bits;
constexpr auto fixed_per_lap_rate = double(int64_t(1) << glsl::lap_rate_fraction_bits);
constexpr double most_laps_per_s = 1e6, most_repeats_per_s = 3e4, most_time_s = 1e12;
constexpr int max_clips = 0xFFFF;

std::vector<Transform> sample(const glsl::UnitMotion& motion, size_t which, const content::Model& model,
                              double time_s) {
    const uint32_t number = motion.clips[which] & 0xFFFF;
    if (number == 0) return content::rest_pose(model);
    const double age_s = time_s - double(motion.starts[which]) / fixed_per_second;
    const double laps =
        (motion.clips[which] >> 16) / 65535.0 + age_s * double(motion.lap_rates[which]) / fixed_per_lap_rate;
    return content::sample_clip(model.clips[number - 1], laps * model.clips[number - 1].duration_s);
}

} // namespace

int64_t to_fixed_time(double time_s) {
    return std::llround(std::clamp(time_s, -most_time_s, most_time_s) * fixed_per_second);
}

UnitMotions::UnitMotions(gpu::Device& device)
    : motions_replica_(device, records_per_block * sizeof(glsl::UnitMotion)),
      poses_replica_(device, records_per_block * sizeof(glsl::JointPose)) {}

const glsl::UnitMotion& UnitMotions::at(uint32_t slot) {
    if (slot >= motions_.size()) motions_.resize(slot + 1);
    return motions_[slot];
}

glsl::UnitMotion& UnitMotions::edit(uint32_t slot) {
    at(slot);
    motions_replica_.mark_stale(slot / records_per_block);
    return motions_[slot];
}

glsl::JointPose& UnitMotions::edit_pose(uint32_t index) {
    poses_replica_.mark_stale(index / records_per_block);
    return poses_[index];
}

void UnitMotions::check(const ClipPlay& play, const content::Model& model) {
    if (play.clip < -1 || play.clip >= std::min(int(model.clips.size()), max_clips))
        fail("there is no clip {}: the unit's model has {}", play.clip, model.clips.size());
    if (!std::isfinite(play.start_s + play.speed + play.offset_s + play.fade_s) || play.fade_s < 0)
        fail("a clip's start, speed, offset and fade must be finite, and its fade not negative");
}

void UnitMotions::play(uint32_t slot, const ClipPlay& play, const content::Model& model) {
    const int64_t start = to_fixed_time(play.start_s);
    int64_t lap_rate = 0;
    auto word = uint32_t(play.clip + 1);
    if (play.clip >= 0 && model.clips[size_t(play.clip)].duration_s > 0) {
        const content::Clip& clip = model.clips[size_t(play.clip)];
        const double duration_s = clip.duration_s, laps = play.offset_s / duration_s;
        lap_rate =
            std::llround(std::clamp(play.speed / duration_s, -most_laps_per_s, most_laps_per_s) * fixed_per_lap_rate);
        word |= uint32_t(std::lround(65535 * (clip.loops ? glm::fract(laps) : std::clamp(laps, 0.0, 1.0)))) << 16;
    }
    const glsl::UnitMotion& now = at(slot);
    if (now.clips[0] == word && now.starts[0] == start && now.lap_rates[0] == lap_rate) return;

    glsl::UnitMotion& motion = edit(slot);
    motion.clips[1] = std::exchange(motion.clips[0], word);
    motion.starts[1] = std::exchange(motion.starts[0], start);
    motion.lap_rates[1] = std::exchange(motion.lap_rates[0], lap_rate);
    motion.fade_s = play.fade_s;
}

void UnitMotions::set_tread_speed(uint32_t slot, float repeats_per_s, double time_s) {
    const double limited = std::min(std::max(-most_repeats_per_s, double(repeats_per_s)), most_repeats_per_s);
    const auto rate = uint32_t(int32_t(limited * 65536));
    if (at(slot).tread_rate == rate) return;
    glsl::UnitMotion& motion = edit(slot);
    motion.tread_phase += (motion.tread_rate - rate) * uint32_t(to_fixed_time(time_s));
    motion.tread_rate = rate;
}

void UnitMotions::set_pose(uint32_t slot, uint32_t joint, const std::optional<Transform>& pose) {
    uint32_t before = 0, index = at(slot).first_set_pose;
    while (index != 0 && poses_[index].joint != joint) before = std::exchange(index, poses_[index].next);
    if (index != 0) {
        (before == 0 ? edit(slot).first_set_pose : edit_pose(before).next) = poses_[index].next;
        free_poses_.push_back(index);
    }
    if (!pose) return;

    if (free_poses_.empty()) {
        free_poses_.push_back(uint32_t(poses_.size()));
        poses_.emplace_back();
    }
    index = free_poses_.back();
    free_poses_.pop_back();
    glsl::JointPose& record = edit_pose(index) = pack_pose(*pose);
    record.joint = joint;
    record.next = std::exchange(edit(slot).first_set_pose, index);
}

void UnitMotions::clear(uint32_t slot) {
    for (uint32_t index = at(slot).first_set_pose; index != 0; index = poses_[index].next) free_poses_.push_back(index);
    edit(slot) = {};
}

std::pair<uint32_t, int> UnitMotions::carrier(uint32_t slot) const {
    return {motions_[slot].carrier & 0xFFFFFF, int(motions_[slot].carrier >> 24)};
}

std::vector<Transform> UnitMotions::pose(uint32_t slot, const content::Model& model, double time_s) const {
    if (slot >= motions_.size()) return content::rest_pose(model);
    const glsl::UnitMotion& motion = motions_[slot];
    std::vector<Transform> pose = sample(motion, 0, model, time_s);
    if (const double age_s = double(to_fixed_time(time_s) - motion.starts[0]) / fixed_per_second;
        age_s < motion.fade_s) {
        const float fade = age_s > 0 ? float(age_s) / motion.fade_s : 0;
        const std::vector<Transform> previous = sample(motion, 1, model, time_s);
        for (size_t i = 0; i < pose.size(); ++i) pose[i] = content::blend(previous[i], pose[i], fade);
    }
    for (uint32_t index = motion.first_set_pose; index != 0; index = poses_[index].next) {
        const glsl::JointPose& set = poses_[index];
        pose[set.joint] = {set.translation, quat(set.rotation.w, vec3(set.rotation)), set.scale};
    }
    return pose;
}

void UnitMotions::stage() {
    if (motions_.empty()) return;
    motions_replica_.stage(gpu::bytes_of(motions_));
    poses_replica_.stage(gpu::bytes_of(poses_));
}

void UnitMotions::upload(glsl::Tables& tables) {
    tables.unit_motions = motions_replica_.send();
    tables.set_poses = poses_replica_.send();
}

} // namespace hg::world
