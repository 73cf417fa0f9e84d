// Where the town's blocks, streets and water lie. The land is shaped after it, and the town built on it.
#pragma once

#include "core/math.h"

#include <array>
#include <functional>
#include <vector>

namespace hg::procgen::town {

inline constexpr float map_side_m = 2560;

/// The town fans out from a round bay in the south, this far to either side of north.
inline constexpr vec2 bay_centre_m{1280, 1930};
inline constexpr float bay_radius_m = 400, town_reach = 0.82f;

/// The point at a bearing from the bay's centre, which grows from north to east, and that far beyond the bay's radius.
vec2 from_bay(float bearing, float inland_m);

/// The inverse: the bearing and the distance inland.
vec2 to_bay(vec2 point_m);

/// The yaw that turns +z to a direction on the map.
inline float yaw_of(vec2 direction) {
    return std::atan2(direction.x, direction.y);
}

/// A rectangle on the map, turned as a model is.
struct Plot {
    vec2 centre_m{0};
    vec2 size_m{0};
    float yaw = 0;

    /// From a point in the model's x and z.
    vec2 at(vec2 local_m) const;
    std::array<vec2, 4> corners() const;

    /// The strip between two points, with its length along z.
    static Plot between(vec2 from_m, vec2 to_m, float width_m);
};

/// Its corners run from the south-west, along the side that faces the sea, and round.
struct Quad {
    std::array<vec2, 4> corners;

    vec2 at(vec2 uv) const;
    vec2 outward(size_t side) const;

    /// What lies between two points of the unit square.
    Quad part(vec2 from, vec2 to) const { return {{at(from), at({to.x, from.y}), at(to), at({from.x, to.y})}}; }

    /// With each side moved in by its own distance.
    Quad inset(vec4 distances_m) const;

    /// The rectangle that fits best, facing the sea.
    Plot plot() const;
};

bool holds(const Quad& block, const Plot& plot);

/// Calls `visit(point, outward)` at even steps along each side.
void walk_round(const Quad& quad, float step_m, const std::function<void(vec2, vec2)>& visit);

enum class Quarter : uint8_t {
    None,
    Water,
    Cottages,
    Village,
    Villas,
    Workers,
    Burghers,
    Merchants,
    Centre,
    Stores,
    Factory,
    Gasworks,
    Shipyard,
    Market,
    Plaza,
    TownHall,
    Customs,
    Chapel,
    // Neighbouring cells of these make one block.
    Cathedral,
    Palace,
    Park
};

struct Lot {
    Quad ground; ///< From house front to house front.
    Quarter quarter = Quarter::None;
};

enum class Way : uint8_t { Lane, Street, Avenue };

struct Street {
    Plot plot; ///< From house front to house front.
    Way way = Way::Street;
};

/// The edge of the quays, from west to east, round every basin and up the canal.
struct Shore {
    std::vector<vec2> corners_m;

    /// Towards the water, from the stretch that begins at that corner.
    vec2 outward(size_t corner) const;

    /// That corner of the line that runs beside the shore.
    vec2 corner_inland(size_t corner, float inland_m) const;

    /// Negative over the water.
    float inland_m(vec2 point_m) const;
};

struct Plan {
    std::vector<Lot> lots;
    std::vector<Street> streets;
    std::vector<Plot> bridges; ///< From edge to edge.
    Shore shore;

    /// The middle of the first lot of that quarter.
    vec2 centre_of(Quarter quarter) const;
};

Plan make_plan(uint32_t seed);

} // namespace hg::procgen::town
