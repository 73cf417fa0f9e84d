#pragma once

#include "content/grid.h"

namespace hg::content {

/// The ground. Sample (i, j) lies at x = i · cell_m, z = j · cell_m, so the origin is the north-west corner.
struct Heightfield {
    Grid<float> heights_m; ///< At least 2×2, all finite.
    double cell_m = 1;

    ivec2 cells() const { return heights_m.size - 1; }
    dvec2 size_m() const { return dvec2(cells()) * cell_m; }
    bool contains(dvec2 xz) const { return xz == glm::clamp(xz, dvec2(0), size_m()); }

    /// The surface that is drawn: bicubic, but never beyond the samples on either side, so that cliffs do not
    /// ring. Outside the map it is the height at the nearest edge.
    float height_at(dvec2 xz) const;

    /// The unit normal, from heights half a cell to each side.
    vec3 normal_at(dvec2 xz) const;
};

} // namespace hg::content
