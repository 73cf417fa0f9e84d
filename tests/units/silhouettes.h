// Scenes of black shapes against a plain background, whose pictures can be measured exactly.
#pragma once

#include "support/rendering.h"

namespace hg::test {

/// On a map 256 m wide, with no light but the background's.
Scene dark_scene();

/// Without the ground or shadows.
Shot bare_shot(const Camera& camera, double time_s = 0, int side_px = 256);

struct Silhouette {
    double area_px = 0;
    dvec2 centre_px{0};
};

Silhouette silhouette(Scene& scene, const Shot& shot);

/// Orthographic, from straight above or from the south.
Camera from_above(dvec3 target, float width_m);
Camera from_south(dvec3 target, float width_m);

} // namespace hg::test
