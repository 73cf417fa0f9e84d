#pragma once

#include "content/grid.h"
#include "core/files.h"

#include <functional>
#include <string>

namespace hg::formats {

inline constexpr int max_image_side = 32768;
inline constexpr int64_t max_image_pixels = int64_t(16385) * 16385;

/// Clamps, and takes NaN as 0.
inline uint8_t unorm8(float value) {
    return value > 0 ? uint8_t(std::lround(std::min(value, 1.0f) * 255)) : 0;
}

/// The size, or an Error if it is empty or past the limits above.
ivec2 checked_image_size(int64_t width, int64_t height, const std::string& name);

/// Is told a picture's size before its memory is allocated, and may throw.
using OnSize = std::function<void(ivec2)>;

/// Decodes PNG, JPEG, DDS, TGA or BMP, whatever the name says; `name` is for messages. Row 0 is the picture's top;
/// of a DDS file it is the first stored row of the largest level of the first face. DDS files of one channel
/// become grey, those of two have no blue, and values beyond 1 are clamped.
content::Image decode_image(ByteSpan bytes, const std::string& name, const OnSize& on_size = [](ivec2) {});

/// The first channel of a PNG file as it is stored: up to 65535 in a 16-bit file, and else up to 255.
content::Grid<uint16_t> decode_grey_png(ByteSpan bytes, const std::string& name);

/// The channel Y, R or Z of an OpenEXR file, or else its first.
content::Grid<float> decode_grey_exr(ByteSpan bytes, const std::string& name);

/// Tuned for speed rather than size. An opaque picture is stored without alpha.
Bytes encode_png(const content::Image& image);

/// Sixteen-bit grey.
Bytes encode_png(const content::Grid<uint16_t>& image);

/// Drops alpha, and keeps colour at full resolution.
Bytes encode_jpeg(const content::Image& image, int quality = 92);

/// Values are stored unscaled, as 32-bit floats, in the channel Y or in R, G and B.
Bytes encode_exr(const content::Grid<float>& image);
Bytes encode_exr(const content::Grid<vec3>& image);

/// Portable float maps, whose rows run from the bottom up. Values are stored unscaled.
Bytes encode_pfm(const content::Grid<float>& image);
Bytes encode_pfm(const content::Grid<vec3>& image);

} // namespace hg::formats
