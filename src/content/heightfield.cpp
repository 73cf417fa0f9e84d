#include "content/heightfield.h"

#include <algorithm>

namespace hg::content {
namespace {

/// Catmull-Rom between p.y and p.z, kept within them.
float bounded_cubic(vec4 p, float t) {
    const float curve = 2 * p.x - 5 * p.y + 4 * p.z - p.w + t * (3 * (p.y - p.z) + p.w - p.x);
    return std::clamp(p.y + 0.5f * t * (p.z - p.x + t * curve), std::min(p.y, p.z), std::max(p.y, p.z));
}

} // namespace

float Heightfield::height_at(dvec2 xz) const {
    const dvec2 position = glm::clamp(xz / cell_m, dvec2(0), dvec2(cells()));
    const ivec2 cell(position);
    const vec2 within(position - dvec2(cell));

    vec4 rows;
    for (int row = 0; row < 4; ++row) {
        const auto sample = [&](int column) { return heights_m.clamped(cell.x + column, cell.y + row - 1); };
        rows[row] = bounded_cubic({sample(-1), sample(0), sample(1), sample(2)}, within.x);
    }
    return bounded_cubic(rows, within.y);
}

vec3 Heightfield::normal_at(dvec2 xz) const {
    const dvec2 east(cell_m / 2, 0), south(0, cell_m / 2);
    return glm::normalize(
        vec3(height_at(xz - east) - height_at(xz + east), cell_m, height_at(xz - south) - height_at(xz + south)));
}

} // namespace hg::content
