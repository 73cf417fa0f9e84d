#ifndef HG_RENDER_GEOMETRY_SHADING_LAYOUT_H
#define HG_RENDER_GEOMETRY_SHADING_LAYOUT_H

#include "render/common/lighting.layout.h"
#include "render/common/shades.layout.h"
#include "render/geometry/geometry.layout.h"

BEGIN_SHARED

const uint surfaces_per_group = 64;

/// Atomics are dear on a CPU, so there one subgroup takes a strip of this many tiles, and has a list of its own: a
/// count, then the entries.
const int strip_tiles = 8;
const int strip_pixels = strip_tiles * tile_size * tile_size;
const int strip_words = 4 * strip_pixels + 1;

const uint listed_is_nearest = 1u << 30;
const uint listed_is_sea = 1u << 31;

/// What `load_surface` needs besides the tables.
struct Look {
    uint sampler_offset; ///< Zero, or `sampler_anisotropic`.
    uint sea_material;   ///< These three are for an opaque sea.
    float sea_scale;
    vec2 sea_offset;
};

// `first_slots`, the target's samples and `owners` become Shades. A listed surface's slot keeps its depth and ID until
// it is shaded.
struct ShadingParams {
    Tables tables;
    Terrain terrain;
    View view;
    Lighting lighting;
    Target target;
    Tiles tiles;
    VisibleClusters clusters;
    WorkLists list;
    Uints listed; ///< A column and a row of 13 bits, a mask of samples, and two flags.
    Uints owners;
    Uint64s first_slots;
    Look look;
    vec3 sea_depth; ///< A plane over the pixels.
    uint sea_is_opaque;
    Texture sea_surface; ///< May be zero.
    uint padding;
    StorageImage depth; ///< These three may be zero.
    StorageImage bed_depth;
    StorageImage attributes;
};

struct ResolveParams {
    Shades shades;
    ivec2 size;
    StorageImage color;
    StorageImage submerged; ///< May be zero.
};

END_SHARED

#endif
