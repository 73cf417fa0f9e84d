#pragma once

#include "core/math.h"

#include <cstdint>

namespace hg {

float linear_from_srgb(float encoded);
float srgb_from_linear(float linear);

/// Table look-ups, for whole pictures.
float linear_from_srgb8(uint8_t encoded);
uint8_t srgb8_from_linear(float linear);

vec3 linear_from_srgb(vec3 encoded);

/// The linear colour of 0xRRGGBB.
vec3 hex_color(uint32_t rgb);

inline float luminance(vec3 linear) {
    return glm::dot(linear, vec3(0.2126f, 0.7152f, 0.0722f));
}

} // namespace hg
