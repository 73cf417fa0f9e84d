#include "formats/gltf/material.h"

#include "formats/model_pictures.h"

#include <fmt/format.h>

#include <algorithm>

namespace hg::formats::gltf {
namespace {

using content::Material, content::SharedImage;

constexpr float max_glow = 4;

vec4 unit(vec4 value) {
    return glm::clamp(value, 0.0f, 1.0f);
}

UvMapping read_mapping(const Json& reference) {
    const Json json = reference.extension("KHR_texture_transform");
    const vec2 scale = json["scale"].numbers(vec2(1));
    const float angle = json["rotation"].number(0);
    const vec2 u_axis(std::cos(angle), -std::sin(angle));
    return {json["texCoord"].whole(reference["texCoord"].whole(0)),
            {u_axis * scale.x, vec2(-u_axis.y, u_axis.x) * scale.y, json["offset"].numbers(vec2(0))}};
}

/// One mode serves both axes. Clamping the axis that repeats would smear it, so the other mode wins.
content::Wrap read_wrap(const Json& sampler) {
    constexpr size_t clamp = 33071, mirror = 33648, repeat = 10497;
    const size_t across = sampler["wrapS"].whole(repeat);
    const size_t mode = across == clamp ? sampler["wrapT"].whole(repeat) : across;
    return mode == clamp ? content::Wrap::Clamp : mode == mirror ? content::Wrap::Mirror : content::Wrap::Repeat;
}

/// A vertex has one uv. The first picture asked for chooses it, and pictures on other sets are left out.
class Pictures {
public:
    Pictures(Document& document, MappedMaterial& result) : document_(document), result_(result) {}

    SharedImage get(const Json& reference) {
        if (!reference) return nullptr;
        const Json texture = document_["textures"].at(reference["index"]);
        const UvMapping mapping = read_mapping(reference);
        if (!chosen_) {
            result_.mapping = mapping;
            if (texture["sampler"]) result_.material.wrap = read_wrap(document_["samplers"].at(texture["sampler"]));
            chosen_ = true;
        }
        if (mapping.set != result_.mapping.set || !texture["source"]) return nullptr;
        return document_.image(texture["source"]);
    }

private:
    Document& document_;
    MappedMaterial& result_;
    bool chosen_ = false;
};

/// Metalness and roughness, from either of glTF's two ways to give them.
struct Finish {
    bool specular_glossiness = false;
    vec4 factor{1}; ///< Laid out like a texel of the picture.
    SharedImage picture;

