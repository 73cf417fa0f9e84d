#include "formats/supcom/mesh_material.h"

#include "formats/game_pictures.h"
#include "formats/model_pictures.h"

#include <algorithm>

namespace hg::formats {
namespace {

using content::SharedImage;

/// The game keeps the part along +u in alpha and the part along +v in green. A picture saved without alpha is taken
/// as an ordinary normal map.
SharedImage convert_normals(const SharedImage& stored) {
    const bool has_alpha = std::ranges::any_of(stored->values, [](u8vec4 texel) { return texel.a < 255; });
    return with_texels(stored, [&](u8vec4 texel) { return normal_texel(has_alpha ? texel.a : texel.r, texel.g, 255); });
}

} // namespace

content::Material read_mesh_material(ModelSource& source, const MeshSurface& surface) {
    const auto key = [&](const char* role, const std::string& picture) {
        return role + source.find(picture).value_or("");
    };
    content::Material material{.name = surface.albedo, .albedo = source.image(surface.albedo)};
    material.roughness = surface.is_prop ? 0.85f : 0.55f;
    material.foliage = surface.is_plant && surface.cuts_out();
    material.double_sided = material.foliage;
    material.treads = surface.scrolls;
    if (!material.albedo) material.albedo_factor = material.foliage ? neutral_foliage : neutral_albedo;
    if (surface.cuts_out() && has_holes(material.albedo)) material.alpha_mode = content::AlphaMode::CutOut;

    if (const SharedImage normals = source.image(surface.normals))
        material.normal = source.assets().derived_image(key("scm normals ", surface.normals),
                                                        [&] { return convert_normals(normals); });

    SharedImage mask = source.image(surface.spec_team);
    if (!mask) return material;
    // The Seraphim take their team colour as a rim light, where the albedo has alpha.
    if (surface.shader == "seraphim" && material.albedo) {
        mask = source.assets().derived_image(key("scm mask ", surface.spec_team) + key(" ", surface.albedo), [&] {
            return combine(mask, material.albedo,
                           [](u8vec4 texel, u8vec4 albedo) { return u8vec4(glm::u8vec3(texel), albedo.a); });
        });
    }
    set_mask(material, mask, {surface.shader == "aeon" ? 0.5f : 1, 1, 1, surface.is_prop ? 0 : 1});
    return material;
}

} // namespace hg::formats
