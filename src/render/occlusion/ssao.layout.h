#ifndef HG_RENDER_OCCLUSION_SSAO_LAYOUT_H
#define HG_RENDER_OCCLUSION_SSAO_LAYOUT_H

#include "render/common/view.layout.h"

BEGIN_SHARED

const float ssao_least_radius_px = 5.0;
const float ssao_most_radius_px = 48.0;

/// Texel t of the small image stands for pixel 2t, and holds its openness and its distance along the view.
struct SsaoParams {
    View view;
    Texture depth;
    Texture small; ///< Only for upsampling.
    StorageImage target;
    float radius_m;
    int sample_count;
    vec2 edge_m; ///< As in `Blur`.
};

END_SHARED

#endif
