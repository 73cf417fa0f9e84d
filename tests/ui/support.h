#pragma once

#include "support/rendering.h"

#include <highground/skin.hpp>

namespace hg::test {

using Rgb = std::array<int, 3>;

constexpr Color black{0, 0, 0, 1};

/// Flat ground, shared by all tests.
Scene& backdrop();

/// Looks at the middle of the backdrop, with the canvas over it.
Shot shot_of(const Canvas& canvas, Size size = {128, 128});
Picture draw(const Canvas& canvas, Size size = {128, 128});

/// Starts with black over everything.
Canvas black_canvas(float scale = 1);

Rgb rgb_at(const Picture& picture, int x, int y);

/// Opaque, and different at each texel and for each seed.
Picture noise_picture(Size size, uint32_t seed = 1);

/// Empty if the system has none.
std::filesystem::path cjk_font_file();

} // namespace hg::test
