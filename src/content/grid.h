#pragma once

#include "core/math.h"

#include <memory>
#include <vector>

namespace hg::content {

/// Values in rows. Row 0 is the top of a picture, and the north of a map.
template <typename T> struct Grid {
    ivec2 size{0};
    std::vector<T> values;

    Grid() = default;
    explicit Grid(ivec2 extent, T fill = T()) : size(extent), values(size_t(extent.x) * size_t(extent.y), fill) {}

    bool empty() const { return values.empty(); }
    T& at(int x, int y) { return values[size_t(y) * size_t(size.x) + size_t(x)]; }
    const T& at(int x, int y) const { return values[size_t(y) * size_t(size.x) + size_t(x)]; }
    const T& clamped(int x, int y) const { return at(glm::clamp(x, 0, size.x - 1), glm::clamp(y, 0, size.y - 1)); }

    bool operator==(const Grid&) const = default;
};

/// Eight-bit RGBA, not premultiplied. Colours are sRGB; normal maps and masks are linear.
using Image = Grid<u8vec4>;

/// Equal pointers share one texture on the device.
using SharedImage = std::shared_ptr<const Image>;

/// A picture kept in BC1 blocks, for ground textures that would take gigabytes once decoded.
struct BlockImage {
    std::vector<Grid<uint64_t>> levels; ///< One value for 4×4 texels; each level is half the one before.
};

} // namespace hg::content
