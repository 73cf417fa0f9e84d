// BC1 (DXT1): two RGB565 colours and sixteen two-bit choices in eight bytes.
#pragma once

#include "content/grid.h"

#include <array>

namespace hg::content {

/// The 4×4 texels of one block, in rows.
using BlockTexels = std::array<u8vec4, 16>;

/// `four_colors` is for the colour half of BC2 and BC3, which never has a transparent choice.
BlockTexels decode_bc1_block(uint64_t block, bool four_colors = false);

/// One level of a `BlockImage`, four times as wide and as high as its grid of blocks.
Image decode_bc1(const Grid<uint64_t>& blocks);

/// Stores a block's texels, without those that lie beyond the picture's edge.
void store_block(Image& image, ivec2 block, const BlockTexels& texels);

} // namespace hg::content
