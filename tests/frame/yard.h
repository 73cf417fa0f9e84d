// Boxes on level ground: a scene that the renderer draws and that rays trace exactly, in double precision.
#pragma once

#include "support/rendering.h"

#include <glm/gtc/quaternion.hpp>

namespace hg::test {

inline constexpr std::array<dvec2, 4> sample_offsets{{{0.375, 0.125}, {0.875, 0.375}, {0.125, 0.625}, {0.625, 0.875}}};

/// A cube that stands on `foot` before it is turned.
struct Block {
    dvec3 foot;
    double side_m = 1;
    glm::dquat rotation{1, 0, 0, 0};
    bool is_unit = false; ///< Units are of the class Boat, and props of the class Building.
};

struct Hit {
    double distance = infinity; ///< In lengths of the ray's direction.
    dvec3 normal{0};
    SurfaceClass surface_class = SurfaceClass::Default;
};

/// The ground spans 0 to `yard_side_m`, at height zero.
inline constexpr double yard_side_m = 256;
Hit trace(std::span<const Block> blocks, dvec3 origin, dvec3 direction);

/// The ray through a point of a perspective shot, scaled so that distances along it are depths.
dvec3 ray_direction(const Shot& shot, dvec2 pixel);
dvec3 eye_of(const Shot& shot);

/// Turned every way, within `reach_m` of the yard's middle. Every third is a unit.
std::vector<Block> random_blocks(int count, double reach_m, uint32_t seed);

Scene lit_scene(const Map& map, const PlainLight& light = {});
Scene make_yard(std::span<const Block> blocks, const PlainLight& light = {});
Shot yard_shot(double distance_m, float heading, float pitch);

Picture render_layer(Scene& scene, const Shot& shot, Layer layer);

/// Draws frames until no page of the ground is missing.
Picture settled_picture(View& view, Scene& scene, const Shot& shot);

/// The share of pixels in which a channel differs by more than `tolerance`.
double differing_share(const Picture& a, const Picture& b, int tolerance = 0);

} // namespace hg::test
