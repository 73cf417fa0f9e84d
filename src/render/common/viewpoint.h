#pragma once

#include "render/common/view.layout.h"

#include <highground/camera.hpp>

namespace hg::render {

/// A rectangle of pixels or texels.
struct Rect {
    ivec2 offset{0};
    ivec2 size{0};

    bool empty() const { return size.x <= 0 || size.y <= 0; }
    ivec2 end() const { return offset + size; }
    bool operator==(const Rect&) const = default;
};

/// A camera over a whole picture, in double precision.
struct Viewpoint {
    /// Throws if the camera is not finite, or has no direction or no width.
    Viewpoint(const Camera& camera, ivec2 picture_size);

    /// The camera over one part of the picture, for shaders.
    glsl::View view(Rect part, float error_px) const;

    /// The world position at a pixel, that far along the camera's axis.
    dvec3 point_at(dvec2 pixel, double distance_m) const;

    dvec3 eye;
    dvec3 forward;
    double near_m;
    double focus_m; ///< From the eye to its target.
    ivec2 size;
    vec2 pixel_m;               ///< As in glsl::View.
    glm::dmat4 screen_from_eye; ///< From the world with the eye subtracted.
};

/// Fills in all that follows from the matrix, which takes the world with `centre` subtracted to the whole picture.
/// The last plane is left open, for the caller.
glsl::View make_view(dvec3 centre, const glm::dmat4& screen_from_centred, Rect part);

/// The depth of the level plane at that height, as x · column + y · row + z. It is negative above the horizon.
vec3 plane_depth(const glsl::View& view, float height_m);

} // namespace hg::render
