#pragma once

#include "content/grid.h"

#include <optional>

namespace hg::content {

struct MipOptions {
    bool srgb = true; ///< Colours are filtered in linear light; false takes the bytes as plain data.

    /// For cut-outs. Each level then has the picture's share of texels at or above the cutoff, to the nearest texel
    /// but never none, and colours are weighted by alpha, so that those of hidden texels do not spread.
    std::optional<float> alpha_cutoff;
};

/// The levels below `image`, down to 1×1; level n has max(1, size >> n) texels along each axis. Each texel is the
/// mean of the area that it covers in the level above.
std::vector<Image> make_mipmaps(const Image& image, const MipOptions& options = {});

} // namespace hg::content
