// DDS files in the Direct3D 9 forms that older games read.
#pragma once

#include "content/grid.h"
#include "core/files.h"

namespace hg::formats {

/// Uncompressed BGRA, without mips.
Bytes encode_dds(const content::Image& image);

/// BC3. The levels below the first are added if `with_mips`, and are filtered as plain data.
Bytes encode_dxt5(const content::Image& image, bool with_mips = false);

} // namespace hg::formats
