#ifndef HG_RENDER_LIGHTS_CLUSTERS_LAYOUT_H
#define HG_RENDER_LIGHTS_CLUSTERS_LAYOUT_H

#include "render/common/lamps.layout.h"
#include "render/common/view.layout.h"
#include "world/lamps.layout.h"
#include "world/tables.layout.h"

BEGIN_SHARED

// A band is a column, a row or a slice. Each has a mask with a bit for every lamp that touches it.
const int first_row_band = lamp_columns;
const int first_slice_band = first_row_band + lamp_rows;
const int band_count = first_slice_band + lamp_slices;

struct LampCounts {
    uint visible;
    uint listed;
    uint dropped;
    uint words_from_first; ///< These count the masks' words from the first visible lamp on, and up to the last.
    uint words_to_last;
};
SHARED_ARRAY(LampCountsRef, LampCounts);

struct PlaceLampsParams {
    Tables tables;
    LampClusters clusters;
    Lamps lamps;
    Uints masks;
    LampCountsRef counts;
    View view; ///< Of the whole picture.
    uint lamp_count;
    uint mask_words;
    float night;
};

struct ListLampsParams {
    LampClusters clusters;
    Uints masks;
    LampCountsRef counts;
    uint mask_words;
};

END_SHARED

#endif
