#ifndef HG_RENDER_POST_COMPOSITE_LAYOUT_H
#define HG_RENDER_POST_COMPOSITE_LAYOUT_H

#include "render/common/shades.layout.h"

BEGIN_SHARED

struct CompositeParams {
    Shades shades; ///< Used if there is no `color`.
    Uvec2s lut;    ///< Half floats, red changing fastest.
    int lut_size;  ///< Zero for none.
    Texture color;
    Texture bloom; ///< May be zero.
    StorageImage target;
    ivec2 size;
    ivec2 offset;     ///< In the whole picture.
    vec2 bloom_scale; ///< From pixels to its uv.
    float toe;
    uint tone_maps;
    float dither;
};

END_SHARED

#endif
