// Between the public types and those used inside, with the checks that bad input needs.
#pragma once

#include "content/model.h"
#include "graph/graph.h"

#include <highground/model.hpp>

namespace hg::api {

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
inline content::Transform to_transform(const JointPose& pose) {
    return {to_glm(pose.translation), glm::normalize(to_glm(pose.rotation)), to_glm(pose.scale)};
}
inline ivec2 to_glm(Size size) {
    return {size.width, size.height};
}

inline Position to_position(dvec3 p) {
    return {p.x, p.y, p.z};
}
inline Bounds to_bounds(const Box& box) {
    return {to_position(box.low), to_position(box.high)};
}

/// Throws unless all the numbers are finite; `what` starts the message.
void require_finite(std::string_view what, std::initializer_list<double> numbers);
void require_positive(std::string_view what, double number);

/// Null for an empty picture.
content::SharedImage to_image(const Picture& picture, std::string_view what);

/// Eight-bit formats give `rgba`, and all others `values`.
Picture to_picture(graph::Capture capture);

/// Throws unless it is from 0 to `max_surface_function`.
uint8_t to_surface_function(int number);

} // namespace hg::api
