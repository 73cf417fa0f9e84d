#pragma once

#include "render/common/lighting.h"
#include "render/sky/daylight.h"

namespace hg::render {

/// The sky's cube, its irradiance and the clouds. The first two are redone only when the light changes. All views of a
/// scene share it.
class Sky {
public:
    /// The lighting of the sun and the sky alone. A plain light adds no pass.
    Lighting add(Graph& graph, const world::World& world, const Viewpoint& viewpoint, double time_s);

private:
    gpu::Image cube_;
    gpu::Buffer summary_;
    gpu::Image cloud_noise_;
    glsl::Dome dome_{};
};

} // namespace hg::render
