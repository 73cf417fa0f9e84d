#include "api/convert.h"
#include "content/cook/cook.h"
#include "content/mesh_repair.h"
#include "content/pose.h"
#include "core/color.h"
#include "core/error.h"
#include "core/text.h"

#include <highground/model.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

namespace hg {
namespace {

static_assert(int(MaterialDesc::Alpha::CutOut) == int(content::AlphaMode::CutOut) &&
              int(MaterialDesc::Alpha::Blend) == int(content::AlphaMode::Blend));

content::Material to_material(const MaterialDesc& desc) {
    return {.albedo = api::to_image(desc.albedo, "a material's albedo"),
            .normal = api::to_image(desc.normal, "a material's normal map"),
            .mask = api::to_image(desc.mask, "a material's mask"),
            .albedo_factor = to_glm(desc.color),
            .mask_factor = {desc.reflection, desc.specular, desc.glow, desc.team},
            .roughness = desc.roughness,
            .alpha_mode = content::AlphaMode(desc.alpha),
            .double_sided = desc.double_sided,
            .glows_at_night = desc.glows_at_night,
            .foliage = desc.foliage,
            .surface_function = api::to_surface_function(desc.surface_function)};
}

/// Largest first, in 255ths.
void set_skin(content::Vertex& vertex, std::array<uint8_t, 4> joints, std::array<float, 4> weights) {
    const float sum = std::accumulate(weights.begin(), weights.end(), 0.0f);
    if (!(sum > 0 && sum < infinity) || std::ranges::min(weights) < 0)
        fail("a vertex's weights must be finite, not negative, and not all zero");
    std::array<size_t, 4> order{0, 1, 2, 3};
    std::ranges::stable_sort(order, std::greater(), [&](size_t k) { return weights[k]; });
    for (int k = 0; k < 4; ++k) {
        vertex.weights[k] = uint8_t(255 * (weights[order[size_t(k)]] / sum));
        vertex.joints[k] = vertex.weights[k] > 0 ? joints[order[size_t(k)]] : 0;
    }
    vertex.weights.x = uint8_t(255 - vertex.weights.y - vertex.weights.z - vertex.weights.w);
}

void add_rig(content::Model& model, const ModelDesc& desc) {
    for (const auto& [name, parent, rest] : desc.joints) {
        if (parent < -1 || parent >= int(model.joints.size())) fail("joint \"{}\" must come after its parent", name);
        model.joints.push_back({name, parent, api::to_transform(rest)});
    }
    const std::vector<mat4> model_from_joint = content::model_from_joints(model, content::rest_pose(model));
    for (size_t i = 0; i < model.joints.size(); ++i)
        model.joints[i].joint_from_mesh = glm::inverse(model_from_joint[i]);

    for (const auto& [info, poses] : desc.clips) {
        const size_t joint_count = desc.joints.size();
        if (joint_count == 0 || poses.empty() || poses.size() % joint_count != 0)
            fail("clip \"{}\" needs whole frames of {} joints, not {} poses", info.name, joint_count, poses.size());
        content::Grid<content::Transform> frames({int(joint_count), int(poses.size() / joint_count)});
        std::ranges::transform(poses, frames.values.begin(), api::to_transform);
        model.clips.push_back({info.name, info.duration_s, info.loops, std::move(frames)});
    }
    for (const Turret& turret : desc.turrets) model.turrets.push_back({turret.yaw_joint, turret.pitch_joint});
}

template <typename Named> int index_of(const std::vector<Named>& all, std::string_view name, std::string_view noun) {
    std::vector<std::string_view> names;
    for (const Named& named : all) {
        if (lower_case(named.name) == lower_case(name)) return int(names.size());
        names.push_back(named.name);
    }
    if (names.empty()) fail("there is no {} \"{}\": the model has none", noun, name);
    fail("there is no {} \"{}\": the model has \"{}\"", noun, name, fmt::join(names, "\", \""));
}

content::Mesh to_mesh(const MeshDesc& desc) {
    if (!desc.positions) fail("a mesh needs positions");
    if (desc.indices.size() % 3 != 0) fail("a mesh needs three indices for each triangle");
    if (std::ranges::any_of(desc.indices, [&](uint32_t index) { return index >= desc.vertex_count; })) {
        fail("a mesh's indices must be below its {} vertices", desc.vertex_count);
    }
    content::Mesh mesh{std::vector<content::Vertex>(desc.vertex_count),
                       {desc.indices.begin(), desc.indices.end()},
                       uint32_t(desc.material)};
    for (size_t i = 0; i < desc.vertex_count; ++i) {
        content::Vertex& vertex = mesh.vertices[i];
        vertex.position = to_glm(desc.positions[i]);
        vertex.normal = desc.normals ? to_glm(desc.normals[i]) : vec3(0);
        if (desc.uvs) vertex.uv = to_glm(desc.uvs[i]);
        if (desc.joints) set_skin(vertex, desc.joints[i], desc.weights ? desc.weights[i] : std::array<float, 4>{1});
        if (!desc.colors) continue;
        const Color color = desc.colors[i];
        vertex.color = {srgb8_from_linear(color.r), srgb8_from_linear(color.g), srgb8_from_linear(color.b),
                        std::lround(255 * std::clamp(color.a, 0.0f, 1.0f))};
    }
    content::repair_mesh(mesh);
    return mesh;
}

std::shared_ptr<const content::Model> to_content(const ModelDesc& desc) {
    const auto model = std::make_shared<content::Model>();
    for (const MaterialDesc& material : desc.materials) model->materials.push_back(to_material(material));
    content::Level& level = model->levels.emplace_back();
    model->info.triangles = 0;
    for (const MeshDesc& mesh : desc.meshes) {
        level.meshes.push_back(to_mesh(mesh));
        *model->info.triangles += int(mesh.indices.size() / 3);
    }
    add_rig(*model, desc);
    return model;
}

} // namespace

Model::Model(const ModelDesc& desc) : Model(to_content(desc)) {}

Model::Model(std::shared_ptr<const content::Model> content)
    : content_(std::move(content)), cooked_(content::cook_model(*content_)) {}

const FileInfo& Model::info() const {
    return content_->info;
}

Bounds Model::bounds() const {
    return cooked_->rest_bounds.empty() ? Bounds() : to_bounds(cooked_->rest_bounds);
}

std::vector<JointDesc> Model::joints() const {
    std::vector<JointDesc> joints;
    for (const content::Joint& joint : content_->joints) {
        const auto& [t, q, s] = joint.rest;
        joints.push_back({joint.name, joint.parent, {{t.x, t.y, t.z}, {q.x, q.y, q.z, q.w}, {s.x, s.y, s.z}}});
    }
    return joints;
}

std::vector<ClipInfo> Model::clips() const {
    std::vector<ClipInfo> clips;
    for (const content::Clip& clip : content_->clips) clips.push_back({clip.name, clip.duration_s, clip.loops});
    return clips;
}

std::vector<Turret> Model::turrets() const {
    std::vector<Turret> turrets;
    for (const content::Turret& turret : content_->turrets) turrets.push_back({turret.yaw_joint, turret.pitch_joint});
    return turrets;
}

int Model::joint(std::string_view name) const {
    return index_of(content_->joints, name, "joint");
}

int Model::clip(std::string_view name) const {
    return index_of(content_->clips, name, "clip");
}

} // namespace hg
