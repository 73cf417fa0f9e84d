#pragma once

#include "core/math.h"

#include <vector>

namespace hg::content {

/// A grade: display colours for display colours from 0 to 1. Entry (r, g, b) is for the input (r, g, b) / (size − 1).
struct ColorLut {
    int size = 0;             ///< Entries along each axis; at least 2.
    std::vector<vec3> values; ///< Red changes fastest, as in a 3D texture. They may leave the range 0 to 1.

    const vec3& at(int r, int g, int b) const { return values[(b * size + g) * size + r]; }

    /// Trilinear, with the input clamped to the table.
    vec3 sample(vec3 color) const {
        const vec3 position = glm::clamp(color, 0.0f, 1.0f) * float(size - 1);
        const ivec3 low = glm::min(ivec3(position), size - 2);
        const vec3 t = position - vec3(low);
        const auto line = [&](int g, int b) { return glm::mix(at(low.r, g, b), at(low.r + 1, g, b), t.r); };
        const auto plane = [&](int b) { return glm::mix(line(low.g, b), line(low.g + 1, b), t.g); };
        return glm::mix(plane(low.b), plane(low.b + 1), t.b);
    }
};

} // namespace hg::content
