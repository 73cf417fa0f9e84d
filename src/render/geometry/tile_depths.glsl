// What earlier phases hide. Needs `params.phase`, `params.tile_depths`, and what tiles.glsl needs.
#ifndef HG_RENDER_GEOMETRY_TILE_DEPTHS_GLSL
#define HG_RENDER_GEOMETRY_TILE_DEPTHS_GLSL

#include "render/geometry/tiles.glsl"

/// No sample of the tile is farther than this depth word.
uint earlier_depth(ivec2 tile) {
    const bool is_later = sample_count > 1 && (params.phase & phase_first) == 0;
    return is_later ? params.tile_depths.at[tile_index(tile)] : 0u;
}

/// Whether a triangle that comes no nearer than `nearest` may show in a tile.
bool may_show(Triangle triangle, float nearest, ivec2 tile) {
    if (!touches_tile(triangle, tile)) return false;
    return !(nearest < uintBitsToFloat(earlier_depth(tile)));
}

#endif
