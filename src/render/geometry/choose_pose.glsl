// Needs CullParams.
#ifndef HG_RENDER_GEOMETRY_CHOOSE_POSE_GLSL
#define HG_RENDER_GEOMETRY_CHOOSE_POSE_GLSL

#include "render/geometry/instance.glsl"

// Narrower units show the nearest baked frame. That has no aim, and a barrel that snaps round is noticed sooner.
const float least_blended_width_px = 12.0;
const float least_aimed_width_px = 5.0;

const uint posed_joints_offset = 48; // In CullCounts.

/// The first skin matrix of an instance's pose. For one of its own, each joint's slot is told what to compute.
uint choose_pose(uint name, Instance instance, Model model) {
    if (!has_joints || model.joint_count == 0 || (name & unit_bit) == 0) return model.rest_pose;
    const uint slot = name & ~unit_bit;
    const UnitPose pose = unit_pose(slot, unit_own_place(slot));
    const bool is_aimed = pose.aim != vec2(0.0) || pose.first_set_pose != 0;
    if (!is_aimed && (instance.state & unit_has_motion) == 0) return model.rest_pose;

    const float distance_m = distance(instance.position, relative_from_fixed(params.main_eye));
    const float width_px = 2.0 * model.bounds.w * instance.scale / dot(params.main_pixel_m, vec2(1.0, distance_m));
    if (width_px < (is_aimed ? least_aimed_width_px : least_blended_width_px)) return nearest_baked_pose(pose);

    WorkLists posed_joints = WorkLists(uint64_t(params.counts) + posed_joints_offset);
    const uint first = reserve(posed_joints, model.joint_count, pose_group_size), end = first + model.joint_count;
    for (uint i = first; i < min(end, params.posed_joint_capacity); ++i) GUARDED {
        params.clusters.at[params.cluster_capacity + i].instance = slot | (i - first) << 24;
    }
    if (end > params.posed_joint_capacity) return nearest_baked_pose(pose);
    return pose_is_own | (params.cluster_capacity + first);
}

/// As VisibleCluster::wear.
uint wear_of(uint name, Instance instance) {
    const uint wear = instance.state & unit_wear_mask;
    if ((flags_in_use & material_treads) == 0 || (instance.state & unit_has_motion) == 0) return wear;
    const UnitMotion motion = params.tables.unit_motions.at[name & ~unit_bit];
    return wear | (motion.tread_phase + motion.tread_rate * uint(params.tables.time)) >> 16;
}

#endif
