#pragma once

#include <highground/camera.hpp>

namespace hg::cli {

/// Zooms from `far` to `near` and back, once in `frames` frames, by an equal factor in each. If that would be less
/// than 2% a frame, it goes to and fro more often.
Camera zoom_path(const Camera& far, const Camera& near, int frame, int frames);

} // namespace hg::cli
