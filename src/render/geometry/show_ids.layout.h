#ifndef HG_RENDER_GEOMETRY_SHOW_IDS_LAYOUT_H
#define HG_RENDER_GEOMETRY_SHOW_IDS_LAYOUT_H

#include "render/geometry/geometry.layout.h"

BEGIN_SHARED

struct ShowIdsParams {
    Terrain terrain;
    Target target;
    ivec2 size;
    StorageImage triangles;
    StorageImage clusters;
    StorageImage pages;
    StorageImage kinds;
};

END_SHARED

#endif
