#pragma once

#include "render/common/view.layout.h"
#include "world/fixed_point.h"

#include <algorithm>

namespace hg::render {

/// The least and the greatest distance of a box's points in front of a plane.
inline vec2 distances_from(vec4 plane, vec3 centre, vec3 half_size) {
    const float middle = glm::dot(vec3(plane), centre) + plane.w, reach = glm::dot(glm::abs(vec3(plane)), half_size);
    return {middle - reach, middle + reach};
}

/// False only if one of the view's planes excludes all of the box.
inline bool is_in_view(const glsl::View& view, const Box& box) {
    const vec3 centre = dvec3(box.centre()) - world::from_fixed(view.origin);
    return std::ranges::all_of(view.planes,
                               [&](vec4 plane) { return distances_from(plane, centre, box.size() / 2.0f).y >= 0; });
}

} // namespace hg::render
