#include "world/models.h"

#include "core/error.h"

#include <glm/gtc/matrix_transform.hpp>

namespace hg::world {
namespace {

using content::AlphaMode, content::CookedModel, content::Vertex;

// Of the cube's half side, at the top of a tree.
constexpr float foliage_sway = 0.035f;

/// The centre and half side of the cube around a box.
vec4 cube_around(const Box& box) {
    if (box.empty()) return {0, 0, 0, 1};
    const vec3 size = box.size();
    return {box.centre(), std::max({size.x, size.y, size.z, 1e-6f}) / 2};
}

mat4 space_from_cube(vec4 cube) {
    return glm::scale(glm::translate(mat4(1), vec3(cube)), vec3(cube.w));
}

vec4 in_cube(Sphere sphere, vec4 cube) {
    return vec4(sphere.centre - vec3(cube), sphere.radius) / cube.w;
}

uvec2 pack_halves(vec4 value) {
    return {glm::packHalf2x16({value.x, value.y}), glm::packHalf2x16({value.z, value.w})};
}

/// Cigolle et al., "A Survey of Efficient Representations for Independent Unit Vectors".
uint32_t pack_octahedral(vec3 normal) {
    const vec3 n = normal / std::max(std::abs(normal.x) + std::abs(normal.y) + std::abs(normal.z), 1e-20f);
    const vec2 signs(n.x < 0 ? -1 : 1, n.y < 0 ? -1 : 1);
    return glm::packSnorm2x16(n.z >= 0 ? vec2(n) : (1.0f - glm::abs(vec2(n.y, n.x))) * signs);
}

uint32_t flags_of(const content::Material& material) {
    const auto flag = [](bool is_set, uint32_t bit) { return is_set ? bit : 0; };
    static_assert(uint32_t(content::Wrap::Clamp) == glsl::sampler_clamp);
    static_assert(uint32_t(content::Wrap::Mirror) == glsl::sampler_mirror);
    return uint32_t(material.wrap) | flag(material.alpha_mode == AlphaMode::CutOut, glsl::material_cut_out) |
           flag(material.alpha_mode == AlphaMode::Blend, glsl::material_blended) |
           flag(material.double_sided, glsl::material_double_sided) | flag(material.foliage, glsl::material_foliage) |
           flag(material.team_multiplies, glsl::material_team_multiplies) |
           flag(material.glows_at_night, glsl::material_glows_at_night) | flag(material.treads, glsl::material_treads) |
           uint32_t(material.surface_function) << glsl::material_function_shift;
}

/// What a texel's own alpha must reach, before the material's factor.
float cutoff_in_texture(const content::Material& material) {
    constexpr float always = -1;
    return material.alpha_cutoff > 0 ? material.alpha_cutoff / std::max(material.albedo_factor.a, 1e-3f) : always;
}

/// A mask that varies only in its team colour can ride in an opaque albedo's alpha, which saves a fetch.
bool mask_fits_in_alpha(const content::Material& material) {
    if (!material.mask || !material.albedo || material.alpha_mode != AlphaMode::Opaque) return false;
    const glm::u8vec3 first(material.mask->values.front());
    return material.mask->size == material.albedo->size &&
           std::ranges::all_of(material.mask->values, [&](u8vec4 texel) { return glm::u8vec3(texel) == first; });
}

} // namespace

Models::Models(gpu::Device& device, size_t texture_budget_bytes) : textures_(device, texture_budget_bytes) {
    skin_matrices_.grow(rows_per_matrix); // Pose zero means none.
}

uint32_t Models::add_material(const content::Material& material) {
    const uint32_t index = list_material(material);
    settle_textures();
    return index;
}

void Models::settle_textures() {
    textures_.settle();
    for (size_t i = 0; i < materials_.size(); ++i) {
        const uvec3 handles = material_pictures_[i];
        const uint32_t pair = textures_.texture(handles.x) | textures_.texture(handles.y) << 16;
        const uint32_t mask = textures_.texture(handles.z) | (materials_[i].mask_and_flags & 0xFFFF0000);
        if (materials_[i].albedo_and_normal != pair) materials_.edit(i).albedo_and_normal = pair;
        if (materials_[i].mask_and_flags != mask) materials_.edit(i).mask_and_flags = mask;
    }
}

uint32_t Models::list_material(const content::Material& material) {
    uint32_t flags = flags_of(material), albedo = 0, mask = 0;
    vec4 mask_factor = material.mask_factor;
    if (mask_fits_in_alpha(material)) {
        flags |= glsl::material_team_in_alpha;
        mask_factor *= vec4(vec3(material.mask->values.front()) / 255.0f, 1);
        albedo = textures_.add({material.albedo, material.mask});
    } else {
        const bool is_cut_out = material.alpha_mode == AlphaMode::CutOut;
        albedo =
            textures_.add({.image = material.albedo,
                           .alpha_cutoff = is_cut_out ? std::optional(cutoff_in_texture(material)) : std::nullopt});
        mask = textures_.add({.image = material.mask, .srgb = false});
    }
    material_pictures_.emplace_back(albedo, textures_.add({.image = material.normal, .srgb = false}), mask);
    return materials_.add({
        .mask_and_flags = flags << 16,
        .albedo_factor = pack_halves(material.albedo_factor),
        .mask_factor = pack_halves(mask_factor),
        .roughness = material.roughness,
        .alpha_cutoff = cutoff_in_texture(material),
    });
}

void Models::add_cluster(const CookedModel& cooked, const content::Cluster& cluster, uint32_t material, vec4 mesh_cube,
                         vec4 bounds) {
    const std::span<const Vertex> vertices =
        std::span(cooked.vertices).subspan(cluster.first_vertex, cluster.vertex_count);
    uint32_t flags = materials_[material].mask_and_flags >> 16;

    // Whole repeats, in pairs for mirroring, are dropped so that the 16 bits go to what is left.
    Box uvs;
    for (const Vertex& vertex : vertices) uvs.add({vertex.uv, 0});
    const bool repeats = (flags & glsl::material_sampler_mask) != glsl::sampler_clamp;
    const vec2 uv_origin = repeats ? 2.0f * glm::round(vec2(uvs.centre()) / 2.0f) : vec2(0);
    const vec2 reach = glm::max(glm::abs(vec2(uvs.low) - uv_origin), glm::abs(vec2(uvs.high) - uv_origin));
    const int uv_exponent = int(std::ceil(std::log2(std::clamp(std::max(reach.x, reach.y), 1.0f, 1e6f))));

    const auto first_vertex = uint32_t(positions_.size()), first_triangle = uint32_t(triangles_.size());
    for (const Vertex& vertex : vertices) {
        const vec3 position = (vertex.position - vec3(mesh_cube)) / mesh_cube.w;
        positions_.add({glm::packSnorm2x16(vec2(position)),
                        glm::packSnorm2x16({position.z, 0}) | uint32_t(vertex.joints.x) << 16});
        attributes_.add(
            {pack_octahedral(vertex.normal), glm::packSnorm2x16((vertex.uv - uv_origin) / float(1 << uv_exponent))});
        colors_.add(vertex.color);
        skins_.add({vertex.joints, vertex.weights});
        if (vertex.color != u8vec4(255)) flags |= glsl::cluster_has_colors;
        if (vertex.weights.x != 255 && !cooked.skin_matrices.empty()) flags |= glsl::cluster_blends_joints;
    }
    for (uint32_t i = 0; i < cluster.triangle_count; ++i) triangles_.add(cooked.triangles[cluster.first_triangle + i]);

    flags_in_use_ |= flags;
    clusters_.add({first_vertex, first_triangle, material,
                   cluster.triangle_count | uint32_t(uv_exponent) << 8 | flags << 16, bounds});
}

uint32_t Models::add_skin_matrices(const CookedModel& cooked, vec4 mesh_cube, vec4 cube) {
    if (cooked.skin_matrices.empty()) return 0;
    const auto first = uint32_t(skin_matrices_.size() / rows_per_matrix);
    const mat4 cube_from_model = glm::inverse(space_from_cube(cube)), mesh_from_cube = space_from_cube(mesh_cube);
    for (const glm::mat4x3& model_from_mesh : cooked.skin_matrices.values) {
        const mat4 rows = glm::transpose(cube_from_model * mat4(model_from_mesh) * mesh_from_cube);
        for (int row = 0; row < int(rows_per_matrix); ++row) skin_matrices_.add(rows[row]);
    }
    return first;
}

uint32_t Models::add(const content::Model& model, const CookedModel& cooked, uint8_t surface_class,
                     uint8_t surface_function) {
    if (size() == capacity) fail("too many models: the limit is {}", capacity);
    std::vector<uint32_t> materials;
    materials.reserve(model.materials.size());
    for (content::Material material : model.materials) {
        if (surface_function != 0) material.surface_function = surface_function;
        materials.push_back(list_material(material));
    }
    settle_textures();

    Box mesh_box;
    for (const Vertex& vertex : cooked.vertices) mesh_box.add(vertex.position);
    const bool is_jointed = !cooked.skin_matrices.empty();
    const vec4 mesh_cube = cube_around(mesh_box), cube = is_jointed ? cube_around(cooked.rest_bounds) : mesh_cube;
    const bool sways = std::ranges::any_of(model.materials, &content::Material::foliage);
    const float sway = sways ? foliage_sway : 0, reach_m = 2 * sway * cube.w;

    const auto first_level = uint32_t(levels_.size());
    uint32_t most_clusters = 0;
    for (const content::CookedLevel& level : cooked.levels) {
        const auto first_cluster = uint32_t(clusters_.size());
        uint32_t triangle_count = 0;
        for (const content::Cluster& cluster :
             std::span(cooked.clusters).subspan(level.first_cluster, level.cluster_count)) {
            // A joint can take its cluster anywhere within the model's bounds.
            const Sphere bounds = is_jointed ? cooked.bounds : cluster.bounds;
            add_cluster(cooked, cluster, materials[cluster.material], mesh_cube,
                        in_cube({bounds.centre, bounds.radius + reach_m}, cube));
            triangle_count += cluster.triangle_count;
        }
        levels_.add({first_cluster, level.cluster_count, triangle_count, level.error});
        most_clusters = std::max(most_clusters, level.cluster_count);
    }
    cluster_counts_.push_back(most_clusters);
    const Rigs::Start rig = rigs_.add(model, space_from_cube(mesh_cube));
    return models_.add({
        .bounds = {cooked.bounds.centre, cooked.bounds.radius + reach_m},
        .cube = cube,
        .first_level = first_level,
        .level_count = uint32_t(cooked.levels.size()),
        .rest_pose = add_skin_matrices(cooked, mesh_cube, cube),
        .surface_class = surface_class,
        .splat_albedo = cooked.splat.albedo,
        .area_above = cooked.splat.area_above,
        .splat_team_albedo = cooked.splat.team_albedo,
        .area_side = cooked.splat.area_side,
        .splat_glow = cooked.splat.glow,
        .sway = sway,
        .first_joint = rig.joint,
        .joint_count = uint32_t(model.joints.size()),
        .first_clip = rig.clip,
        .half_height = cooked.rest_bounds.empty() ? 1 : cooked.rest_bounds.size().y / 2 / cube.w,
    });
}

ModelExtent Models::extent(uint32_t model) const {
    const glsl::Model& record = models_[model];
    return {glm::length(vec3(record.bounds)) + record.bounds.w,
            std::sqrt(std::max(record.area_above, record.area_side))};
}

void Models::upload(gpu::Device& device, glsl::Tables& tables) {
    tables.models = models_.upload(device);
    tables.levels = levels_.upload(device);
    tables.clusters = clusters_.upload(device);
    tables.materials = materials_.upload(device);
    tables.triangles = triangles_.upload(device);
    tables.positions = positions_.upload(device);
    tables.attributes = attributes_.upload(device);
    tables.colors = colors_.upload(device);
    tables.skins = skins_.upload(device);
    tables.skin_matrices = skin_matrices_.upload(device);
    rigs_.upload(device, tables);
}

} // namespace hg::world
