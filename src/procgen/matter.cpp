#include "procgen/matter.h"

#include "procgen/matter_painters.h"

#include <array>
#include <mutex>

namespace hg::procgen {
namespace {

using content::Image, content::SharedImage;

struct Recipe {
    Canvas (*paint)();
    float occlusion;
    float relief = 0; ///< Zero for a cut-out, which has no normal map.
    float mean = 0.36f;
};

constexpr std::array<Recipe, matter_count> recipes{{
    {nullptr, 0},
    {paint_bark, 0.35f, 0.9f},
    {paint_birch_bark, 0.1f, 0.4f, 0.7f},
    {paint_stone, 0.22f, 0.9f},
    {paint_leaves, 0.02f},
    {paint_needles, 0.02f},
    {paint_frond, 0},
    {paint_twigs, 0},
    {paint_blades, 0},
    {paint_straw, 0},
    {paint_blossoms, 0},
}};

struct Pictures {
    SharedImage albedo;
    SharedImage normal;
};

Pictures bake(const Recipe& recipe) {
    const Canvas canvas = recipe.paint();
    const content::Grid<Canvas::Texel>& texels = canvas.texels();
    const Field occlusion = recipe.occlusion > 0 ? canvas.occlusion(recipe.occlusion) : Field(texels.size, 1);
    const auto is_solid = [&](const Canvas::Texel& texel) {
        return recipe.relief > 0 || texel.height > spray_floor / 2;
    };
    vec4 sum(0);
    for (size_t i = 0; i < texels.values.size(); ++i)
        if (is_solid(texels.values[i])) sum += vec4(texels.values[i].color * occlusion.values[i], 1);
    const vec3 gain = recipe.mean * sum.w / vec3(sum);
    Image albedo = make_grid(texels.size, [&](int x, int y) {
        const Canvas::Texel& texel = texels.at(x, y);
        return is_solid(texel) ? encode_color(glm::min(texel.color * gain * occlusion.at(x, y), 1.0f))
                               : encode_color(vec3(recipe.mean), 0);
    });
    return {std::make_shared<Image>(std::move(albedo)),
            recipe.relief > 0 ? std::make_shared<Image>(canvas.normals(recipe.relief)) : nullptr};
}

/// Painted when first needed, and then shared, so that a device holds each once.
Pictures pictures_of(size_t matter) {
    static std::array<std::once_flag, matter_count> flags;
    static std::array<Pictures, matter_count> painted;
    std::call_once(flags[matter], [&] { painted[matter] = bake(recipes[matter]); });
    return painted[matter];
}

content::Material derive_material(content::Material material, size_t matter) {
    const Pictures pictures = pictures_of(matter);
    material.albedo = pictures.albedo;
    material.normal = pictures.normal;
    material.albedo_factor = {vec3(1 / recipes[matter].mean), 1};
    if (pictures.normal) {
        material.foliage = false;
    } else {
        material.wrap = content::Wrap::Clamp;
        material.alpha_mode = content::AlphaMode::CutOut;
        material.double_sided = material.foliage;
    }
    return material;
}

} // namespace

content::SharedModel build_model(const content::Material& plain, std::span<const float> errors,
                                 const std::function<void(const Pen&, int)>& draw) {
    content::Model model{.materials = {plain}};
    std::array<uint32_t, matter_count> materials{};
    for (const float error : errors) {
        std::array<content::Mesh, matter_count> meshes;
        draw(Pen(meshes), int(model.levels.size()));
        content::Level& level = model.levels.emplace_back(content::Level{.error = error});
        for (size_t matter = 0; matter < matter_count; ++matter) {
            if (meshes[matter].indices.empty()) continue;
            if (Matter(matter) != Matter::Plain && materials[matter] == 0) {
                materials[matter] = uint32_t(model.materials.size());
                model.materials.push_back(derive_material(plain, matter));
            }
            meshes[matter].material = materials[matter];
            level.meshes.push_back(std::move(meshes[matter]));
        }
    }
    return std::make_shared<content::Model>(std::move(model));
}

} // namespace hg::procgen
