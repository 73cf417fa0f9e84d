#include "api/convert.h"
#include "content/cook/cook.h"
#include "content/mesh_repair.h"
#include "core/color.h"
#include "core/error.h"

#include <highground/model.hpp>

namespace hg {
namespace {

using api::to_glm;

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
            .foliage = desc.foliage};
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
    return cooked_->rest_bounds.empty() ? Bounds() : api::to_bounds(cooked_->rest_bounds);
}

} // namespace hg
