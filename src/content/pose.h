// Posing a model's joints on the CPU.
#pragma once

#include "content/model.h"

#include <span>

namespace hg::content {

mat4 to_matrix(const Transform& transform);

/// Goes from `a` at t = 0 to `b` at t = 1, turning along the shorter arc.
Transform blend(const Transform& a, const Transform& b, float t);

/// Each joint's transform at rest, relative to its parent.
std::vector<Transform> rest_pose(const Model& model);

/// One row of `clip.poses`.
std::span<const Transform> frame_pose(const Clip& clip, int frame);

/// The row of `clip.poses` at a time, with a fraction. A looping clip repeats; any other holds its end frames.
float frame_at(const Clip& clip, double time_s);

/// Each joint's transform at a time, relative to its parent. The clip must have a frame.
std::vector<Transform> sample_clip(const Clip& clip, double time_s);

/// `local` has one transform for each joint, relative to its parent.
std::vector<mat4> model_from_joints(const Model& model, std::span<const Transform> local);

/// The matrices that pose vertices: each joint's `model_from_joint · joint_from_mesh`.
std::vector<mat4> model_from_meshes(const Model& model, std::span<const Transform> local);

/// The weighted sum of the vertex's matrices; the identity if there are none.
mat4 skin_matrix(const Vertex& vertex, std::span<const mat4> model_from_mesh);

} // namespace hg::content
