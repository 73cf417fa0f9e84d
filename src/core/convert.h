// Between the plain types of the public API and those used inside.
#pragma once

#include "core/math.h"

#include <highground/types.hpp>

namespace hg {

inline vec2 to_glm(Vec2 v) {
    return {v.x, v.y};
}
inline vec3 to_glm(Vec3 v) {
    return {v.x, v.y, v.z};
}
inline dvec3 to_glm(Position p) {
    return {p.x, p.y, p.z};
}
inline dvec2 to_glm(MapPoint p) {
    return {p.x, p.z};
}
inline vec4 to_glm(Color c) {
    return {c.r, c.g, c.b, c.a};
}
inline quat to_glm(Rotation q) {
    return {q.w, q.x, q.y, q.z};
}
inline ivec2 to_glm(Size size) {
    return {size.width, size.height};
}

inline Position to_position(dvec3 p) {
    return {p.x, p.y, p.z};
}
inline MapPoint to_map_point(dvec2 p) {
    return {p.x, p.y};
}
inline Color to_color(vec3 linear) {
    return {linear.r, linear.g, linear.b};
}
inline Bounds to_bounds(const Box& box) {
    return {to_position(box.low), to_position(box.high)};
}

} // namespace hg
