// How the fog of war looks. It hides nothing: see sight.glsl for that.
#ifndef HG_RENDER_COMMON_FOG_GLSL
#define HG_RENDER_COMMON_FOG_GLSL

#include "render/common/apron.layout.h"
#include "render/common/color.glsl"
#include "render/common/fog.layout.h"

/// There must be fog. Far beyond the map's edge it is as at the darkest corner, so that sight leaves no stripes there.
float fog_level(FogLevels fog, vec2 place) {
    const vec2 uv = place * fog.scale + fog.offset;
    const float beyond = length(uv - saturate(uv)), level = sample_clamped(fog.levels, uv, 0.0).r;
    if (beyond == 0.0) return level;
    float outside = level;
    [[unroll]] for (int i = 0; i < 4; ++i)
        outside = min(outside, sample_clamped(fog.levels, vec2(i & 1, i >> 1), 0.0).r);

    if (outside == 1.0) return 1.0;

    // The land out there is an image of the land within, and must not tell of it.
    const vec2 size_m = 1.0 / fog.scale;
    const float source = sample_clamped(fog.levels, apron_source(uv * size_m, size_m) * fog.scale, 0.0).r;
    return min(mix(level, outside, saturate(beyond * 40.0)), source < 0.5 ? source : 1.0);
}

/// Linear in the colour, so the parts of a sum may be fogged apart.
vec3 under_fog(vec3 color, float level) {
    const vec3 explored_tint = vec3(0.42, 0.46, 0.54);
    const vec3 explored = mix(vec3(luminance(color)), color, 0.4) * explored_tint;
    const float known = smoothstep(0.0, 0.5, level);
    return mix(explored * known * known, color, smoothstep(0.5, 1.0, level));
}

vec3 under_fog(vec3 color, FogLevels fog, vec3 position) {
    if (fog.levels == 0) return color;
    return under_fog(color, fog_level(fog, position.xz));
}

#endif
