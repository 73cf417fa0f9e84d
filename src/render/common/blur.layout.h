#ifndef HG_RENDER_COMMON_BLUR_LAYOUT_H
#define HG_RENDER_COMMON_BLUR_LAYOUT_H

#include "gpu/shared.h"

BEGIN_SHARED

const int blur_radius = 4;

struct BlurParams {
    Texture source;
    StorageImage target;
    ivec2 size;
    ivec2 step;
    float weights[blur_radius + 1];
    vec2 edge_m; ///< As in `Blur`.
};

END_SHARED

#endif
