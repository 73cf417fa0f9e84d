#ifndef HG_RENDER_WATER_WATER_LAYOUT_H
#define HG_RENDER_WATER_WATER_LAYOUT_H

#include "render/common/apron.layout.h"
#include "render/common/lighting.layout.h"
#include "render/common/view.layout.h"

BEGIN_SHARED

const int max_ripples = 4;
const int sprite_tile_size = 32;

/// Lays a repeating picture on the map: u is the relative x and z times `axis`, and v is at right angles to that.
struct Tiling {
    vec2 axis;
    vec2 offset;
    Texture picture;
    float texels_per_m;
};

struct Pond {
    vec2 centre; ///< Relative to the view, as its level is.
    vec2 heading;
    vec2 half_size_m;
    float level_m;
    float fountain;
    vec3 color;
    uint is_round;
};
SHARED_ARRAY(Ponds, Pond);

/// The shape of all water. Positions are relative to the view.
struct Waters {
    Ponds ponds;
    uint pond_count;
    uint has_sea;
    float level_m;
    float scale;         ///< The map's detail scale.
    float wave_height_m; ///< Significant.
    Tiling swell[2];

    Texture heights;
    ivec2 cells;
    vec2 origin_cells;
    float cell_m;
    float origin_height_m;
    Apron apron;

    Tiling shore; ///< Its later step; without a picture if there is no simulation.
    Texture earlier_shore;
    float shore_blend;
    vec2 shore_centre;
    float shore_reach_m;
    float shore_strength;
};

struct WaterSurfaceParams {
    Waters waters;
    View view;
    StorageImage target; ///< Depth, and 1 + the pond's number.
};

/// Foam along a line: a stretch of a wake from its newer end, or the crest of a breaker that runs to its left.
struct FoamSprite {
    vec2 from;
    vec2 to;
    vec2 ages;      ///< At each end, as a share of its life.
    vec2 behind_m;  ///< How far a wake's ends are behind the bow.
    float width_m;  ///< The ship's beam, or how far a breaker's foam trails.
    float length_m; ///< The ship's; zero for a breaker.
    float strength;
};
SHARED_ARRAY(FoamSprites, FoamSprite);

/// A wake's arms part from its middle by this share of their distance behind the bow, which is Kelvin's angle.
const float wake_spread = 0.3f;

/// They fade within this many lengths of the ship.
const float wake_arm_lengths = 3.5f;

struct WaterParams {
    Lighting lighting;
    Waters waters;
    FoamSprites sprites;
    Uints tile_sprites; ///< For each tile and one more, where its list starts in this array. Null without sprites.
    View view;

    Tiling chop[2];
    Tiling ripples[max_ripples];
    Tiling foam;
    Tiling gusts;
    Tiling far_foam;
    Tiling long_swell; ///< Only tilts the surface.
    Tiling streaks;    ///< Its axis lies across the wind.
    vec3 toward_sheen;
    float sheen;
    uint ripples_are_normals; ///< The map's own; otherwise they are wave maps.
    float wind_mps;
    float phase;   ///< Of what laps and bubbles; it repeats after 2π.
    float clear_m; ///< How far one sees into the sea.
    vec3 deep_color;
    vec3 shallow_color;

    Texture surface;
    Texture color;
    Texture submerged;
    Texture bed_depth;
    Texture mirror; ///< May be zero.
    Texture mirror_depth;
    float mirror_strength;
    float reach_px;
    float mirror_steepness; ///< The mirror's depth is 1 − height / (this · w).
    StorageImage target;
};

END_SHARED

#endif
