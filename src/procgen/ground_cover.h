// Grass, flowers, stones, scrub and crags on generated ground. They are scenery, and no part of the map.
#pragma once

#include "content/map.h"

#include <array>
#include <span>

namespace hg::procgen {

class Random;

/// Small things stand closely and are seen only from near by; larger ones are rarer, and show from further off.
struct CoverTier {
    double tile_m;  ///< At life size, as is the next.
    double reach_m; ///< From the eye.
    int tries;      ///< For each tile.
};

/// Turf and pebbles; taller herbs; shrubs and rocks; talus and ledges; crags.
inline constexpr std::array<CoverTier, 5> cover_tiers{
    {{24, 150, 130}, {48, 330, 120}, {96, 760, 190}, {128, 1100, 240}, {256, 2800, 380}}};

/// Plants one tile at a time, the same in any order. An author's own ground stays bare.
class GroundCover {
public:
    /// The map's heights and layers as they are now, which may be edited between calls. All must outlive it.
    GroundCover(const content::Map& map, const content::Heightfield& terrain,
                std::vector<const content::Layer*> layers);

    /// Whether any layer can bear cover.
    bool has_soil() const { return !sorts_.empty(); }

    /// Positions and scales are in metres. Nothing stands in water, beyond the map, or on one of the decals, unless
    /// that is one of the map's own patches of soil, moss or stones. A kind that the map lacks covers its whole
    /// rectangle.
    std::vector<content::Prop> plant(size_t tier, ivec2 tile, std::span<const content::Decal> decals = {}) const;

    /// The model of a prop's kind, in the colours of the layer that it stands on.
    content::SharedModel make_model(uint32_t kind) const;

private:
    /// A thing in one colour. Layers that look alike share it.
    struct Sort {
        uint32_t thing;
        vec3 color;
    };

    struct Soil {
        vec3 color{0};
        std::vector<uint32_t> sorts; ///< For each thing; empty if the layer is not generated soil or rock.
    };

    /// One of the layers that show at a place, chosen by their shares. Null if nothing stands on that.
    const Soil* soil_at(dvec2 xz_m, Random& random) const;

    std::optional<content::Prop> try_level_ground(size_t tier, dvec2 xz_m, Random& random) const;
    std::optional<content::Prop> try_crag(dvec2 xz_m, float largest, Random& random) const;
    std::optional<content::Prop> try_talus(dvec2 xz_m, Random& random) const;
    bool is_cleared(const content::Decal& decal, const content::Prop& prop, float margin_m) const;

    const content::Map& map_;
    const content::Heightfield& terrain_;
    std::vector<const content::Layer*> layers_;
    std::vector<Soil> soils_; ///< Of each layer.
    std::vector<Sort> sorts_;
    std::vector<bool> clears_; ///< For each of the map's kinds of decal.
    float dry_m_;
    bool has_grass_ = false;
};

} // namespace hg::procgen
