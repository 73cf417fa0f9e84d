#ifndef HG_RENDER_SHADOW_GROUND_MOMENTS_LAYOUT_H
#define HG_RENDER_SHADOW_GROUND_MOMENTS_LAYOUT_H

#include "render/common/lighting.layout.h"

BEGIN_SHARED

/// Along each side: a workgroup's texels, and its threads.
const int moments_tile = 32;
const int moments_threads = 16;

/// For one camera.
struct GroundMomentsParams {
    Shadows shadows;
    mat4 relative_from_texel;
    ivec2 wrap_offset;
    ivec2 cells;
    uint first_texel;
    Texture heights;
    StorageImage target;
    float highest_m;
};

END_SHARED

#endif
