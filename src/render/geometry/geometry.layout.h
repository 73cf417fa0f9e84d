// What culling, rasterising and shading pass to one another.
#ifndef HG_RENDER_GEOMETRY_GEOMETRY_LAYOUT_H
#define HG_RENDER_GEOMETRY_GEOMETRY_LAYOUT_H

#include "render/common/terrain.layout.h"
#include "render/common/view.layout.h"
#include "render/common/work_list.layout.h"
#include "world/tables.layout.h"

BEGIN_SHARED

// A sample is 64 bits: a float depth whose lowest bits are replaced by the triangle's smooth patch, then an ID. An ID
// is a slot and a triangle. Slot 0 is the sky, terrain patches follow, then visible clusters; the upper half of all IDs
// names instances that are drawn as splats.
const uint triangle_bits = 7;
const uint smooth_patch_mask = 7;
const uint sky_id = 0;
const uint splat_bit = 0x80000000u;
const uint sea_id = 0xFFFFFFFFu;

/// An instance is a prop's slot, or a unit's with this bit.
const uint unit_bit = 0x40000000u;

// Specialisation constants, so that a scene pays only for what its models use.
const uint constant_sample_count = 0; ///< 4 with IDs, or 1 for depth alone.
const uint constant_flags_in_use = 1;
const uint constant_has_joints = 2;
const uint constant_draws_terrain = 3;  ///< In kernels that draw.
const uint constant_has_bare_light = 3; ///< In those that shade: plain light, with no lamps, fog or game's look.

/// Large triangles are listed for each square of this many pixels.
const int tile_size = 8;

/// A triangle that may touch more tiles than this is left to bin jobs.
const int most_own_tiles = 4;

/// One bin job lists a triangle in at most this many tiles a side.
const int bin_job_tiles = 16;
const uint bin_job_triangle_bits = 20;

struct VisibleCluster {
    vec3 position; ///< Of the model's cube, relative to the view.
    float scale;
    uvec2 rotation;
    uint cluster;
    uint look; ///< Team (8 bits), class (8), and size class.
    uint pose; ///< The first skin matrix; zero for none.
    uint bend; ///< How far the wind moves the top in x and z, as halves.
    uint instance;
    uint wear; ///< Its treads' phase (16 bits), under the bits of `unit_wear_mask`.
};
SHARED_ALIGNED_ARRAY(VisibleClusters, VisibleCluster, 16);

/// Marks a pose that was computed for this view. Its matrices follow the visible clusters, in slots of the same size.
const uint pose_is_own = 0x80000000u;

/// Instances of the first size class have a radius of at least this share of the picture's height, and each further
/// class halves it. The last takes all the rest.
const float first_size_class = 0.24f;
const int size_class_count = 8;
const uint look_size_shift = 16;

struct CullCounts {
    WorkList chunks;
    WorkList clusters;
    uint triangles;
    uint splats;
    uint occluded_clusters;
    uint lost_entries; ///< Of the lists that the hardware draws.
    WorkList posed_joints;
};
SHARED_ALIGNED_ARRAY(CullCountsRef, CullCounts, 16);

/// Ready to rasterise. The three edge functions and the depth are x · column + y · row + constant, from `first_pixel`.
struct Triangle {
    vec3 edges_x;
    uint id;
    vec3 edges_y;
    uint smooth_patch;
    vec3 edges_constant;
    uint first_pixel; ///< Column and row, 16 bits each.
    vec3 depth;
    uint last_pixel;
};
SHARED_ALIGNED_ARRAY(Triangles, Triangle, 16);

/// All that a triangle's alpha test needs. Its uv is the ratio of planes like its depth's.
struct CutOut {
    vec3 u;
    uint picture; ///< A texture (16 bits), its sampler (2), and the `cut_out_` fields. Zero for an opaque triangle.
    vec3 v;
    uint size; ///< Of the texture, 16 bits each.
    vec3 divisor;
    float cutoff; ///< Or a blended material's opacity.
};
const uint cut_out_card_shift = 20;   ///< Two bits: which samples partial coverage starts from.
const uint cut_out_parity_shift = 22; ///< Two bits, in depth views: whether the first pixel's column and row are odd.
const uint cut_out_is_blended = 1u << 30;
const uint cut_out_is_tested = 1u << 31;
SHARED_ALIGNED_ARRAY(CutOuts, CutOut, 16);

/// Each counter has a cache line of its own, since atomics on one line wait for each other.
struct TileCounts {
    WorkList bin_jobs;
    uint padding[28];
    uvec4 draw; ///< The arguments of a draw of all large triangles.
    uint more_padding[28];
    WorkList spills;
};
const uint draw_offset = 128;
const uint spills_offset = 256;
SHARED_ALIGNED_ARRAY(TileCountsRef, TileCounts, 16);

/// Where samples go. A pixel's index is `((pixel + offset) & wrap_mask)`, in rows of `pitch`.
struct Target {
    Uint64s samples; ///< Four to the pixel, or one word of depth.
    ivec2 offset;
    int wrap_mask;
    int pitch;
};

/// Large triangles, and a list of them for each tile. What does not fit a tile's list is spilled, and drawn by a
/// subgroup with atomics. What does not fit anywhere is drawn by one thread.
struct Tiles {
    TileCountsRef counts;
    Triangles triangles;
    CutOuts cut_outs;
    Uints bin_jobs;
    Uints lengths; ///< Of each tile's list, with what did not fit.
    Uints lists;   ///< Of `list_capacity` entries each.
    Uvec2s spills; ///< A triangle, and a tile as `pack_pixel` gives it.

    uint triangle_capacity;
    uint job_capacity; ///< Of spills too.
    uint list_capacity;
    int columns;
};

END_SHARED

#endif
