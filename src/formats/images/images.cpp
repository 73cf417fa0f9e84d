#include "formats/images/images.h"

#include "core/error.h"
#include "core/text.h"
#include "formats/images/decoders.h"

#include <algorithm>

namespace hg::formats {

ivec2 checked_image_size(int64_t width, int64_t height, const std::string& name) {
    if (width < 1 || height < 1) fail("{}: the picture is empty ({}×{})", name, width, height);
    if (width > max_image_side || height > max_image_side || width * height > max_image_pixels)
        fail("{}: {}×{} is past the limit of {} pixels a side and {} in all", name, width, height, max_image_side,
             max_image_pixels);
    return {width, height};
}

void check_file_can_hold(ByteSpan bytes, size_t least_bytes, ivec2 size, const std::string& name) {
    if (bytes.size() < least_bytes) fail("{}: the file is too short for a picture of {}×{}", name, size.x, size.y);
}

void make_opaque_if_invisible(content::Image& image) {
    if (std::ranges::any_of(image.values, [](u8vec4 pixel) { return pixel.a != 0; })) return;
    for (u8vec4& pixel : image.values) pixel.a = 255;
}

content::Image decode_image(ByteSpan bytes, const std::string& name, const OnSize& on_size) {
    const std::string_view start = as_text(bytes);
    if (start.starts_with("\x89PNG")) return decode_png(bytes, name, on_size);
    if (start.starts_with("\xff\xd8")) return decode_jpeg(bytes, name, on_size);
    if (start.starts_with("DDS ")) return decode_dds(bytes, name, on_size);
    if (start.starts_with("BM")) return decode_bmp(bytes, name, on_size);
    if (looks_like_tga(bytes)) return decode_tga(bytes, name, on_size);
    fail("{}: not a PNG, JPEG, DDS, TGA or BMP picture", name);
}

} // namespace hg::formats
