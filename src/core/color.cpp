#include "core/color.h"

#include <array>
#include <cmath>

namespace hg {
namespace {

// The curve is steepest at black, where one step of this table is still under half a code.
constexpr size_t encoding_steps = 8192;

const auto decoding_table = [] {
    std::array<float, 256> table{};
    for (size_t i = 0; i < table.size(); ++i) table[i] = linear_from_srgb(float(i) / 255);
    return table;
}();

const auto encoding_table = [] {
    std::array<uint8_t, encoding_steps + 1> table{};
    for (size_t i = 0; i < table.size(); ++i) {
        table[i] = uint8_t(std::lround(255 * srgb_from_linear(float(i) / encoding_steps)));
    }
    return table;
}();

} // namespace

float linear_from_srgb(float encoded) {
    return encoded <= 0.04045f ? encoded / 12.92f : std::pow((encoded + 0.055f) / 1.055f, 2.4f);
}

float srgb_from_linear(float linear) {
    return linear <= 0.0031308f ? linear * 12.92f : 1.055f * std::pow(linear, 1 / 2.4f) - 0.055f;
}

float linear_from_srgb8(uint8_t encoded) {
    return decoding_table[encoded];
}

uint8_t srgb8_from_linear(float linear) {
    const float level = linear > 0 ? std::min(linear, 1.0f) : 0.0f; // NaN becomes black.
    return encoding_table[(size_t(level * 2 * encoding_steps) + 1) / 2];
}

vec3 linear_from_srgb(vec3 encoded) {
    return {linear_from_srgb(encoded.r), linear_from_srgb(encoded.g), linear_from_srgb(encoded.b)};
}

vec3 hex_color(uint32_t rgb) {
    return linear_from_srgb(vec3(rgb >> 16, (rgb >> 8) & 255, rgb & 255) / 255.0f);
}

} // namespace hg
