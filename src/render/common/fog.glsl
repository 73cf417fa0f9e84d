// How the fog of war looks. It hides nothing: see sight.glsl for that.
#ifndef HG_RENDER_COMMON_FOG_GLSL
#define HG_RENDER_COMMON_FOG_GLSL

#include "render/common/color.glsl"
#include "render/common/fog.layout.h"

/// There must be fog.
float fog_level(FogLevels fog, vec2 place) {
    const vec2 uv = place * fog.scale + fog.offset;
    const float beyond = length(uv - saturate(uv)), level = sample_clamped(fog.levels, uv, 0.0).r;
    return mix(level, min(level, fog.outside), saturate(beyond * 40.0));
}

/// Linear in the colour, so the parts of a sum may be fogged apart.
vec3 under_fog(vec3 color, float level) {
    const vec3 explored_tint = vec3(0.34, 0.37, 0.43);
    const vec3 explored = mix(vec3(luminance(color)), color, 0.22) * explored_tint;
    const float known = smoothstep(0.0, 0.5, level);
    return mix(explored * known * known, color, smoothstep(0.5, 1.0, level));
}

vec3 under_fog(vec3 color, FogLevels fog, vec3 position) {
    if (fog.levels == 0) return color;
    return under_fog(color, fog_level(fog, position.xz));
}

#endif
