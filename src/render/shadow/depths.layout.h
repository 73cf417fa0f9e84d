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

END_SHARED

#endif
