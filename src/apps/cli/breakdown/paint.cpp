#include "apps/cli/breakdown/paint.h"

#include <glm/glm.hpp>

#include <algorithm>
#include <cmath>
#include <functional>

namespace hg::cli {
namespace {

using glm::vec2, glm::vec3, glm::vec4;

const vec3 empty(0.07f, 0.08f, 0.1f);

size_t pixel_count(const Picture& image) {
    return size_t(image.size.width) * size_t(image.size.height);
}

vec4 texel_of(const Picture& image, size_t pixel) {
    vec4 texel(0);
    for (int i = 0; i < (image.rgba.empty() ? image.channels : 4); ++i) {
        const float value = image.rgba.empty() ? image.values[pixel * size_t(image.channels) + size_t(i)]
                                               : float(image.rgba[4 * pixel + size_t(i)]) / 255;
        texel[i] = std::isfinite(value) ? value : 0;
    }
    return texel;
}

/// From 0 to 1 over all of a channel's values but zero and the rarest at either end.
std::function<float(vec4)> stretch(const Picture& image, int channel) {
    std::vector<float> values;
    for (size_t pixel = 0; pixel < pixel_count(image); pixel += 7)
        if (const float value = texel_of(image, pixel)[channel]; value != 0) values.push_back(value);
    std::ranges::sort(values);
    const size_t rare = values.size() / 200;
    const vec2 range = values.empty() ? vec2(0, 1) : vec2(values[rare], values[values.size() - 1 - rare]);
    return [=](vec4 texel) { return (texel[channel] - range.x) / std::max(range.y - range.x, 1e-12f); };
}

/// Narkowicz's fit of the ACES curve.
vec3 develop(vec3 radiance) {
    const vec3 x = 0.6f * glm::max(radiance, 0.0f);
    return glm::pow(x * (2.51f * x + 0.03f) / (x * (2.43f * x + 0.59f) + 0.14f), vec3(1 / 2.2f));
}

vec3 class_color(vec4 texel) {
    switch (SurfaceClass(std::lround(texel.r))) {
    case SurfaceClass::Boat: return {0.98f, 0.6f, 0.15f};
    case SurfaceClass::Sea: return {0.13f, 0.36f, 0.68f};
    case SurfaceClass::Building: return {0.82f, 0.27f, 0.25f};
    case SurfaceClass::BuildingWater: return {0.3f, 0.9f, 0.9f};
    case SurfaceClass::Icon: return {1, 0.93f, 0.3f};
    default: return {0.25f, 0.28f, 0.3f};
    }
}

vec3 heat_color(vec4 texel) {
    const std::array<vec3, 4> ramp{vec3(0.15f, 0.25f, 0.65f), {0.8f, 0.25f, 0.5f}, {1, 0.7f, 0.2f}, {1, 1, 1}};
    if (texel.r < 1) return empty;
    const float place = 3 * std::min(std::log2(texel.r) / 5, 0.999f);
    return glm::mix(ramp.at(size_t(place)), ramp.at(size_t(place) + 1), glm::fract(place));
}

std::function<vec3(vec4)> brush(const Picture& image, Paint how) {
    switch (how) {
    case Paint::AsItIs: break;
    case Paint::Radiance: return [](vec4 texel) { return develop(texel); };
    case Paint::Submerged: return [](vec4 texel) { return develop(vec3(texel) * texel.a); };
    case Paint::Glow: return [](vec4 texel) { return vec3(std::sqrt(std::abs(texel.a))); };
    case Paint::Share: return [](vec4 texel) { return vec3(texel.r); };
    case Paint::Nearness:
        return [red = stretch(image, 0)](vec4 texel) {
            return texel.r == 0
                       ? empty
                       : glm::mix(vec3(0.27f, 0.33f, 0.42f), vec3(1, 0.98f, 0.92f), std::max(red(texel), 0.0f));
        };
    case Paint::Channels:
        return [red = stretch(image, 0), green = stretch(image, 1), blue = stretch(image, 2)](vec4 texel) {
            return vec3(red(texel), green(texel), blue(texel));
        };
    case Paint::Surf:
        return [height = stretch(image, 0)](vec4 texel) {
            const vec3 water = glm::mix(vec3(0.03f, 0.15f, 0.35f), vec3(0.3f, 0.65f, 0.85f), height(texel));
            return glm::mix(glm::mix(water, vec3(0.4f, 0.3f, 0.2f), 0.5f * texel.b), vec3(1), std::min(texel.g, 1.0f));
        };
    case Paint::Normals: return [](vec4 texel) { return vec3(texel) == vec3(0) ? empty : 0.5f + 0.5f * vec3(texel); };
    case Paint::Classes: return class_color;
    case Paint::Heat: return heat_color;
    }
    return [](vec4 texel) { return vec3(texel); };
}

} // namespace

Picture paint(const Picture& image, Paint how) {
    const std::function<vec3(vec4)> color_of = brush(image, how);
    Picture picture{.size = image.size, .rgba = std::vector<uint8_t>(4 * pixel_count(image), 255)};
    for (size_t pixel = 0; pixel < pixel_count(image); ++pixel) {
        const vec3 color = glm::clamp(color_of(texel_of(image, pixel)), 0.0f, 1.0f);
        for (int i = 0; i < 3; ++i) picture.rgba[4 * pixel + size_t(i)] = uint8_t(std::lround(255 * color[i]));
    }
    return picture;
}

} // namespace hg::cli
