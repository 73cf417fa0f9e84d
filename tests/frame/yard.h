// Boxes on level ground: a scene that the renderer draws and that rays trace exactly, in double precision.
#pragma once

#include "support/probes.h"

#include <glm/gtc/quaternion.hpp>

namespace hg::test {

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

/// Turned every way, within `reach_m` of the yard's middle. Every third is a unit.
std::vector<Block> random_blocks(int count, double reach_m, uint32_t seed);

Scene make_yard(std::span<const Block> blocks, const PlainLight& light = {});
Shot yard_shot(double distance_m, float heading, float pitch);

} // namespace hg::test
