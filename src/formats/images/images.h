#pragma once

#include "content/grid.h"
#include "core/files.h"

#include <string>

namespace hg::formats {

inline constexpr int max_image_side = 32768;

/// Decodes PNG, JPEG, DDS, TGA or BMP, whatever the name says; `name` is for messages. Row 0 is the picture's top;
/// of a DDS file it is the first stored row of the largest level of the first face.
content::Image decode_image(ByteSpan bytes, const std::string& name);

} // namespace hg::formats
