#pragma once

#include "content/cooked_model.h"
#include "world/device_array.h"
#include "world/model_textures.h"
#include "world/rigs.h"

namespace hg::world {

/// What the culling of chunks needs of a model, at a scale of one.
struct ModelExtent {
    float reach_m = 0; ///< From its origin, in any pose.
    float side_m = 0;  ///< The root of its largest silhouette's area.
};

/// Every model's geometry and materials, packed into shared arrays.
class Models {
public:
    static constexpr size_t capacity = 65536;

    Models(gpu::Device& device, size_t texture_budget_bytes);

    uint32_t add(const content::Model& model, const content::CookedModel& cooked, uint8_t surface_class = 0,
                 uint8_t surface_function = 0);
    uint32_t add_material(const content::Material& material);

    ModelTextures& textures() { return textures_; }
    const ModelTextures& textures() const { return textures_; }

    size_t size() const { return models_.size(); }
    Sphere bounds(uint32_t model) const { return {vec3(models_[model].bounds), models_[model].bounds.w}; }
    ModelExtent extent(uint32_t model) const;

    /// The most that one instance can put on a list.
    uint32_t cluster_count(uint32_t model) const { return cluster_counts_[model]; }

    /// The union of all clusters' flags, so that shaders can leave out what no model needs.
    uint32_t flags_in_use() const { return flags_in_use_; }
    void expect_flags(uint32_t flags) { flags_in_use_ |= flags; } ///< Of models to come, which then build no kernel.
    bool has_joints() const { return skin_matrices_.size() > rows_per_matrix; }

    void upload(gpu::Device& device, glsl::Tables& tables);

private:
    static constexpr size_t rows_per_matrix = 3;

    void add_cluster(const content::CookedModel& cooked, const content::Cluster& cluster, uint32_t material,
                     vec4 mesh_cube, vec4 bounds);
    uint32_t add_skin_matrices(const content::CookedModel& cooked, vec4 mesh_cube, vec4 cube);

    uint32_t list_material(const content::Material& material);
    void settle_textures();

    ModelTextures textures_;
    std::vector<uvec3> material_pictures_; ///< The handles of each one's albedo, normal and mask.
    DeviceArray<glsl::Model> models_;
    DeviceArray<glsl::Level> levels_;
    DeviceArray<glsl::Cluster> clusters_;
    DeviceArray<glsl::Material> materials_;
    DeviceArray<u8vec4> triangles_;
    DeviceArray<uvec2> positions_;
    DeviceArray<uvec2> attributes_;
    DeviceArray<u8vec4> colors_;
    DeviceArray<std::array<u8vec4, 2>> skins_;
    DeviceArray<vec4> skin_matrices_;
    Rigs rigs_;
    std::vector<uint32_t> cluster_counts_;
    uint32_t flags_in_use_ = 0;
};

} // namespace hg::world
