#include <highground/files.hpp>
#include <highground/import.hpp>

#include "api/import/input.h"
#include "api/import/to_picture.h"
#include "core/color.h"
#include "core/error.h"
#include "core/text.h"
#include "formats/images/images.h"

#include <algorithm>
#include <cstring>

namespace hg {
namespace {

namespace fs = std::filesystem;
using content::Grid, content::Image;

enum class PictureFormat : uint8_t { Png, Jpeg, Exr, Pfm };

std::optional<PictureFormat> format_of(const fs::path& path) {
    const std::string extension = lower_case(path.extension().string());
    if (extension == ".png") return PictureFormat::Png;
    if (extension == ".jpg" || extension == ".jpeg") return PictureFormat::Jpeg;
    if (extension == ".exr") return PictureFormat::Exr;
    if (extension == ".pfm") return PictureFormat::Pfm;
    return std::nullopt;
}

bool is_whole(const Picture& picture) {
    if (picture.size.width <= 0 || picture.size.height <= 0) return false;
    const size_t pixels = size_t(picture.size.width) * size_t(picture.size.height);
    if (!picture.rgba.empty()) return picture.rgba.size() == 4 * pixels;
    return picture.channels > 0 && picture.values.size() == size_t(picture.channels) * pixels;
}

template <typename Read> auto map_pixels(const Picture& picture, const Read& read) {
    Grid<decltype(read(size_t()))> grid({picture.size.width, picture.size.height});
    for (size_t pixel = 0; pixel < grid.values.size(); ++pixel) grid.values[pixel] = read(pixel);
    return grid;
}

/// One channel becomes grey, a missing third is zero, and a fourth is dropped.
vec3 values_at(const Picture& picture, size_t pixel) {
    if (!picture.rgba.empty()) {
        const uint8_t* rgba = &picture.rgba[4 * pixel];
        return {linear_from_srgb8(rgba[0]), linear_from_srgb8(rgba[1]), linear_from_srgb8(rgba[2])};
    }
    const float* values = &picture.values[pixel * size_t(picture.channels)];
    if (picture.channels == 1) return vec3(values[0]);
    return {values[0], values[1], picture.channels > 2 ? values[2] : 0};
}

/// The values that become black and white.
vec2 shown_range(const Picture& picture, Layer layer) {
    if (layer == Layer::Radiance) return {0, 1};
    if (layer == Layer::Normal) return {-1, 1};
    if (layer == Layer::Class) return {0, 255};
    vec2 range(infinity, -infinity);
    for (const float value : picture.values)
        if (std::isfinite(value)) range = {std::min(range.x, value), std::max(range.y, value)};
    return range.x < range.y ? range : vec2(0, 1);
}

Image to_image(const Picture& picture, Layer layer) {
    if (!picture.rgba.empty()) {
        return map_pixels(picture, [&](size_t pixel) {
            const uint8_t* rgba = &picture.rgba[4 * pixel];
            return u8vec4(rgba[0], rgba[1], rgba[2], rgba[3]);
        });
    }
    const vec2 range = shown_range(picture, layer);
    const auto to_byte = [&](float value) {
        const float share = std::isnan(value) ? 0 : glm::clamp((value - range.x) / (range.y - range.x), 0.0f, 1.0f);
        return layer == Layer::Radiance ? srgb8_from_linear(share) : uint8_t(std::lround(255 * share));
    };
    return map_pixels(picture, [&](size_t pixel) {
        const vec3 values = values_at(picture, pixel);
        return u8vec4(to_byte(values.x), to_byte(values.y), to_byte(values.z), 255);
    });
}

Bytes encode(const Picture& picture, PictureFormat format, Layer layer) {
    if (format == PictureFormat::Png) return formats::encode_png(to_image(picture, layer));
    if (format == PictureFormat::Jpeg) return formats::encode_jpeg(to_image(picture, layer));

    const auto encode_floats = [&](const auto& grid) {
        return format == PictureFormat::Exr ? formats::encode_exr(grid) : formats::encode_pfm(grid);
    };
    if (picture.rgba.empty() && picture.channels == 1)
        return encode_floats(map_pixels(picture, [&](size_t pixel) { return picture.values[pixel]; }));
    return encode_floats(map_pixels(picture, [&](size_t pixel) { return values_at(picture, pixel); }));
}

} // namespace

Picture load_picture(const fs::path& path, const ImportOptions& options) {
    return stages::to_picture(formats::decode_image(api::storage_of(options).read(path), path.string()));
}

bool can_save_picture_as(const fs::path& path) {
    return format_of(path).has_value();
}

Bytes encode_picture(const Picture& picture, const fs::path& name, Layer layer) {
    const std::optional<PictureFormat> format = format_of(name);
    if (!format) fail("{}: a picture's name must end in .png, .jpg, .exr or .pfm", name.string());
    if (!is_whole(picture)) fail("{}: the picture's pixels do not match its size", name.string());
    return encode(picture, *format, layer);
}

void save_picture(const Picture& picture, const fs::path& path, Layer layer) {
    write_file(path, encode_picture(picture, path, layer));
}

} // namespace hg
