#pragma once

#include "render/common/graph_names.h"
#include "render/common/viewpoint.h"
#include "render/water/shore.layout.h"
#include "world/world.h"

namespace hg::render {

/// The two steps on either side of a frame's time. Images wrap around, with the map's origin in their first texel.
struct ShoreLook {
    ImageId earlier;
    ImageId later;
    float blend = 0;
    double side_m = 1;
    dvec2 centre_m{0};
    float reach_m = 1;  ///< From the centre; nothing is known beyond it.
    float strength = 0; ///< Fades it in after a start, and out with the camera's distance.
};

/// The shallow water around one view's camera. Its steps and the waves that drive it are tied to absolute time, and it
/// forgets its past, so a still that warms it up shows nearly what a long run would.
class Shore {
public:
    /// Empty if no coast is near enough to matter.
    ShoreLook add(Graph& graph, const world::World& world, const Viewpoint& viewpoint, double time_s, bool is_still);

private:
    std::array<gpu::Image, 2> flows_;
    std::array<gpu::Image, 2> looks_;
    ivec2 first_{0};
    int64_t step_ = 0;      ///< The latest that was taken.
    int64_t steps_run_ = 0; ///< Since the water was at rest.
    uint64_t ground_revision_ = 0;
};

} // namespace hg::render
