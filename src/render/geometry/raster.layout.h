#ifndef HG_RENDER_GEOMETRY_RASTER_LAYOUT_H
#define HG_RENDER_GEOMETRY_RASTER_LAYOUT_H

#include "render/geometry/geometry.layout.h"

BEGIN_SHARED

// With occlusion culling, large instances and the ground are drawn first, and the rest only where they can be seen.
const uint phase_all = 0;
const uint phase_occluders = 1;
const uint phase_rest = 2;

struct RasterParams {
    Tables tables;
    Terrain terrain;
    View view;
    Target target;
    Tiles tiles;
    CullCountsRef counts;
    VisibleClusters clusters;
    Uints tile_depths; ///< The farthest sample of each tile after the first phase; may be null.
    uint cluster_capacity;
    uint phase;
    uint tests_frustum;
    int small_triangle_px;
    uint lists_tiles; ///< Or leaves the list to the hardware.
};

END_SHARED

#endif
