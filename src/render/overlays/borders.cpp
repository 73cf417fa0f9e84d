#include "render/overlays/borders.h"

#include "render/overlays/overlays.layout.h"

#include <algorithm>

namespace hg::render {

/// Borgefors's chamfer transform: one sweep forwards and one back, each looking at the four neighbours behind it.
std::vector<uint16_t> with_border_distances(std::span<const uint8_t> owners, ivec2 size) {
    constexpr int straight = glsl::border_steps_per_cell, diagonal = straight * 3 / 2;
    std::vector<uint16_t> cells(owners.size());
    std::ranges::transform(owners, cells.begin(), [](uint8_t owner) { return uint16_t(0xFF00 | owner); });

    for (const int way : {1, -1}) {
        for (int row = 0; row < size.y; ++row) {
            for (int column = 0; column < size.x; ++column) {
                const size_t index = size_t(row) * size_t(size.x) + size_t(column);
                uint16_t* cell = &cells[way > 0 ? index : cells.size() - 1 - index];
                const auto through = [&](int back, int step) {
                    const uint16_t other = cell[ptrdiff_t(-way) * back];
                    return uint8_t(other) == uint8_t(*cell) ? (other >> 8) + step : step / 2;
                };
                int steps = straight / 2;
                if (row > 0 && column > 0 && column + 1 < size.x) {
                    steps = std::min({through(1, straight), through(size.x, straight), through(size.x - 1, diagonal),
                                      through(size.x + 1, diagonal)});
                }
                *cell = uint16_t(std::min(steps, *cell >> 8) << 8 | uint8_t(*cell));
            }
        }
    }
    return cells;
}

} // namespace hg::render
