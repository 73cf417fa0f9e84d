#ifndef HG_RENDER_SHADOW_DEPTHS_LAYOUT_H
#define HG_RENDER_SHADOW_DEPTHS_LAYOUT_H

#include "gpu/shared.h"

BEGIN_SHARED

struct ClearDepthsParams {
    Uints depths;
    ivec2 offset;
    ivec2 size;
    int side;
};

struct CopyDepthsParams {
    Uvec4s source;
    Uvec4s target;
    uint quads_per_row;
    uint padding;
};

END_SHARED

#endif
