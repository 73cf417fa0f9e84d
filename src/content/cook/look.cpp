#include "content/cook/look.h"

#include "core/color.h"

namespace hg::content {
namespace {

u8vec4 nearest_texel(const SharedImage& image, vec2 uv, Wrap wrap) {
    if (!image) return u8vec4(255);
    if (std::min(uv.x, uv.y) < 0 || std::max(uv.x, uv.y) >= 1) {
        if (wrap == Wrap::Repeat) uv = glm::fract(uv);
        if (wrap == Wrap::Mirror) uv = 1.0f - glm::abs(2.0f * glm::fract(uv / 2.0f) - 1.0f);
        uv = glm::clamp(uv, 0.0f, 1.0f);
    }
    return image->clamped(int(uv.x * float(image->size.x)), int(uv.y * float(image->size.y)));
}

vec3 decode(u8vec4 color) {
    return {linear_from_srgb8(color.r), linear_from_srgb8(color.g), linear_from_srgb8(color.b)};
}

} // namespace

Look look_at(const Material& material, vec2 uv, vec3 tint) {
    const vec3 albedo = decode(nearest_texel(material.albedo, uv, material.wrap)) * vec3(material.albedo_factor) * tint;
    const vec4 mask = vec4(nearest_texel(material.mask, uv, material.wrap)) / 255.0f * material.mask_factor;
    return {.albedo = albedo * (1 - mask.a),
            .team = (material.team_multiplies ? albedo : vec3(1)) * mask.a,
            .glow = albedo * (material.glows_at_night ? 0 : mask.b)};
}

bool is_solid_at(const Material& material, vec2 uv, float vertex_alpha) {
    constexpr float faintest_glass = 0.1f;
    if (material.alpha_mode == AlphaMode::Opaque) return true;
    const float texel_alpha = float(nearest_texel(material.albedo, uv, material.wrap).a) / 255;
    return texel_alpha * material.albedo_factor.a * vertex_alpha >=
           (material.alpha_mode == AlphaMode::CutOut ? material.alpha_cutoff : faintest_glass);
}

bool is_see_through(const Triangle& triangle, const Material& material) {
    if (material.alpha_mode != AlphaMode::CutOut) return material.alpha_mode == AlphaMode::Blend;
    constexpr int steps = 5;
    for (int i = 0; i < steps; ++i) {
        for (int k = 0; i + k < steps; ++k) {
            const vec2 weights = (vec2(i, k) + 0.2f) / (steps - 0.4f);
            if (!is_solid_at(material, triangle.uv_at(weights), triangle.alpha_at(weights))) return true;
        }
    }
    return false;
}

vec3 linear_color(const Vertex& vertex) {
    return decode(vertex.color);
}

float difference(const Look& a, const Look& b) {
    // The slope of the square root, taken at the mean, also serves looks that a correction has made negative.
    const auto squared = [](vec3 x, vec3 y) {
        return glm::dot((x - y) * (x - y), 1.0f / (2.0f * (glm::abs(x) + glm::abs(y)) + 0.02f));
    };
    return std::sqrt((squared(a.albedo, b.albedo) + squared(a.team, b.team) + squared(a.glow, b.glow)) / 3);
}

} // namespace hg::content
