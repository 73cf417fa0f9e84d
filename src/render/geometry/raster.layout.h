#ifndef HG_RENDER_GEOMETRY_RASTER_LAYOUT_H
#define HG_RENDER_GEOMETRY_RASTER_LAYOUT_H

#include "render/geometry/geometry.layout.h"

BEGIN_SHARED

// With occlusion culling a view is drawn in phases, each of which skips what the earlier ones hide. A phase has a bit
// for each size class that it draws, and the ground goes with the largest.
const uint phase_all = 0xFF;
const uint phase_first = 0x01;
const uint phase_occluders = 0x0F;
const uint phase_rest = 0xF0;

struct RasterParams {
    Tables tables;
    Terrain terrain;
    View view;
    Target target;
    Tiles tiles;
    CullCountsRef counts;
    VisibleClusters clusters;
    Uints tile_depths;      ///< The farthest sample of each tile after the earlier phases.
    Uints next_tile_depths; ///< The same after this one; null in the last.
    uint cluster_capacity;
    uint phase;
    uint tests_frustum;
    int small_triangle_px;
    uint lists_tiles; ///< Or leaves the list to the hardware.
};

END_SHARED

#endif
