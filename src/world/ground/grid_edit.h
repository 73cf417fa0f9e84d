#pragma once

#include "content/grid.h"
#include "gpu/device.h"

namespace hg::world {

/// Texels from `low` to `high`, both included.
struct TexelRange {
    ivec2 low;
    ivec2 high;

    /// Those of a grid whose centres, at (i + `centre`) · `texel_m`, lie within the region's x and z.
    static TexelRange within(const Box& region_m, ivec2 grid_size, dvec2 texel_m, double centre) {
        const dvec2 first = glm::ceil(dvec2(region_m.low.x, region_m.low.z) / texel_m - centre);
        const dvec2 last = glm::floor(dvec2(region_m.high.x, region_m.high.z) / texel_m - centre);
        return {glm::clamp(first, dvec2(0), dvec2(grid_size)), glm::clamp(last, dvec2(-1), dvec2(grid_size - 1))};
    }

    bool empty() const { return low.x > high.x || low.y > high.y; }
};

/// Changes each texel in the range by `change(texel, value)`, in the grid and in its image on the device.
template <typename T, typename Change>
void edit_grid(gpu::Device& device, content::Grid<T>& grid, const gpu::Image& image, TexelRange range, Change change) {
    if (range.empty()) return;
    std::vector<T> changed;
    for (int y = range.low.y; y <= range.high.y; ++y) {
        for (int x = range.low.x; x <= range.high.x; ++x)
            changed.push_back(grid.at(x, y) = change(ivec2(x, y), grid.at(x, y)));
    }
    device.upload(image, {.offset = range.low, .size = range.high - range.low + 1}, gpu::bytes_of(changed));
}

} // namespace hg::world
