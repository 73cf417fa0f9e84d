#include "formats/nodes/clips.h"

#include "core/error.h"
#include "core/text.h"

#include <algorithm>
#include <cmath>

namespace hg::formats {
namespace {

constexpr double frames_per_second = 30;

/// The curves of glTF 2.0, appendix C.
vec4 sample(const Channel& channel, float time_s) {
    const std::vector<float>& times = channel.times_s;
    const bool cubic = channel.curve == Channel::Curve::Cubic;
    const auto value = [&](size_t key) { return channel.values[cubic ? key * 3 + 1 : key]; };

    // A frame that falls on a step must not miss it by rounding.
    const float slack_s = channel.curve == Channel::Curve::Step ? 1e-4f : 0.0f;
    const size_t next = std::ranges::upper_bound(times, time_s + slack_s) - times.begin();
    if (next == 0) return value(0);
    const size_t key = next - 1;
    if (next == times.size() || channel.curve == Channel::Curve::Step) return value(key);

    const float span_s = times[next] - times[key];
    const float t = (time_s - times[key]) / span_s;
    if (cubic) {
        const vec4 slopes = (1 - t) * channel.values[key * 3 + 2] - t * channel.values[next * 3];
        return glm::mix(value(key), value(next), t * t * (3 - 2 * t)) + span_s * t * (1 - t) * slopes;
    }
    if (channel.target != Channel::Target::Rotation) return glm::mix(value(key), value(next), t);
    const quat turned = glm::slerp(unit_rotation(value(key)), unit_rotation(value(next)), t);
    return {turned.x, turned.y, turned.z, turned.w};
}

void write_channel(const Channel& channel, int joint, content::Clip& clip) {
    const int last = clip.poses.size.y - 1;
    for (int frame = 0; frame <= last; ++frame) {
        const vec4 value = sample(channel, clip.duration_s * (float(frame) / float(last)));
        content::Transform& pose = clip.poses.at(joint, frame);
        switch (channel.target) {
        case Channel::Target::Translation: pose.translation = value; break;
        case Channel::Target::Scale: pose.scale = value; break;
        case Channel::Target::Rotation: pose.rotation = unit_rotation(value); break;
        }
        // Neighbouring frames then blend along the shorter arc without a test.
        if (frame > 0 && glm::dot(pose.rotation, clip.poses.at(joint, frame - 1).rotation) < 0)
            pose.rotation = -pose.rotation;
    }
}

float checked_duration_s(const Animation& animation, const std::string& file) {
    float duration_s = 0;
    for (const Channel& channel : animation.channels) {
        const auto is_finite = [](float time_s) { return std::isfinite(time_s); };
        if (!std::ranges::all_of(channel.times_s, is_finite) || !std::ranges::is_sorted(channel.times_s))
            fail("{}: the key times of animation \"{}\" are not in rising order", file, animation.name);
        duration_s = std::max(duration_s, channel.times_s.back());
    }
    return duration_s;
}

bool plays_once(std::string_view name) {
    const std::string lower = lower_case(name);
    return std::ranges::any_of(std::array{"death", "dying", "open"},
                               [&](const char* word) { return lower.find(word) != std::string::npos; });
}

} // namespace

quat unit_rotation(vec4 xyzw) {
    return glm::normalize(quat(xyzw.w, xyzw.x, xyzw.y, xyzw.z));
}

std::vector<content::Clip> sample_clips(const NodeTree& tree, const std::vector<content::Joint>& joints,
                                        const std::vector<int>& joint_of_node) {
    std::vector<content::Clip> clips;
    double poses = 0;
    for (const Animation& animation : tree.animations) {
        if (animation.channels.empty()) continue;
        // A single pose lasts one frame, so that no clip has a duration of zero.
        const float duration_s = std::max(checked_duration_s(animation, tree.file), float(1 / frames_per_second));
        const double frames = std::round(duration_s * frames_per_second) + 1;
        poses += frames * double(std::max(joints.size(), animation.channels.size() / 3));
        if (poses > double(max_model_poses))
            fail("{}: its animations are too long: more than {} poses of joints", tree.file, max_model_poses);

        content::Clip& clip = clips.emplace_back(animation.name, duration_s, !plays_once(animation.name));
        clip.poses = content::Grid<content::Transform>({int(joints.size()), int(frames)});
        for (size_t i = 0; i < clip.poses.values.size(); ++i) clip.poses.values[i] = joints[i % joints.size()].rest;
        for (const Channel& channel : animation.channels) write_channel(channel, joint_of_node[channel.node], clip);
    }
    return clips;
}

} // namespace hg::formats
