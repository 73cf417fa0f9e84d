#pragma once

#include "content/grid.h"

#include <optional>

namespace hg::content {

struct MipOptions {
    bool srgb = true; ///< Colours are filtered in linear light; false takes the bytes as plain data.

    /// For cut-outs. Alpha then gives the share of the picture that reaches the cutoff, on a ramp centred there and as
    /// wide as the way to 0 or 1. Colours are weighted by that share, so that those of hidden texels do not spread.
    std::optional<float> alpha_cutoff;
};

/// The levels below `image`, down to 1×1; level n has max(1, size >> n) texels along each axis. Each texel is the
/// mean of the area that it covers in the level above.
std::vector<Image> make_mipmaps(const Image& image, const MipOptions& options = {});

} // namespace hg::content
