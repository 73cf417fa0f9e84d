#pragma once

#include "render/geometry/geometry.h"

namespace hg::render {

/// Builds, on all cores, every kernel that a frame of this geometry may come to need, so that none stalls a later
/// frame. A software device compiles a kernel only when it first runs, so there this does nothing.
void warm_up(gpu::Device& device, const Geometry& geometry);

} // namespace hg::render
