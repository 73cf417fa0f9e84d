// The ground as one view draws it.
#ifndef HG_RENDER_COMMON_TERRAIN_LAYOUT_H
#define HG_RENDER_COMMON_TERRAIN_LAYOUT_H

#include "render/common/apron.layout.h"

BEGIN_SHARED

/// A patch is this many quads a side, so it has as many triangles as a full cluster.
const int patch_quads = 8;

/// Patch corners are integers with this many bits below the cell, so that neighbours agree on them exactly.
const int patch_fraction_bits = 12;

const int page_size = 256;
const int page_border = 4;
const int page_inner_size = page_size - 2 * page_border; ///< The texels that span its node.
const int page_levels = 5;

/// Sides are numbered west, east, north, south.
struct Patch {
    ivec2 corner;
    int step;
    uint coarser_sides; ///< By how many levels each neighbour is coarser, in two bits a side.
    vec2 page_offset;   ///< The page's uv is the relative x and z times the scale, plus this.
    float page_scale;
    uint page_and_wall; ///< The page's slot (16 bits). Then, for a wall that closes the map's edge, 1 + its side.
};
SHARED_ALIGNED_ARRAY(Patches, Patch, 16);

struct Terrain {
    Patches patches;
    uint patch_count;
    Texture heights;
    Texture albedo_pages;
    Texture normal_pages; ///< The world normal's x and z, specular, glow.
    ivec2 cells;
    ivec2 origin_corner; ///< The view's origin, as a patch corner and a remainder.
    vec2 origin_rest_m;
    float cell_m;
    float origin_height_m;
    float wall_foot_m;
    float void_below_m;
    uint is_generated; ///< All of its layers are.
    uint padding;
    Apron apron;
};

END_SHARED

#endif
