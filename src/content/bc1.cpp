#include "content/bc1.h"

#include "core/jobs.h"

#include <algorithm>
#include <cstring>

namespace hg::content {
namespace {

ivec4 color_from_565(int packed) {
    const int red = packed >> 11, green = (packed >> 5) & 63, blue = packed & 31;
    return {red << 3 | red >> 2, green << 2 | green >> 4, blue << 3 | blue >> 2, 255};
}

} // namespace

BlockTexels decode_bc1_block(uint64_t block, bool four_colors) {
    const int first = int(block & 0xffff), second = int((block >> 16) & 0xffff);
    const ivec4 a = color_from_565(first), b = color_from_565(second);
    const bool thirds = four_colors || first > second;
    const std::array palette{u8vec4(a), u8vec4(b), u8vec4(thirds ? (2 * a + b) / 3 : (a + b) / 2),
                             u8vec4(thirds ? (a + 2 * b) / 3 : ivec4(0))};
    BlockTexels texels;
    for (size_t i = 0; i < texels.size(); ++i) texels[i] = palette[(block >> (32 + 2 * i)) & 3];
    return texels;
}

Image decode_bc1(const Grid<uint64_t>& blocks) {
    Image image(blocks.size * 4);
    parallel_for(size_t(blocks.size.y), [&](size_t y) {
        for (int x = 0; x < blocks.size.x; ++x) store_block(image, {x, y}, decode_bc1_block(blocks.at(x, int(y))));
    });
    return image;
}

void store_block(Image& image, ivec2 block, const BlockTexels& texels) {
    const ivec2 corner = block * 4;
    const ivec2 inside = glm::min(image.size - corner, 4);
    for (int y = 0; y < inside.y; ++y) {
        u8vec4* row = &image.at(corner.x, corner.y + y);
        if (inside.x == 4)
            std::memcpy(row, &texels[4 * y], 4 * sizeof(u8vec4));
        else
            std::copy_n(&texels[4 * y], inside.x, row);
    }
}

} // namespace hg::content
