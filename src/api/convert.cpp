#include "api/convert.h"

#include "core/color.h"
#include "core/error.h"

#include <glm/gtc/packing.hpp>

#include <algorithm>
#include <cstring>

namespace hg {

Rotation Rotation::from_yaw(float yaw) {
    return {0, std::sin(yaw / 2), 0, std::cos(yaw / 2)};
}

Color Color::from_hex(uint32_t rgb) {
    const vec3 linear = hex_color(rgb & 0xFFFFFF);
    return {linear.r, linear.g, linear.b};
}

namespace api {
namespace {

template <typename Stored, typename Decode> std::vector<float> decode_all(const Bytes& bytes, Decode decode) {
    std::vector<float> values(bytes.size() / sizeof(Stored));
    for (size_t i = 0; i < values.size(); ++i) {
        Stored stored;
        std::memcpy(&stored, &bytes[i * sizeof(Stored)], sizeof(Stored));
        values[i] = decode(stored);
    }
    return values;
}

std::vector<float> decode_values(const graph::Capture& capture) {
    using enum gpu::Format;
    switch (capture.desc.format) {
    case R8:
    case Rg8: return decode_all<uint8_t>(capture.texels, glm::unpackUnorm1x8);
    case R16F:
    case Rg16F:
    case Rgba16F: return decode_all<uint16_t>(capture.texels, glm::unpackHalf1x16);
    case R32U: return decode_all<uint32_t>(capture.texels, [](uint32_t word) { return float(word); });
    default: return decode_all<float>(capture.texels, std::identity());
    }
}

} // namespace

void require_finite(std::string_view what, std::initializer_list<double> numbers) {
    if (!std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); }))
        fail("{} must be finite", what);
}

void require_positive(std::string_view what, double number) {
    if (!(number > 0 && std::isfinite(number))) fail("{} must be positive, not {}", what, number);
}

content::SharedImage to_image(const Picture& picture, std::string_view what) {
    if (picture.rgba.empty() && picture.values.empty()) return nullptr;
    const ivec2 size = to_glm(picture.size);
    if (size.x < 1 || size.y < 1 || picture.rgba.size() != 4 * size_t(size.x) * size_t(size.y)) {
        fail("{} must have four bytes for each of its {}x{} pixels", what, size.x, size.y);
    }
    const auto image = std::make_shared<content::Image>(size);
    std::memcpy(static_cast<void*>(image->values.data()), picture.rgba.data(), picture.rgba.size());
    return image;
}

Picture to_picture(graph::Capture capture) {
    const ivec2 size = capture.desc.size;
    Picture picture{.size = {size.x, size.y}};
    if (capture.desc.format == gpu::Format::Rgba8 || capture.desc.format == gpu::Format::Rgba8Srgb) {
        picture.rgba = std::move(capture.texels);
    } else {
        picture.values = decode_values(capture);
        picture.channels = int(picture.values.size() / (size_t(size.x) * size_t(size.y)));
    }
    return picture;
}

uint8_t to_surface_function(int number) {
    require_within("a surface function's number", number, 0, max_surface_function);
    return uint8_t(number);
}

} // namespace api
} // namespace hg
