#pragma once

#include <highground/camera.hpp>
#include <highground/scene.hpp>

namespace hg::viewer {

/// The bare ground and the sea, cast ray by ray without the device, to show while that compiles its shaders.
Picture sketch_ground(const Scene& scene, const Camera& camera, Size size);

} // namespace hg::viewer
