// Needs `params.view`.
#ifndef HG_RENDER_COMMON_SCREEN_BOX_GLSL
#define HG_RENDER_COMMON_SCREEN_BOX_GLSL

#include "render/common/view.glsl"

/// The pixels within `margin_px` of the picture of a box. False if there are none.
bool screen_box(vec3 low, vec3 high, float margin_px, out ivec2 first, out ivec2 last) {
    vec2 least = vec2(1e30), most = vec2(-1e30);
    uint behind = 0;
    [[unroll]] for (uint i = 0; i < 8; ++i) {
        const vec4 screen = screen_from_relative(mix(low, high, notEqual(uvec3(i) & uvec3(1, 2, 4), uvec3(0))));
        behind += screen.w > 0.0 ? 0 : 1;
        least = min(least, screen.xy / screen.w);
        most = max(most, screen.xy / screen.w);
    }
    const vec2 size = vec2(params.view.size);
    first = behind > 0 ? ivec2(0) : ivec2(clamp(least - margin_px, vec2(0.0), size));
    last = behind > 0 ? params.view.size - 1 : ivec2(clamp(most + margin_px + 1.0, vec2(0.0), size)) - 1;
    return behind < 8 && all(lessThanEqual(first, last));
}

#endif
