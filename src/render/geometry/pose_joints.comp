#version 460
// One thread for each joint of each unit that culling gave a pose of its own.
#include "gpu/bindless.glsl"
#include "render/geometry/cull.layout.h"

layout(local_size_x = pose_group_size) in;
PARAMS(CullParams);

#include "render/common/units.glsl"

void main() {
    if (gl_GlobalInvocationID.x >= min(params.counts.at[0].posed_joints.count, params.posed_joint_capacity)) return;
    const uint index = params.cluster_capacity + gl_GlobalInvocationID.x;
    const uint job = params.clusters.at[index].instance, slot = job & 0xFFFFFFu, joint = job >> 24;

    const UnitPlace unit = unit_own_place(slot);
    const UnitPose pose = unit_pose(slot, unit);
    const vec4 rows[3] = params.tables.joints.at[pose.first_joint + joint].joint_from_cube;
    const mat4 joint_from_cube = transpose(mat4(rows[0], rows[1], rows[2], vec4(0.0, 0.0, 0.0, 1.0)));

    const vec4 cube = params.tables.models.at[unit.model].cube;
    mat4x3 skin = pose_joint(pose, joint).model_from_joint * joint_from_cube;
    skin[3] -= cube.xyz;
    const mat3x4 result = transpose(skin) / cube.w;

    // Written through the type that was read, since pointers of two types are assumed not to overlap.
    const uvec4 middle = floatBitsToUint(result[1]), last = floatBitsToUint(result[2]);
    params.clusters.at[index] =
        VisibleCluster(result[0].xyz, result[0].w, middle.xy, middle.z, middle.w, last.x, last.y, last.z, last.w);
}
