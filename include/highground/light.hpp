#pragma once

#include <highground/types.hpp>

#include <memory>
#include <optional>
#include <vector>

namespace hg {

/// Exactly this light and no more: no atmosphere, haze or clouds, and Hill's fit of the ACES curve as the only
/// grading. Each colour is the radiance of a white surface under that light alone.
struct PlainLight {
    Vec3 toward_sun{-0.64f, 0.6f, 0.48f};
    Color sun{1.1f, 1.0f, 0.85f}; ///< Facing the sun.
    Color sky{0.24f, 0.3f, 0.42f};
    Color ground{0.12f, 0.11f, 0.08f};
    Color background{0.35f, 0.52f, 0.85f};
    float exposure = 1.6f;
};

struct Weather {
    float cloud_cover = 0.35f; ///< From 0 to 1. Above a half, the sky greys and the sun fades.
    float haze = 1;            ///< From 0 to 100, as a multiple of a fair day's.
    Vec2 wind_mps{8, -6};      ///< Towards the east and the south. It moves clouds and sways trees.
};

/// A grade: display colours for display colours. Entry (r, g, b) is for the input (r, g, b) / (size − 1).
struct ColorLut {
    int size = 0;             ///< From 2 to 256.
    std::vector<Vec3> values; ///< size³ of them; red changes fastest.
};

/// The default is the map's own light, or else a fair afternoon.
struct Daylight {
    std::optional<float> hour; ///< From 0 to 24. The sun rises in the east at 6 and sets at 18.
    std::optional<PlainLight> plain;
    Weather weather;
    std::shared_ptr<const ColorLut> grade; ///< Applied after the tone map.
};

} // namespace hg
