#pragma once

#include <highground/types.hpp>

#include <optional>

namespace hg {

/// Looks from `eye` at `target` without rolling. Looking straight down, north is up. It sees infinitely far.
struct HG_API Camera {
    Position eye{0, 100, 100};
    Position target;
    float fov_y = 0.6f;

    /// If set, the view is orthographic, and shows this many metres across and up, whatever the picture's aspect.
    std::optional<Vec2> orthographic_size_m;

    std::optional<float> near_m;            ///< By default a hundredth of the way to the target.
    std::optional<float> shadow_distance_m; ///< How far objects cast shadows; by default it follows the zoom.

    /// `heading` is the yaw of the view: zero looks north, and it grows anticlockwise. `pitch` grows downwards.
    static Camera orbit(Position target, double distance_m, float heading, float pitch);

    /// Shows all of the bounds, from the south and above, in a picture of that size.
    static Camera overview(const Bounds& bounds, Size picture);

    /// From straight above, with the bounds exactly filling the picture.
    static Camera top(const Bounds& bounds);

    /// Through a point of the picture. Pixel (0, 0) spans 0 to 1 at the top left.
    Ray ray(Vec2 pixel, Size picture) const;

    /// Where a position appears; empty if it is behind the camera.
    std::optional<Vec2> project(Position position, Size picture) const;
};

} // namespace hg
