#pragma once

#include "render/common/viewpoint.h"
#include "world/world.h"

namespace hg::render {

/// What the shadow cameras must cover.
struct ShadowVolumes {
    /// Points whose hull holds all that can receive a shadow, for the near camera and for the wide one. They are empty
    /// if the view sees none of the map.
    std::array<std::vector<dvec3>, 2> hulls;

    dvec2 near_distances_m{1}; ///< Between which the near camera's ground lies.
    double fade_start_m = 0;
};

/// `distance_m` is the camera's `shadow_distance_m`.
ShadowVolumes fit_shadow_volumes(const world::World& world, const Viewpoint& viewpoint,
                                 std::optional<float> distance_m);

} // namespace hg::render
