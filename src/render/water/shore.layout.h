#ifndef HG_RENDER_WATER_SHORE_LAYOUT_H
#define HG_RENDER_WATER_SHORE_LAYOUT_H

#include "gpu/shared.h"

BEGIN_SHARED

/// The simulation takes all deeper water as this deep, which bounds the speed of its waves. Lengths are at life size.
const float shore_depth_m = 3.0f;

const int shore_wave_count = 3;

/// The window is a square of an endless grid, kept in images that wrap around.
struct ShoreParams {
    vec4 waves[shore_wave_count]; ///< That come in: radians for each cell in x and z, phase at `first`, amplitude.
    ivec2 first;                  ///< The window's north-west cell.
    ivec2 earlier_first;
    int size;
    float cell_m;
    float step_s;
    float forcing_per_s; ///< How fast deep water takes on the waves that come in.
    float drag_per_s;

    Texture heights;
    ivec2 map_cells;
    float map_cells_per_cell;
    float level_m; ///< On the map, as its heights are.
    float scale;
    uint ground_has_changed;

    Texture earlier_flow; ///< Zero to start from rest.
    Texture earlier_look;
    StorageImage flow; ///< The water's height, its velocity at the east and south sides, the ground's height.
    StorageImage look; ///< The height that is drawn, foam, wetness, speed.
};

END_SHARED

#endif
