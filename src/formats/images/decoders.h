// The readers behind `decode_image`. Those of TGA, BMP and DDS are our own: stb_image takes a file that is cut short
// for a whole one, ignores a TGA's right-to-left order, and reads neither run-length BMP nor DDS.
#pragma once

#include "formats/images/images.h"

namespace hg::formats {

content::Image decode_png(ByteSpan bytes, const std::string& name, const OnSize& on_size);
content::Image decode_jpeg(ByteSpan bytes, const std::string& name, const OnSize& on_size);
content::Image decode_dds(ByteSpan bytes, const std::string& name, const OnSize& on_size);
content::Image decode_bmp(ByteSpan bytes, const std::string& name, const OnSize& on_size);
content::Image decode_tga(ByteSpan bytes, const std::string& name, const OnSize& on_size);

/// TGA has no signature, so this asks whether the header's fields have values that the format allows.
bool looks_like_tga(ByteSpan bytes);

/// Many programs fill an unused alpha channel with zeros.
void make_opaque_if_invisible(content::Image& image);

/// Refuses a picture that needs at least `least_bytes` in a shorter file, before its memory is allocated.
void check_file_can_hold(ByteSpan bytes, size_t least_bytes, ivec2 size, const std::string& name);

} // namespace hg::formats
