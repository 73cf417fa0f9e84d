#include "content/cook/validate.h"

#include "core/error.h"

#include <algorithm>

namespace hg::content {
namespace {

/// Areas are squared while cooking, and must still fit a float.
constexpr float largest_value = 1e9f;

template <int N> bool is_sane(glm::vec<N, float> values) {
    return glm::all(glm::lessThanEqual(glm::abs(values), glm::vec<N, float>(largest_value)));
}

bool is_sane(const Transform& transform) {
    const quat& q = transform.rotation;
    return is_sane(transform.translation) && is_sane(transform.scale) && is_sane(vec4(q.x, q.y, q.z, q.w));
}

void validate_skin(const Vertex& vertex, size_t joint_count, const std::string& mesh, size_t index) {
    int sum = 0;
    for (int k = 0; k < 4; ++k) {
        sum += vertex.weights[k];
        if (vertex.weights[k] > 0 && vertex.joints[k] >= joint_count) {
            fail("{}: vertex {} uses joint {}, but there are {} joints", mesh, index, vertex.joints[k], joint_count);
        }
    }
    if (sum != 255) fail("{}: the weights of vertex {} sum to {}, not 255", mesh, index, sum);
    if (vertex.weights[0] == 0) fail("{}: the largest weight of vertex {} must come first", mesh, index);
}

void validate_mesh(const Mesh& mesh, const Model& model, const std::string& name) {
    if (mesh.material >= model.materials.size()) {
        fail("{}: uses material {}, but there are {} materials", name, mesh.material, model.materials.size());
    }
    if (mesh.indices.size() % 3 != 0) fail("{}: has {} indices, not a multiple of 3", name, mesh.indices.size());
    for (const uint32_t index : mesh.indices) {
        if (index >= mesh.vertices.size()) {
            fail("{}: uses vertex {}, but there are {} vertices", name, index, mesh.vertices.size());
        }
    }
    for (size_t i = 0; i < mesh.vertices.size(); ++i) {
        const Vertex& vertex = mesh.vertices[i];
        if (!is_sane(vertex.position) || !is_sane(vertex.normal) || !is_sane(vertex.uv)) {
            fail("{}: vertex {} has a value that is not finite, or beyond {:g}", name, i, largest_value);
        }
        if (!model.joints.empty()) validate_skin(vertex, model.joints.size(), name, i);
    }
}

void validate_material(const Material& material, size_t index) {
    for (const SharedImage& image : {material.albedo, material.normal, material.mask}) {
        if (!image) continue;
        const ivec2 size = image->size;
        if (size.x < 1 || size.y < 1 || image->values.size() != size_t(size.x) * size_t(size.y)) {
            fail("model: material {} has a {}×{} picture with {} texels", index, size.x, size.y, image->values.size());
        }
    }
    if (!is_sane(material.albedo_factor) || !is_sane(material.mask_factor) ||
        !is_sane(vec2(material.roughness, material.alpha_cutoff))) {
        fail("model: material {} has a factor that is not finite", index);
    }
}

void validate_joints(const Model& model) {
    const int count = int(model.joints.size());
    if (model.joints.size() > max_joints) fail("model: has {} joints, but the limit is {}", count, max_joints);
    for (int i = 0; i < count; ++i) {
        const Joint& joint = model.joints[size_t(i)];
        if (joint.parent < -1 || joint.parent >= i) {
            fail("model: joint {} has parent {}, but parents must come first", i, joint.parent);
        }
        const mat4& bind = joint.joint_from_mesh;
        if (!is_sane(joint.rest) || !is_sane(bind[0]) || !is_sane(bind[1]) || !is_sane(bind[2]) || !is_sane(bind[3])) {
            fail("model: joint {} has a transform that is not finite", i);
        }
    }
    for (const Turret turret : model.turrets) {
        for (const int joint : {turret.yaw_joint, turret.pitch_joint}) {
            if (joint < -1 || joint >= count)
                fail("model: a turret uses joint {}, but there are {} joints", joint, count);
        }
    }
}

void validate_clip(const Clip& clip, size_t joint_count) {
    const Grid<Transform>& poses = clip.poses;
    if (poses.size.y < 1 || size_t(poses.size.x) != joint_count ||
        poses.values.size() != joint_count * size_t(poses.size.y)) {
        fail("model: clip '{}' needs at least one frame, with a transform for each of {} joints", clip.name,
             joint_count);
    }
    if (!(clip.duration_s >= 0 && clip.duration_s < infinity)) {
        fail("model: clip '{}' lasts {} s", clip.name, clip.duration_s);
    }
    if (!std::ranges::all_of(poses.values, [](const Transform& transform) { return is_sane(transform); })) {
        fail("model: clip '{}' has a transform that is not finite", clip.name);
    }
}

} // namespace

void validate(const Model& model) {
    for (size_t i = 0; i < model.materials.size(); ++i) validate_material(model.materials[i], i);
    validate_joints(model);
    for (const Clip& clip : model.clips) validate_clip(clip, model.joints.size());

    if (model.levels.empty()) fail("model: has no triangles");
    for (size_t i = 0; i < model.levels.size(); ++i) {
        const Level& level = model.levels[i];
        if (std::ranges::all_of(level.meshes, [](const Mesh& mesh) { return mesh.indices.empty(); })) {
            fail("model: level {} has no triangles", i);
        }
        if (level.error && !(*level.error >= 0 && *level.error < infinity)) {
            fail("model: level {} has the error {}", i, *level.error);
        }
        for (size_t k = 0; k < level.meshes.size(); ++k) {
            validate_mesh(level.meshes[k], model, fmt::format("model: level {}, mesh {}", i, k));
        }
    }
}

} // namespace hg::content
