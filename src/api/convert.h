// Between the public types and those used inside, with the checks that bad input needs.
#pragma once

#include "content/model.h"
#include "core/convert.h"
#include "core/error.h"
#include "graph/graph.h"

#include <highground/model.hpp>

namespace hg::api {

inline content::Transform to_transform(const JointPose& pose) {
    return {to_glm(pose.translation), glm::normalize(to_glm(pose.rotation)), to_glm(pose.scale)};
}

/// Throws unless all the numbers are finite; `what` starts the message.
void require_finite(std::string_view what, std::initializer_list<double> numbers);
void require_positive(std::string_view what, double number);

/// Both ends are included, and NaN is refused.
template <typename T>
void require_within(std::string_view what, T value, std::type_identity_t<T> least, std::type_identity_t<T> most,
                    std::string_view unit = "") {
    if (!(value >= least && value <= most)) fail("{} must be from {} to {}{}, not {}", what, least, most, unit, value);
}

/// Null for an empty picture.
content::SharedImage to_image(const Picture& picture, std::string_view what);

/// Eight-bit formats give `rgba`, and all others `values`.
Picture to_picture(graph::Capture capture);

/// Throws unless it is from 0 to `max_surface_function`.
uint8_t to_surface_function(int number);

} // namespace hg::api
