#ifndef HG_RENDER_SHADOW_HORIZON_LAYOUT_H
#define HG_RENDER_SHADOW_HORIZON_LAYOUT_H

#include "gpu/shared.h"

BEGIN_SHARED

struct HorizonParams {
    Texture heights;
    StorageImage target;
    ivec2 cells;
    ivec2 size;
    ivec2 first; ///< These two bound the texels to redo.
    ivec2 end;
    vec2 toward_sun;  ///< A unit step, in cells.
    float fall_m;     ///< Of a sunbeam over that step.
    float first_step; ///< In cells.
    float highest_m;
};

END_SHARED

#endif
