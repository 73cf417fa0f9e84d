// Ways to look at a scene, for tests that compare it with a reference.
#pragma once

#include "support/rendering.h"

namespace hg::test {

inline constexpr std::array<dvec2, 4> sample_offsets{{{0.375, 0.125}, {0.875, 0.375}, {0.125, 0.625}, {0.625, 0.875}}};

/// The ray through a point of a perspective shot, scaled so that distances along it are depths.
dvec3 ray_direction(const Shot& shot, dvec2 pixel);
dvec3 eye_of(const Shot& shot);

Scene lit_scene(const Map& map, const PlainLight& light = {});
Picture render_layer(Scene& scene, const Shot& shot, Layer layer);

/// Draws frames until no page of the ground is missing.
Picture settled_picture(View& view, Scene& scene, const Shot& shot);

/// The share of pixels in which a channel differs by more than `tolerance`.
double differing_share(const Picture& a, const Picture& b, int tolerance = 0);

} // namespace hg::test
