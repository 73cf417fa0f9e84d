#include "formats/model_pictures.h"

#include "core/color.h"

#include <algorithm>

namespace hg::formats {
namespace {

using content::Image, content::SharedImage;

float largest(vec3 color) {
    return std::max({color.r, color.g, color.b});
}

/// Glow emits the albedo, so the albedo takes on the emitted colour as far as it glows.
vec3 glowing_albedo(vec3 albedo, vec3 emitted) {
    return albedo * (1 - largest(emitted)) + emitted;
}

} // namespace

SharedImage enlarged(const SharedImage& image, ivec2 size) {
    if (!image || image->size == size) return image;
    const auto result = std::make_shared<Image>(size);
    const vec2 step = vec2(image->size) / vec2(size);
    parallel_for(size_t(size.y), [&](size_t y) {
        for (int x = 0; x < size.x; ++x) {
            const vec2 place = (vec2(x, y) + 0.5f) * step - 0.5f;
            const ivec2 corner(glm::floor(place));
            const vec2 share = place - vec2(corner);
            const auto along = [&](int row) {
                return glm::mix(vec4(image->clamped(corner.x, row)), vec4(image->clamped(corner.x + 1, row)), share.x);
            };
            result->at(x, int(y)) = glm::mix(along(corner.y), along(corner.y + 1), share.y) + 0.5f;
        }
    });
    return result;
}

ivec2 common_size(const SharedImage& a, const SharedImage& b) {
    if (!a || !b) return a ? a->size : b ? b->size : ivec2(1);
    // Taking each axis apart could turn a long row and a tall column into a huge square.
    return a->values.size() >= b->values.size() ? a->size : b->size;
}

vec3 linear_color(u8vec4 srgb) {
    return {linear_from_srgb8(srgb.r), linear_from_srgb8(srgb.g), linear_from_srgb8(srgb.b)};
}

u8vec4 encode_color(vec4 linear) {
    const auto unit = [&](int i) { return linear[i] > 0 ? std::min(linear[i], 1.0f) : 0.0f; };
    return {srgb8_from_linear(unit(0)), srgb8_from_linear(unit(1)), srgb8_from_linear(unit(2)),
            std::lround(unit(3) * 255)};
}

bool has_holes(const SharedImage& image) {
    return image && std::ranges::any_of(image->values, [](u8vec4 texel) { return texel.a < 128; });
}

void set_mask(content::Material& material, const SharedImage& mask, vec4 factor) {
    const bool varies = std::ranges::adjacent_find(mask->values, std::not_equal_to()) != mask->values.end();
    material.mask = varies ? mask : nullptr;
    material.mask_factor = varies ? factor : factor * vec4(mask->values[0]) / 255.0f;
}

void apply_emission(content::Material& material, vec3 emitted, const SharedImage& picture, float strength) {
    if (largest(emitted) == 0) return;
    const vec3 tint = material.albedo_factor;
    material.albedo_factor = vec4(picture ? vec3(1) : glowing_albedo(tint, emitted), material.albedo_factor.a);
    if (picture) {
        material.albedo = combine(material.albedo, picture, [&](u8vec4 albedo, u8vec4 emission) {
            const vec3 color = glowing_albedo(tint * linear_color(albedo), emitted * linear_color(emission));
            return encode_color(vec4(color, float(albedo.a) / 255));
        });
    }
    const SharedImage mask = combine(material.mask, picture, [&](u8vec4 texel, u8vec4 emission) {
        return u8vec4(texel.r, texel.g, std::lround(largest(emitted * linear_color(emission)) * 255), texel.a);
    });
    set_mask(material, mask, vec4(vec2(material.mask_factor), strength, material.mask_factor.a));
}

} // namespace hg::formats
