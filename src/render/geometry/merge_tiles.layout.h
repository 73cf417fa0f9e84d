#ifndef HG_RENDER_GEOMETRY_MERGE_TILES_LAYOUT_H
#define HG_RENDER_GEOMETRY_MERGE_TILES_LAYOUT_H

/// One subgroup merges a tile, or as many as fill one of its rows. A function could not give a specialisation constant.
#define LANES_PER_TILE(subgroup_size, row_px) ((subgroup_size) < (row_px) ? (row_px) : (subgroup_size))

#endif
