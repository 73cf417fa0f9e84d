#include "content/pose.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace hg::content {

mat4 to_matrix(const Transform& transform) {
    mat4 matrix = glm::mat4_cast(transform.rotation);
    for (int axis = 0; axis < 3; ++axis) matrix[axis] *= transform.scale[axis];
    matrix[3] = vec4(transform.translation, 1);
    return matrix;
}

Transform blend(const Transform& a, const Transform& b, float t) {
    return {.translation = glm::mix(a.translation, b.translation, t),
            .rotation = glm::normalize(glm::slerp(a.rotation, b.rotation, t)),
            .scale = glm::mix(a.scale, b.scale, t)};
}

std::vector<Transform> rest_pose(const Model& model) {
    std::vector<Transform> pose(model.joints.size());
    std::ranges::transform(model.joints, pose.begin(), &Joint::rest);
    return pose;
}

std::span<const Transform> frame_pose(const Clip& clip, int frame) {
    const auto joint_count = size_t(clip.poses.size.x);
    return std::span(clip.poses.values).subspan(size_t(frame) * joint_count, joint_count);
}

float frame_at(const Clip& clip, double time_s) {
    const double laps = time_s / clip.duration_s;
    if (!std::isfinite(laps)) return 0;
    const double progress = clip.loops ? laps - std::floor(laps) : std::clamp(laps, 0.0, 1.0);
    return float(progress * (clip.poses.size.y - 1));
}

std::vector<Transform> sample_clip(const Clip& clip, double time_s) {
    assert(clip.poses.size.y > 0);
    const float frame = frame_at(clip, time_s);
    const auto before = frame_pose(clip, int(frame));
    const auto after = frame_pose(clip, std::min(int(frame) + 1, clip.poses.size.y - 1));

    std::vector<Transform> pose(before.size());
    for (size_t i = 0; i < pose.size(); ++i) pose[i] = blend(before[i], after[i], glm::fract(frame));
    return pose;
}

std::vector<mat4> model_from_joints(const Model& model, std::span<const Transform> local) {
    assert(local.size() == model.joints.size());
    std::vector<mat4> matrices(local.size());
    for (size_t i = 0; i < local.size(); ++i) {
        const int parent = model.joints[i].parent;
        matrices[i] = parent < 0 ? to_matrix(local[i]) : matrices[size_t(parent)] * to_matrix(local[i]);
    }
    return matrices;
}

std::vector<mat4> model_from_meshes(const Model& model, std::span<const Transform> local) {
    std::vector<mat4> matrices = model_from_joints(model, local);
    for (size_t i = 0; i < matrices.size(); ++i) matrices[i] *= model.joints[i].joint_from_mesh;
    return matrices;
}

mat4 skin_matrix(const Vertex& vertex, std::span<const mat4> model_from_mesh) {
    if (model_from_mesh.empty()) return mat4(1);
    mat4 sum(0);
    for (int i = 0; i < 4; ++i) {
        if (vertex.weights[i] > 0) sum += model_from_mesh[vertex.joints[i]] * (float(vertex.weights[i]) / 255);
    }
    return sum;
}

} // namespace hg::content
