#ifndef HG_RENDER_GEOMETRY_RETRACE_LAYOUT_H
#define HG_RENDER_GEOMETRY_RETRACE_LAYOUT_H

#include "render/common/stamps.layout.h"
#include "render/geometry/geometry.layout.h"

BEGIN_SHARED

const uint hits_of_clusters = 0;
const uint hits_of_splats = 1;
const uint hits_of_ground = 2;

struct HitParams {
    Tables tables;
    Terrain terrain;
    View view;
    CullCountsRef counts;
    VisibleClusters clusters;
    Uvec4s splats;
    Uints depths;
    Uints instances; ///< Null in the round that finds the depths.
    uint cluster_capacity;
    uint source;
};

/// A cluster that is larger on the screen is drawn by several subgroups, one for each block.
const int stamp_block_px = 64;
const uint max_stamp_jobs = 1u << 19;

struct StampJob {
    uint cluster;
    uint look; ///< The fill's word without depth and shade, under the two fields below.
    uint first_pixel;
    uint last_pixel;
};
SHARED_ALIGNED_ARRAY(StampJobs, StampJob, 16);

const uint job_fills = 1u << 10;
const uint job_color_shift = 11; ///< One more than the outline's colour; zero for none.

struct StampParams {
    Tables tables;
    Terrain terrain;
    View view;
    CullCountsRef counts;
    VisibleClusters clusters;
    StampRules rules;
    WorkLists list;
    StampJobs jobs;
    Stamps stamps;
    uint cluster_capacity;
    uint are_ghosts;
    Texture depth;
    uint padding;
};

END_SHARED

#endif
