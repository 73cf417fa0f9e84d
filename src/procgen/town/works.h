// A town under construction: what its parts use to place things, and to keep out of each other's way.
#pragma once

#include "procgen/props.h"
#include "procgen/random.h"
#include "procgen/town/surfaces.h"
#include "procgen/town/town.h"

namespace hg::procgen::town {

/// Later ones replace earlier ones.
enum class Use : uint8_t { Wild, Cleared, Taken };

class Works {
public:
    Works(Town& site, const Plan& layout, uint32_t town_seed);

    Town& town;
    const Plan& plan;
    Random random; ///< Each lot and each part of the work seeds it anew, so that a change to one leaves the others.
    const uint32_t seed;

    float height_m(vec2 point_m) const { return town.map.terrain.height_at(point_m); }

    void claim(const Plot& plot, Use use);

    /// Removes the wild trees, but leaves the ground as it is.
    void fell(const Plot& plot);

    /// The highest use within the plot.
    Use use_of(const Plot& plot) const;

    uint32_t any(Kind kind) { return town.catalogue.find(kind, random.bits()); }

    /// Takes its plot. Without a height it stands on the ground, and a building with its front door there.
    void put(uint32_t design, vec2 point_m, float yaw, float scale = 1, std::optional<float> level_m = {});

    /// The same, unless the plot is taken.
    bool try_put(uint32_t design, vec2 point_m, float yaw);

    /// A few people who stand and talk.
    void gather(vec2 point_m, float level_m);

    void add_route(Kind kind, int count, const Quad& way, bool is_reversed);

    /// Varies the scale.
    void plant(Species species, vec2 point_m, float scale);

    /// The colour is the mean, as 0xRRGGBB. The edges fade over `feather_m`. A shear moves the far end along x.
    void lay(Cover cover, const Plot& plot, uint32_t color, float feather_m, float opacity = 1, float shear_m = 0);

    /// Clears the wild from all that was claimed, and gives the map its decals.
    void finish();

private:
    Use use_at(vec2 point_m) const { return uses_.clamped(int(point_m.x), int(point_m.y)); }

    content::Grid<Use> uses_; ///< A texel for each metre.
    std::vector<content::Prop> wild_props_;
};

/// Streets, houses, squares and parks.
void build_quarters(Works& works);

/// The quay, piers, moles and moored vessels.
void build_waterfront(Works& works);

/// Fields, hedges, lanes and farms, on what is still wild.
void build_countryside(Works& works);

inline constexpr uint32_t flags_color = 0x948C7C, lane_color = 0x847050;

} // namespace hg::procgen::town
