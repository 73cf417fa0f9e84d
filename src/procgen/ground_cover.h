// Tufts, stones and low scrub on generated ground. They are scenery, and no part of the map.
#pragma once

#include "content/map.h"

namespace hg::procgen {

/// Small things stand closely and are seen only from near by; larger ones are rarer, and show from further off.
struct CoverTier {
    double tile_m;  ///< At life size, as is the next.
    double reach_m; ///< From the eye.
    int tries;      ///< For each tile.
};

inline constexpr std::array<CoverTier, 2> cover_tiers{{{24, 170, 130}, {96, 720, 150}}};

/// Plants one tile at a time, the same in any order. An author's own ground stays bare.
class GroundCover {
public:
    /// The map must outlive it.
    explicit GroundCover(const content::Map& map);

    /// Positions and scales are in metres. Nothing stands in water, on a cliff or beyond the map.
    std::vector<content::Prop> plant(size_t tier, ivec2 tile) const;

    /// The model of a prop's kind, in the colours of the layer that it stands on.
    content::SharedModel make_model(uint32_t kind) const;

private:
    /// One of the layers that show at a place, chosen by their shares. Null if that is not generated soil or rock.
    std::optional<size_t> layer_at(dvec2 xz_m, float lot) const;

    const content::Map& map_;
    std::vector<vec3> colors_; ///< Of each layer.
};

} // namespace hg::procgen
