#ifndef HG_RENDER_COMMON_VIEW_LAYOUT_H
#define HG_RENDER_COMMON_VIEW_LAYOUT_H

#include "gpu/shared.h"

BEGIN_SHARED

const int view_plane_count = 6;

/// A camera of any kind. "Relative" is the world with `origin` subtracted, and "screen" is homogeneous pixels, with y
/// down and a depth that is greater when nearer.
struct View {
    mat4 screen_from_relative;
    mat4 relative_from_screen;
    vec4 planes[view_plane_count]; ///< Unit normals, pointing inwards.
    ivec3 origin;                  ///< In fixed point.
    float winding;                 ///< −1 in a mirror.
    vec3 forward;
    float error_px; ///< How far a level of detail may stray.
    vec2 pixel_m;   ///< A pixel's width is x + y · distance, so y is zero in an orthographic view.
    ivec2 size;
};

END_SHARED

#endif
