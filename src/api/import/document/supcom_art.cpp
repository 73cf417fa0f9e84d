#include "api/import/document/supcom_art.h"

#include "core/color.h"
#include "procgen/field.h"

#include <algorithm>
#include <bit>

namespace hg::document {
namespace {

using content::Image;

constexpr unsigned max_side = 2048;
constexpr int least_decal_side = 256;

ivec2 game_size(ivec2 size) {
    const auto fit = [](int side) { return int(std::clamp(std::bit_ceil(unsigned(side)), 4u, max_side)); };
    return {fit(size.x), fit(size.y)};
}

template <typename Texel> Image paint(ivec2 size, const Texel& texel) {
    return procgen::make_grid(size, [&](int x, int y) { return u8vec4(texel((vec2(x, y) + 0.5f) / vec2(size))); });
}

u8vec4 tinted(vec4 stored, vec3 tint) {
    const vec3 linear = glm::min(linear_from_srgb(vec3(stored) / 255.0f) * tint, 1.0f);
    return {srgb8_from_linear(linear.r), srgb8_from_linear(linear.g), srgb8_from_linear(linear.b), stored.a + 0.5f};
}

} // namespace

vec4 sample_image(const Image& image, vec2 uv, bool wraps) {
    const vec2 place = (wraps ? glm::fract(uv) : glm::clamp(uv, 0.0f, 1.0f)) * vec2(image.size) - 0.5f;
    const vec2 share = glm::fract(place);
    const auto at = [&](int right, int down) {
        ivec2 texel = ivec2(glm::floor(place)) + ivec2(right, down);
        if (wraps) texel = (texel + image.size) % image.size;
        return vec4(image.clamped(texel.x, texel.y));
    };
    return glm::mix(glm::mix(at(0, 0), at(1, 0), share.x), glm::mix(at(0, 1), at(1, 1), share.x), share.y);
}

Image stratum_albedo(const content::Layer& layer, std::optional<uint8_t> alpha) {
    return paint(game_size(layer.albedo->size), [&](vec2 uv) {
        const u8vec4 texel = tinted(sample_image(*layer.albedo, uv, true), layer.tint);
        return u8vec4(texel.r, texel.g, texel.b, alpha.value_or(texel.a));
    });
}

Image stratum_normal(const content::Layer& layer) {
    if (!layer.normal) return Image({4, 4}, {128, 128, 255, 255});
    return paint(game_size(layer.normal->size), [&](vec2 uv) {
        const u8vec4 texel(sample_image(*layer.normal, uv, true) + 0.5f);
        return u8vec4(texel.r, 255 - texel.g, texel.b, 255);
    });
}

Image decal_picture(const content::DecalKind& kind, vec2 repeats, vec2 feather, vec4 tint) {
    const content::SharedImage& source = is_relief(kind) ? kind.normal : kind.albedo;
    return paint(game_size(glm::max(source ? source->size : ivec2(0), least_decal_side)), [&](vec2 uv) {
        vec4 texel = source ? sample_image(*source, uv * repeats, repeats != vec2(1)) : vec4(255);
        const vec2 fade = glm::smoothstep(vec2(0), glm::max(feather, 1e-6f), glm::min(uv, 1.0f - uv));
        texel.a = std::min(texel.a * tint.a * fade.x * fade.y, 255.0f);
        return is_relief(kind) ? u8vec4(texel.a + 0.5f, 255.5f - texel.g, 0, texel.r + 0.5f) : tinted(texel, tint);
    });
}

} // namespace hg::document
