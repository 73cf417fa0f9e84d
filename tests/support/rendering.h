// Scenes and measures that tests of the picture share.
#pragma once

#include "gpu/device.h"

#include <highground/highground.hpp>

#include <functional>

namespace hg::test {

/// One for the whole program, under the validation layers, on the device that HIGHGROUND_DEVICE names or else the best.
Renderer& renderer();

/// That renderer's, for tests of single passes.
gpu::Device& device();

/// For a test that needs a renderer of its own; its messages count too.
RendererDesc renderer_desc();

std::vector<std::string> take_validation_messages();
void close_renderer();

/// Plain ground of one grey layer, with the height that the function gives at each x and z.
Map make_map(Size cells, double cell_m, const std::function<double(double, double)>& height_m,
             std::optional<float> water_level_m = {});
Map flat_map(double side_m = 256);

/// Standing on the origin.
Model make_box(Vec3 size_m, const MaterialDesc& material = {});

/// About the origin, with 4 · rings² triangles.
Model make_sphere(float radius_m, int rings, const MaterialDesc& material = {});

/// 256² pixels, on both queues, where a missing dependency shows most readily.
Shot small_shot(const Camera& camera);

/// Of the colours of two eight-bit pictures; infinite if they are equal.
double psnr(const Picture& a, const Picture& b);

/// Of a picture of values.
float value_at(const Picture& picture, int x, int y, int channel = 0);

} // namespace hg::test
