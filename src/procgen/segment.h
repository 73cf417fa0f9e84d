#pragma once

#include "core/math.h"

namespace hg::procgen {

/// How far along a segment its nearest point to another lies, from 0 to 1. Both are measured from the segment's start.
inline float share_along(vec2 point, vec2 segment) {
    return glm::clamp(glm::dot(point, segment) / glm::dot(segment, segment), 0.0f, 1.0f);
}

} // namespace hg::procgen
