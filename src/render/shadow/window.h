// Aiming a shadow camera.
#pragma once

#include "render/common/viewpoint.h"
#include "render/shadow/fit.h"

namespace hg::render {

/// An endless grid of texels across the sunbeams. Depth is height. What was drawn on it holds while it stays the same.
struct ShadowGrid {
    vec3 toward_sun{0};
    float floor_m = 0; ///< The height of depth zero.
    glm::dmat4 texel_from_world{0};
    dvec2 texel_m{0}; ///< As in glsl::ShadowCamera.
    vec2 detail_m{0}; ///< As glsl::View::pixel_m: what chooses the casters' levels of detail.

    bool is_warped() const { return detail_m.y > 0; }
    bool operator==(const ShadowGrid&) const = default;
};

/// The square of a grid that a camera holds.
struct ShadowWindow {
    ShadowGrid grid;
    Rect texels;
    dvec2 centre{0}; ///< Of what must be covered; within a step of the square's own.

    /// The texels whose sunbeams may pass through the box.
    Rect texels_of(const Box& box) const;
};

struct ShadowAim {
    vec3 toward_sun;
    float floor_m;
    int side;
};

/// An orthographic camera over the hull. It keeps the grid of the one before if it can, so that nothing shimmers.
ShadowWindow aim_steady(const ShadowAim& aim, const std::vector<dvec3>& hull, const ShadowWindow& before);

/// A near camera whose texels are smaller towards the eye (Wimmer, Scherzer and Purgathofer, "Light Space Perspective
/// Shadow Maps"). The warp grows as the view flattens; there is no result while it would gain too little.
std::optional<ShadowWindow> aim_warped(const ShadowAim& aim, const ShadowVolumes& volumes, vec3 view_forward);

} // namespace hg::render
