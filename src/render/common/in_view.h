#pragma once

#include "render/common/view.layout.h"
#include "world/fixed_point.h"

#include <algorithm>

namespace hg::render {

/// False only if one of the view's planes excludes all of the box.
inline bool is_in_view(const glsl::View& view, const Box& box) {
    const vec3 centre = dvec3(box.centre()) - world::from_fixed(view.origin);
    return std::ranges::all_of(view.planes, [&](vec4 plane) {
        return glm::dot(plane, vec4(centre, 1)) + glm::dot(glm::abs(vec3(plane)), box.size()) / 2 >= 0;
    });
}

} // namespace hg::render
