// Needs `params.view` and `params.depth`.
#ifndef HG_RENDER_OCCLUSION_DEPTH_POSITION_GLSL
#define HG_RENDER_OCCLUSION_DEPTH_POSITION_GLSL

#include "render/common/view.glsl"

/// Zero beyond the picture, as for the sky.
float depth_at(ivec2 pixel) {
    return is_outside(pixel, params.view.size) ? 0.0 : fetch(params.depth, pixel).r;
}

/// The sky is very far, but finite.
vec3 position_at(ivec2 pixel, float depth) {
    return relative_from_screen(vec2(pixel) + 0.5, max(depth, 1e-7));
}

#endif
