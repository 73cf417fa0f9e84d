// A nineteenth-century port on its island, from a seed.
#pragma once

#include "content/map.h"
#include "procgen/town/designs.h"
#include "procgen/town/plan.h"

namespace hg::procgen::town {

struct Placement {
    uint32_t design = 0;
    vec3 position_m{0};
    float yaw = 0;
    float scale = 1;

    vec3 to_world(vec3 local) const { return position_m + yaw_rotation(yaw) * local * scale; }
    bool operator==(const Placement&) const = default;
};

/// A closed way, and how many go round it.
struct Route {
    Kind kind = Kind::Walker;
    int count = 0;
    std::vector<vec2> corners_m;
    float least_height_m = 0; ///< That of a deck above the ground.
};

inline constexpr float new_road_width_m = 6.5f;

struct Town {
    content::Map map; ///< With paving, fields and all plants.
    Catalogue catalogue;
    std::vector<Placement> placements; ///< Vessels among them are moored.

    std::vector<Route> routes;
    std::vector<vec2> new_road_m; ///< A lane that is still to be paved, from the town outwards.
};

Town make_town(uint32_t seed);

} // namespace hg::procgen::town
