#pragma once

#include "content/color_lut.h"
#include "core/files.h"

#include <string>

namespace hg::formats {

inline constexpr int max_lut_1d_size = 65536;
inline constexpr int max_lut_3d_size = 256;

/// Reads Adobe's and Resolve's .cube files. Curves, shapers and domains are baked into the one table.
content::ColorLut read_cube_lut(ByteSpan bytes, const std::string& name);

} // namespace hg::formats
