#pragma once

#include <highground/types.hpp>

#include <optional>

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

/// The default is the map's own light, or else a fair afternoon.
struct Daylight {
    std::optional<float> hour; ///< From 0 to 24. The sun rises in the east at 6 and sets at 18.
    std::optional<PlainLight> plain;
};

} // namespace hg
