#include "world/rigs.h"

#include "content/pose.h"

namespace hg::world {
namespace {

vec4 to_vector(quat q) {
    return {q.x, q.y, q.z, q.w};
}

/// In a frame, the axis that turns things as `axis` does in the model. A mirror reverses turns.
vec3 axis_within(const mat3& model_from_frame, vec3 axis) {
    const float determinant = glm::determinant(model_from_frame);
    if (!std::isnormal(determinant)) return axis;
    return glm::normalize(glm::inverse(model_from_frame) * axis) * glm::sign(determinant);
}

bool stands_on_a_turret(const content::Model& model, int joint) {
    const auto turns = [&](content::Turret turret) { return turret.yaw_joint == joint; };
    while ((joint = model.joints[size_t(joint)].parent) >= 0) {
        if (std::ranges::any_of(model.turrets, turns)) return true;
    }
    return false;
}

} // namespace

glsl::JointPose pack_pose(const content::Transform& transform) {
    return {.rotation = to_vector(transform.rotation), .translation = transform.translation, .scale = transform.scale};
}

std::vector<glsl::Joint> describe_joints(const content::Model& model, const mat4& mesh_from_cube) {
    const std::vector<mat4> model_from_joint = content::model_from_joints(model, content::rest_pose(model));
    std::vector<glsl::Joint> joints;
    std::vector<quat> rotations;
    for (const content::Joint& joint : model.joints) {
        rotations.push_back(joint.parent < 0 ? joint.rest.rotation
                                             : rotations[size_t(joint.parent)] * joint.rest.rotation);
        const mat4 rows = glm::transpose(joint.joint_from_mesh * mesh_from_cube);
        joints.push_back({.joint_from_cube = {rows[0], rows[1], rows[2]},
                          .rest_rotation = to_vector(rotations.back()),
                          .parent = joint.parent});
    }

    // A joint's own scale applies before its aim.
    const auto axis_of = [&](int index, vec3 axis) {
        const content::Joint& joint = model.joints[size_t(index)];
        const mat3 model_from_parent = joint.parent < 0 ? mat3(1) : mat3(model_from_joint[size_t(joint.parent)]);
        return axis_within(model_from_parent * glm::mat3_cast(joint.rest.rotation), axis);
    };
    for (const auto [yaw, pitch] : model.turrets) {
        if (yaw >= 0 && !stands_on_a_turret(model, yaw)) joints[size_t(yaw)].yaw_axis = axis_of(yaw, {0, 1, 0});
        if (pitch >= 0) joints[size_t(pitch)].pitch_axis = axis_of(pitch, {-1, 0, 0});
    }
    return joints;
}

Rigs::Start Rigs::add(const content::Model& model, const mat4& mesh_from_cube) {
    const Start start{uint32_t(joints_.size()), uint32_t(clips_.size())};
    for (const glsl::Joint& joint : describe_joints(model, mesh_from_cube)) joints_.add(joint);
    for (const content::Joint& joint : model.joints) frames_.add(pack_pose(joint.rest));
    uint32_t row = 1;
    for (const content::Clip& clip : model.clips) {
        clips_.add({row, uint32_t(clip.poses.size.y - 1), clip.loops});
        for (const content::Transform& transform : clip.poses.values) frames_.add(pack_pose(transform));
        row += uint32_t(clip.poses.size.y);
    }
    return start;
}

void Rigs::upload(gpu::Device& device, glsl::Tables& tables) {
    tables.joints = joints_.upload(device);
    tables.clips = clips_.upload(device);
    tables.joint_frames = frames_.upload(device);
}

} // namespace hg::world
