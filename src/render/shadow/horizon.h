#pragma once

#include "render/common/lighting.h"
#include "render/common/view.layout.h"
#include "world/ground/heights.h"

namespace hg::render {

/// The ground's own shadows: for each place, the height below which the sun is hidden. It is one fetch at any distance,
/// and is redone only where the ground changes or when the sun moves. All views of a scene share it.
class Horizon {
public:
    void add(Graph& graph, const world::Heights& heights, vec3 sun, const glsl::View& view, Lighting& lighting);

private:
    gpu::Image image_;
    vec3 toward_sun_{0};
    float relief_m_ = 0;
    uint64_t revision_ = 0;
};

} // namespace hg::render
