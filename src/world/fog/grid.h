#pragma once

#include "core/math.h"

namespace hg::world {

/// Some cells of one word of a plane.
struct CellBits {
    uint32_t word = 0;
    uint32_t mask = 0;
};

/// The fog's cells. A plane has a bit for each, in rows that start with a new word.
struct FogGrid {
    FogGrid(dvec2 map_size_m, int longer_side)
        : cell_m(std::max(map_size_m.x, map_size_m.y) / longer_side),
          size(glm::clamp(ivec2(glm::ceil(map_size_m / cell_m)), 1, longer_side)) {}

    uint32_t row_words() const { return divide_up(uint32_t(size.x), 32u); }
    size_t plane_words() const { return size_t(row_words()) * size_t(size.y); }

    /// The nearest, for a point outside the map.
    ivec2 cell_at(dvec2 point_m) const { return glm::clamp(point_m / cell_m, dvec2(0), dvec2(size - 1)); }
    CellBits bit_of(ivec2 cell) const {
        return {uint32_t(cell.y) * row_words() + uint32_t(cell.x) / 32, 1u << (cell.x % 32)};
    }

    double cell_m;
    ivec2 size;
};

} // namespace hg::world
