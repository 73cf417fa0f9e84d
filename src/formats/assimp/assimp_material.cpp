#include "formats/assimp/assimp_material.h"

#include "formats/model_pictures.h"

#include <algorithm>
#include <map>

namespace hg::formats {
namespace {

using content::SharedImage;

float unit_or(float value, float fallback) {
    return std::isfinite(value) ? std::clamp(value, 0.0f, 1.0f) : fallback;
}

vec3 read_color(const aiMaterial& stored, const char* key, unsigned type, unsigned index) {
    aiColor3D color;
    stored.Get(key, type, index, color);
    return {unit_or(color.r, 0), unit_or(color.g, 0), unit_or(color.b, 0)};
}

/// OBJ exporters put both heights and normals under "map_Bump". Heights are grey, and normals mostly blue.
bool holds_normals(const SharedImage& image) {
    const auto is_blue = [](u8vec4 texel) { return texel.b > texel.r + 16; };
    return image && size_t(std::ranges::count_if(image->values, is_blue)) > image->values.size() / 4;
}

class MaterialReader {
public:
    MaterialReader(ModelSource& source, const aiScene& scene) : source_(source), scene_(scene) {}

    content::Material read(const aiMaterial& stored) {
        content::Material material{.name = stored.GetName().C_Str(), .albedo = picture(stored, aiTextureType_DIFFUSE)};
        // The picture replaces the colour, which exporters often leave dark.
        if (stored.GetTextureCount(aiTextureType_DIFFUSE) == 0)
            material.albedo_factor = vec4(read_color(stored, AI_MATKEY_COLOR_DIFFUSE), 1);
        else if (!material.albedo)
            material.albedo_factor = neutral_albedo;

        material.normal = picture(stored, aiTextureType_NORMALS);
        if (const SharedImage bump = picture(stored, aiTextureType_HEIGHT); !material.normal && holds_normals(bump))
            material.normal = bump;

        // Walter et al. 2007 relate Phong's exponent to the width of a highlight, which is roughness squared.
        float exponent = 0;
        stored.Get(AI_MATKEY_SHININESS, exponent);
        if (exponent > 0) material.roughness = std::max(std::pow(2 / (exponent + 2), 0.25f), 0.3f);

        read_opacity(stored, material);
        const SharedImage emission = picture(stored, aiTextureType_EMISSIVE);
        apply_emission(material, emission ? vec3(1) : read_color(stored, AI_MATKEY_COLOR_EMISSIVE), emission, 1);
        return material;
    }

private:
    SharedImage picture(const aiMaterial& stored, aiTextureType type) {
        aiString name;
        if (stored.GetTexture(type, 0, &name) != AI_SUCCESS) return nullptr;
        const aiTexture* texture = scene_.GetEmbeddedTexture(name.C_Str());
        if (!texture || texture->mHeight != 0) return source_.image(name.C_Str());
        const auto [found, is_new] = embedded_.try_emplace(texture);
        const ByteSpan bytes(reinterpret_cast<const uint8_t*>(texture->pcData), texture->mWidth);
        if (is_new) found->second = source_.embedded_image(bytes, name.C_Str());
        return found->second;
    }

    void read_opacity(const aiMaterial& stored, content::Material& material) {
        const SharedImage outline = picture(stored, aiTextureType_OPACITY);
        if (outline && outline != material.albedo) {
            const int channel = has_holes(outline) ? 3 : 0;
            material.albedo = combine(material.albedo, outline, [&](u8vec4 albedo, u8vec4 texel) {
                return u8vec4(glm::u8vec3(albedo), texel[channel]);
            });
        }
        if (has_holes(material.albedo)) {
            material.alpha_mode = content::AlphaMode::CutOut;
            material.double_sided = true;
            return;
        }
        // Exporters disagree on which end means opaque, and nobody models what cannot be seen.
        float opacity = 1;
        stored.Get(AI_MATKEY_OPACITY, opacity);
        if (!(opacity > 0 && opacity < 1)) return;
        material.alpha_mode = content::AlphaMode::Blend;
        material.albedo_factor.a = opacity;
    }

    ModelSource& source_;
    const aiScene& scene_;
    std::map<const aiTexture*, SharedImage> embedded_;
};

} // namespace

std::vector<content::Material> read_assimp_materials(ModelSource& source, const aiScene& scene) {
    MaterialReader reader(source, scene);
    std::vector<content::Material> materials(scene.mNumMaterials);
    for (size_t i = 0; i < materials.size(); ++i) materials[i] = reader.read(*scene.mMaterials[i]);
    return materials;
}

} // namespace hg::formats
