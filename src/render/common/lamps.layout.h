#ifndef HG_RENDER_COMMON_LAMPS_LAYOUT_H
#define HG_RENDER_COMMON_LAMPS_LAYOUT_H

#include "gpu/shared.h"

BEGIN_SHARED

// The view is cut into clusters: columns and rows of the whole picture, and slices of distance.
const int lamp_columns = 32;
const int lamp_rows = 18;
const int lamp_slices = 16;
const int lamp_cluster_count = lamp_columns * lamp_rows * lamp_slices;

/// A cluster's list is its length, then this many slots of lamps.
const uint lamps_per_cluster = 255;

/// A lamp as one frame sees it.
struct VisibleLamp {
    vec4 sphere; ///< Its position relative to the view, and one over its range.
    vec4 cone;   ///< Its product with a direction from the lamp, and 1, rises from 0 to 1 across the cone's edge.
    vec4 color;
};
SHARED_ALIGNED_ARRAY(VisibleLamps, VisibleLamp, 16);

/// "Eye" space has x to the right, y down and z ahead. The first and the last slice have no end.
struct LampClusters {
    VisibleLamps lamps; ///< By slot. Null if no lamp is lit.
    Uints lists;
    mat3 eye_from_relative;
    vec2 half_size_m; ///< Of the picture at depth z: this, plus z times the next.
    vec2 half_size_per_m;
    float first_slice_m;
    float slices_per_octave;
    uint padding;
};

END_SHARED

#endif
