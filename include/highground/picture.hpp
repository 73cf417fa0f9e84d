#pragma once

#include <highground/types.hpp>

#include <vector>

namespace hg {

/// Pixels in rows from the top. Exactly one of the two arrays is filled.
struct Picture {
    Size size;
    std::vector<uint8_t> rgba; ///< Four bytes a pixel; colours are sRGB.
    std::vector<float> values; ///< `channels` numbers a pixel.
    int channels = 0;
};

/// What a still shows. All but Color give `values`; the last four describe each pixel's nearest surface.
enum class Layer : uint8_t {
    Color,    ///< The finished picture.
    Radiance, ///< Linear RGB before tone mapping, with exposure applied.
    Height,   ///< Metres; NaN on the sky.
    Class,    ///< A SurfaceClass.
    Normal,   ///< x, y and z in the world; zero on the sky.
    Depth,    ///< Metres along the camera's axis; infinite on the sky.
};

/// What kind of thing a pixel shows.
enum class SurfaceClass : uint8_t {
    Default = 0x00,
    Boat = 0x01, ///< Keeps the sea off its deck.
    Sea = 0x04,
    Building = 0x10,
    BuildingWater = 0x11,
    Icon = 0x88,
};

} // namespace hg
