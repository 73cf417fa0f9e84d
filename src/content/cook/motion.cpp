#include "content/cook/motion.h"

#include "content/pose.h"
#include "core/jobs.h"

#include <algorithm>

namespace hg::content {
namespace {

/// Around the vertices that each joint moves, in mesh space. A blended vertex stays between its joints' boxes.
std::vector<Box> joint_boxes(std::span<const Vertex> vertices, size_t joint_count) {
    std::vector<Box> boxes(joint_count);
    for (const Vertex& vertex : vertices) {
        for (int k = 0; k < 4; ++k) {
            if (vertex.weights[k] > 0) boxes[vertex.joints[k]].add(vertex.position);
        }
    }
    return boxes;
}

bool is_aimed(const Model& model, int joint) {
    return std::ranges::any_of(model.turrets,
                               [&](Turret turret) { return turret.yaw_joint == joint || turret.pitch_joint == joint; });
}

/// How far from `centre` the pose can reach. An aimed joint may turn any way, but keeps distances from its origin.
float reach(const Model& model, std::span<const mat4> model_from_joint, std::span<const Box> boxes, vec3 centre) {
    std::vector<Sphere> pivots(boxes.size()); // The last aimed origin, and how far from `centre` that can get.
    float radius = 0;
    for (size_t i = 0; i < boxes.size(); ++i) {
        const Joint& joint = model.joints[i];
        Sphere& pivot = pivots[i] = joint.parent < 0 ? Sphere{centre} : pivots[size_t(joint.parent)];
        if (const vec3 origin = model_from_joint[i][3]; is_aimed(model, int(i))) {
            pivot = {origin, pivot.radius + glm::distance(pivot.centre, origin)};
        }
        if (boxes[i].empty()) continue;

        const mat4 model_from_mesh = model_from_joint[i] * joint.joint_from_mesh;
        for (int k = 0; k < 8; ++k) {
            const vec3 corner = glm::mix(boxes[i].low, boxes[i].high, glm::bvec3(k & 1, k & 2, k & 4));
            radius =
                std::max(radius, pivot.radius + glm::distance(pivot.centre, vec3(model_from_mesh * vec4(corner, 1))));
        }
    }
    return radius;
}

} // namespace

void bake_motion(CookedModel& cooked, const Model& model) {
    Sphere& bounds = cooked.bounds = {cooked.rest_bounds.centre()};
    if (model.joints.empty()) {
        for (const Vertex& vertex : cooked.vertices) {
            bounds.radius = std::max(bounds.radius, glm::distance(vertex.position, bounds.centre));
        }
        return;
    }

    const std::vector<Transform> rest = rest_pose(model);
    std::vector<std::span<const Transform>> poses{rest};
    for (const Clip& clip : model.clips) {
        for (int frame = 0; frame < clip.poses.size.y; ++frame) poses.push_back(frame_pose(clip, frame));
    }

    const std::vector<Box> boxes = joint_boxes(cooked.vertices, rest.size());
    std::vector<float> radii(poses.size());
    cooked.skin_matrices = Grid<glm::mat4x3>({int(rest.size()), int(poses.size())});
    parallel_for(poses.size(), [&](size_t row) {
        const std::vector<mat4> model_from_joint = model_from_joints(model, poses[row]);
        for (size_t i = 0; i < rest.size(); ++i) {
            cooked.skin_matrices.at(int(i), int(row)) = model_from_joint[i] * model.joints[i].joint_from_mesh;
        }
        radii[row] = reach(model, model_from_joint, boxes, bounds.centre);
    });
    bounds.radius = std::ranges::max(radii);
}

} // namespace hg::content
