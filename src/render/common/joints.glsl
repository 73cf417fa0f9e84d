// Plays clips and poses joints; world/unit_motions.cpp does the same on the CPU. Needs `params.tables`.
#ifndef HG_RENDER_COMMON_JOINTS_GLSL
#define HG_RENDER_COMMON_JOINTS_GLSL

#include "render/common/math.glsl"
#include "world/tables.layout.h"

/// A moment of a clip.
struct ClipPoint {
    uint first;  ///< The first skin matrix of the frame before it.
    float blend; ///< Toward the next frame.
};

/// All that decides a unit's joints.
struct UnitPose {
    ClipPoint clip;
    ClipPoint previous;
    float fade; ///< From the previous clip.
    vec2 aim;
    uint first_set_pose;
    uint first_joint;
    uint joint_count;
};

struct PosedJoint {
    mat4x3 model_from_joint;
    vec4 rotation;
};

/// `b`, then `a`.
vec4 compose_turns(vec4 a, vec4 b) {
    return vec4(a.w * b.xyz + b.w * a.xyz + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz));
}

/// Along the shorter arc, and not normalised. A cubic evens out the pace (Kapoulkine, "Approximating slerp").
vec4 turn_toward(vec4 from, vec4 to, float share) {
    const float cosine = dot(from, to), d = abs(cosine);
    const float lag = (0.931872 + d * (0.331442 * d - 1.25654)) * (share - 0.5) * (share - 1.0);
    return mix(from, cosine < 0.0 ? -to : to, share + share * lag);
}

float seconds_since(int64_t start) {
    return float(params.tables.time - start) / float(1 << time_fraction_bits);
}

ClipPoint play_clip(Model model, uint clip_and_offset, int64_t start, int64_t lap_rate) {
    if ((clip_and_offset & 0xFFFFu) == 0) return ClipPoint(model.rest_pose, 0.0);
    const Clip clip = params.tables.clips.at[model.first_clip + (clip_and_offset & 0xFFFFu) - 1];
    float laps = float(clip_and_offset >> 16) / 65535.0;
    if (clip.loops != 0) {
        const uint64_t exact = uint64_t(params.tables.time - start) * uint64_t(lap_rate);
        laps = fract(laps + float(uint(exact >> (time_fraction_bits + lap_rate_fraction_bits - 32))) * exp2(-32.0));
    } else {
        laps = saturate(laps + seconds_since(start) * float(lap_rate) * exp2(-float(lap_rate_fraction_bits)));
    }
    const float frame = laps * float(clip.last_frame);
    return ClipPoint(model.rest_pose + (clip.first_row + uint(frame)) * model.joint_count, fract(frame));
}

UnitPose pose_of(uint slot, uint model_index, bool has_motion, vec2 aim) {
    const Model model = params.tables.models.at[model_index];
    const ClipPoint rest = ClipPoint(model.rest_pose, 0.0);
    UnitPose pose = UnitPose(rest, rest, 1.0, aim, 0, model.first_joint, model.joint_count);
    if (!has_motion) return pose;

    const UnitMotion motion = params.tables.unit_motions.at[slot];
    const float age_s = seconds_since(motion.starts[0]);
    pose.fade = age_s >= motion.fade_s ? 1.0 : saturate(age_s / max(motion.fade_s, 1e-9));
    pose.clip = play_clip(model, motion.clips[0], motion.starts[0], motion.lap_rates[0]);
    if (pose.fade < 1.0) pose.previous = play_clip(model, motion.clips[1], motion.starts[1], motion.lap_rates[1]);
    pose.first_set_pose = motion.first_set_pose;
    return pose;
}

/// The first skin matrix of the frame that is most like the pose.
uint nearest_baked_pose(UnitPose pose) {
    const ClipPoint point = pose.fade < 0.5 ? pose.previous : pose.clip;
    return point.first + (point.blend < 0.5 ? 0 : pose.joint_count);
}

JointPose blend_poses(JointPose a, JointPose b, float share) {
    return JointPose(normalize(turn_toward(a.rotation, b.rotation, share)), mix(a.translation, b.translation, share), 0,
                     mix(a.scale, b.scale, share), 0);
}

JointPose sample_joint(ClipPoint point, uint joint, uint joint_count) {
    const uint index = point.first + joint, next = index + (point.blend > 0.0 ? joint_count : 0);
    return blend_poses(params.tables.joint_frames.at[index], params.tables.joint_frames.at[next], point.blend);
}

JointPose local_pose(UnitPose pose, uint joint) {
    JointPose local = sample_joint(pose.clip, joint, pose.joint_count);
    if (pose.fade < 1.0) local = blend_poses(sample_joint(pose.previous, joint, pose.joint_count), local, pose.fade);
    for (uint set = pose.first_set_pose; set != 0; set = params.tables.set_poses.at[set].next) GUARDED {
        if (params.tables.set_poses.at[set].joint == joint) local = params.tables.set_poses.at[set];
    }
    return local;
}

vec4 aimed(vec4 rotation, vec3 axis, float angle) {
    return axis == vec3(0.0) ? rotation : compose_turns(rotation, vec4(axis * sin(0.5 * angle), cos(0.5 * angle)));
}

/// Walks up to the root, so that joints need no order and one can be had alone.
PosedJoint pose_joint(UnitPose pose, uint joint) {
    PosedJoint posed = PosedJoint(mat4x3(1.0), vec4(0.0, 0.0, 0.0, 1.0));
    for (int index = int(joint); index >= 0;) GUARDED {
        const Joint link = params.tables.joints.at[pose.first_joint + index];
        const JointPose local = local_pose(pose, uint(index));
        const vec4 rotation = aimed(aimed(local.rotation, link.yaw_axis, pose.aim.x), link.pitch_axis, pose.aim.y);
        const mat3 turn = matrix_of(rotation);
        posed.model_from_joint =
            mat3(turn[0] * local.scale.x, turn[1] * local.scale.y, turn[2] * local.scale.z) * posed.model_from_joint;
        posed.model_from_joint[3] += local.translation;
        posed.rotation = compose_turns(rotation, posed.rotation);
        index = link.parent;
    }
    return posed;
}

#endif
