// What the hardware rasteriser draws from: for forward shading, and for blended materials in either mode.
#ifndef HG_RENDER_GEOMETRY_FORWARD_LAYOUT_H
#define HG_RENDER_GEOMETRY_FORWARD_LAYOUT_H

#include "render/geometry/raster.layout.h"
#include "render/geometry/shading.layout.h"

BEGIN_SHARED

/// The stencil takes one value for each draw, so triangles are listed by class.
const uint class_count = 6;
const uint any_class = 0xFFFFFFFFu;

const uint stencil_classes[class_count] = {0x00, 0x01, 0x04, 0x10, 0x11, 0x88};

/// Patches and clusters are summed in blocks of this many.
const uint slots_per_block = 64;

/// A list of splats has the arguments of its draw, then its capacity, then a pixel, a mask of samples and a class (8
/// bits each), a depth and an ID for each.
const uint first_splat = 2;

// What a draw's vertices stand for.
const uint source_triangles = 0;
const uint source_splats = 1;
const uint source_sea = 2;
const uint source_sky = 3;

struct SelectParams {
    Tables tables;
    Terrain terrain;
    View view;
    CullCountsRef counts;
    VisibleClusters clusters;
    Uints tile_depths;
    Uvec4s masks;  ///< The triangles that each patch or cluster draws.
    Uints offsets; ///< For each class and block, its first entry; then the total.
    Uints ids;
    Uvec4s draws; ///< The arguments for each class, then for all.
    uint cluster_capacity;
    uint id_capacity;
    uint block_count;
    uint phase;
    uint tests_frustum;
    uint wants_blended;
};

struct ForwardParams {
    Tables tables;
    Terrain terrain;
    View view;
    Lighting lighting;
    VisibleClusters clusters;
    Uints ids;
    Uvec4s splats;
    Look look;
    vec3 sea_depth;
    uint source;
    uint splat_class;
    Texture occlusion; ///< May be zero.

    // For blended surfaces.
    Texture nearest_depth;
    Texture bed_depth;
    uint is_front_layer;
};

struct GatherParams {
    Uints tile_depths; ///< If set, nothing else is written.
    ivec2 size;
    vec3 sea_depth;
    Texture sea_surface; ///< May be zero.
    Texture sample_depths;
    Texture sample_classes;
    Texture sample_normals;
    StorageImage depth; ///< These three may be zero.
    StorageImage bed_depth;
    StorageImage attributes;
};

struct ForwardResolveParams {
    ivec2 size;
    vec3 sea_depth; ///< Of a clear sea.
    Texture sea_surface;
    Texture sample_colors;
    Texture sample_depths;
    StorageImage color;
    StorageImage submerged; ///< May be zero.
};

struct BlendParams {
    ivec2 size;
    Texture scene;
    Texture front;  ///< The nearest layer: colour times opacity, and opacity.
    Texture behind; ///< The same, summed over all other layers.
    Texture extras; ///< Their optical depth, and the glow of all.
    StorageImage target;
};

END_SHARED

#endif
