#include "formats/heightmap/height_samples.h"

#include "core/text.h"
#include "formats/extensions.h"
#include "formats/images/images.h"

#include <algorithm>

namespace hg::formats {
namespace {

using namespace std::string_view_literals;

template <typename T, typename Height> HeightSamples samples_of(const content::Grid<T>& picture, Height height) {
    HeightSamples samples{content::Grid<float>(picture.size)};
    std::ranges::transform(picture.values, samples.values.values.begin(), height);
    return samples;
}

} // namespace

bool is_raw_path(const std::filesystem::path& path) {
    return has_extension(path, raw_extensions);
}

bool is_picture_path(const std::filesystem::path& path) {
    return has_extension(path, height_picture_extensions);
}

std::optional<HeightSamples> read_deep_picture(ByteSpan bytes, const std::string& name) {
    const std::string_view signature = as_text(bytes).substr(0, 4);
    if (signature == "v/1\x01") return HeightSamples{decode_grey_exr(bytes, name)};
    for (const std::string_view tiff : {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv})
        if (signature == tiff) return read_tiff(bytes, name);
    return std::nullopt;
}

HeightSamples read_height_samples(ByteSpan bytes, const std::filesystem::path& path, std::optional<int> raw_width) {
    const std::string name = path.string();
    if (is_raw_path(path)) return read_raw(bytes, name, has_extension(path, {{".r32"sv}}), raw_width);
    if (std::optional<HeightSamples> samples = read_deep_picture(bytes, name)) return std::move(*samples);
    if (as_text(bytes).starts_with("\x89PNG"))
        return samples_of(decode_grey_png(bytes, name), [](uint16_t grey) { return grey; });
    return samples_of(decode_image(bytes, name), [](u8vec4 pixel) { return pixel.r; });
}

} // namespace hg::formats