    vec2 at(u8vec4 texel) const {
        if (!specular_glossiness) return {factor.b * float(texel.b) / 255, factor.g * float(texel.g) / 255};
        const vec3 reflectance = vec3(factor) * linear_color(texel) - 0.04f;
        return {std::max({reflectance.r, reflectance.g, reflectance.b, 0.0f}) / 0.96f,
                1 - factor.a * float(texel.a) / 255};
    }
};

/// Metalness is squared because converters give painted wood values around 0.4, and that should not mirror the sky.
vec2 reflection_and_specular(vec2 finish, float mean_roughness) {
    const float metal = finish.x * finish.x;
    const float gloss = 1 - finish.y;
    const float relative_gloss = (gloss + 0.1f) / (1.1f - mean_roughness);
    return {metal * gloss, std::min(glm::mix(Material().mask_factor.g, 0.8f, metal) * relative_gloss, 1.0f)};
}

/// The material has one roughness: the mean over a sample of the picture.
vec2 mean_of(const Finish& finish) {
    if (!finish.picture) return finish.at(u8vec4(255));
    const std::vector<u8vec4>& texels = finish.picture->values;
    const size_t step = (texels.size() / 4099) | 1;
    vec2 sum(0);
    for (size_t i = 0; i < texels.size(); i += step) sum += finish.at(texels[i]);
    return glm::min(sum / float(divide_up(texels.size(), step)), 1.0f);
}

void apply_finish(Document& document, Material& material, const Finish& finish) {
    const vec2 mean = mean_of(finish);
    material.roughness = mean.y;
    material.mask_factor = vec4(reflection_and_specular(mean, mean.y), 0, 0);
    if (!finish.picture) return;
    const auto texel_mask = [&](u8vec4 texel, u8vec4) {
        return u8vec4(glm::round(reflection_and_specular(finish.at(texel), mean.y) * 255.0f), 0, 0);
    };
    const std::string recipe =
        fmt::format("mask {} {} {} {} {} {}", fmt::ptr(finish.picture.get()), finish.specular_glossiness,
                    finish.factor.r, finish.factor.g, finish.factor.b, finish.factor.a);
    set_mask(material, document.converted(recipe, [&] { return combine(finish.picture, nullptr, texel_mask); }));
}

SharedImage scaled_normals(Document& document, const SharedImage& normals, float scale) {
    if (!normals || scale == 1) return normals;
    const auto scaled = [&](u8vec4 texel, u8vec4) {
        const vec2 slope = (vec2(texel) / 127.5f - 1.0f) * std::clamp(scale, -100.0f, 100.0f);
        const vec3 normal = glm::normalize(vec3(slope, std::max(float(texel.b) / 127.5f - 1, 0.01f)));
        return u8vec4(glm::round((normal + 1.0f) * 127.5f), 255);
    };
    return document.converted(fmt::format("normals {} {}", fmt::ptr(normals.get()), scale),
                              [&] { return combine(normals, nullptr, scaled); });
}

} // namespace

MappedMaterial read_material(Document& document, const Json& json) {
    if (!json) return {{.albedo_factor = neutral_albedo}};
    MappedMaterial result{{.name = std::string(json["name"].text())}};
    Material& material = result.material;
    Pictures pictures(document, result);

    const Json glossy = json.extension("KHR_materials_pbrSpecularGlossiness");
    const Json metallic = json["pbrMetallicRoughness"];
    const Json albedo = glossy ? glossy["diffuseTexture"] : metallic["baseColorTexture"];
    material.albedo = pictures.get(albedo);
    material.albedo_factor = unit((glossy ? glossy["diffuseFactor"] : metallic["baseColorFactor"]).numbers(vec4(1)));
    if (albedo && !material.albedo) material.albedo_factor *= neutral_albedo;

    const std::string_view alpha_mode = json["alphaMode"].text();
    if (alpha_mode == "MASK") material.alpha_mode = content::AlphaMode::CutOut;
    if (alpha_mode == "BLEND") material.alpha_mode = content::AlphaMode::Blend;
    material.alpha_cutoff = json["alphaCutoff"].number(0.5f);
    material.double_sided = json["doubleSided"].flag();

    // An unlit model would shine at night and lose its shadows; matte keeps its flat colours.
    if (json.extension("KHR_materials_unlit")) {
        material.mask_factor = vec4(0);
        material.roughness = 1;
        return result;
    }
    material.normal =
        scaled_normals(document, pictures.get(json["normalTexture"]), json["normalTexture"]["scale"].number(1));

    const Json finish_texture = glossy ? glossy["specularGlossinessTexture"] : metallic["metallicRoughnessTexture"];
    const Finish finish{
        bool(glossy),
        unit(glossy ? vec4(glossy["specularFactor"].numbers(vec3(1)), glossy["glossinessFactor"].number(1))
                    : vec4(1, metallic["roughnessFactor"].number(1), metallic["metallicFactor"].number(1), 1)),
        pictures.get(finish_texture)};
    if (finish.picture || !finish_texture) apply_finish(document, material, finish);
    // In that model a metal's colour is all in its specular factor.
    if (glossy && !albedo && !finish_texture)
        material.albedo_factor = unit(material.albedo_factor + vec4(vec3(finish.factor) * finish.at(u8vec4(255)).x, 0));

    const vec3 emitted = glm::clamp(json["emissiveFactor"].numbers(vec3(0)), 0.0f, 1.0f);
    if (emitted == vec3(0)) return result;
    const SharedImage emission = pictures.get(json["emissiveTexture"]);
    const float strength = json.extension("KHR_materials_emissive_strength")["emissiveStrength"].number(1);
    if (emission || !json["emissiveTexture"])
        apply_emission(material, emitted, emission, std::clamp(strength, 0.0f, max_glow));
    return result;
}

} // namespace hg::formats::gltf
