// How the fog of war looks. It hides nothing: see sight.glsl for that.
#ifndef HG_RENDER_COMMON_FOG_GLSL
#define HG_RENDER_COMMON_FOG_GLSL

#include "render/common/apron.layout.h"
#include "render/common/color.glsl"
#include "render/common/fog.layout.h"

/// There must be fog. Beyond the map it is as at the darkest of a stretch of the edge, which widens with the distance,
/// so that sight leaves no stripes there.
float fog_level(FogLevels fog, vec2 place) {
    const vec2 uv = place * fog.scale + fog.offset, edge = saturate(uv), away = uv - edge;
    float level = sample_clamped(fog.levels, uv, 0.0).r;
    if (away == vec2(0.0)) return level;
    [[unroll]] for (int i = 0; i < 4; ++i)
        level = min(level, sample_clamped(fog.levels, edge + (0.4 * float(i) - 0.6) * away.yx, 0.0).r);
    if (fog.is_island != 0) return level;

    // The land out there is an image of the land within, and must not tell of it.
    // The grid may be up to a cell longer than the map, and each mirroring adds that to the doubt.
    const vec2 size_m = 1.0 / fog.scale, source_uv = apron_source(uv * size_m, size_m) * fog.scale;
    const vec2 doubt = (2.0 + abs(away)) / vec2(texture_size(fog.levels));
    float source = sample_clamped(fog.levels, source_uv, 0.0).r;
    [[unroll]] for (int i = 0; i < 4; ++i) {
        const vec2 aside = vec2(i == 0, i == 1) - vec2(i == 2, i == 3);
        source = min(source, sample_clamped(fog.levels, source_uv + aside * doubt, 0.0).r);
    }
    return min(level, source < 0.5 ? source : 1.0);
}

/// Linear in the colour, so the parts of a sum may be fogged apart.
vec3 under_fog(vec3 color, float level) {
    const vec3 explored_tint = vec3(0.42, 0.5, 0.62);
    const vec3 explored = mix(vec3(luminance(color)), color, 0.58) * explored_tint;
    const float known = smoothstep(0.0, 0.5, level);
    return mix(explored * known * known, color, smoothstep(0.5, 1.0, level));
}

vec3 under_fog(vec3 color, FogLevels fog, vec3 position) {
    if (fog.levels == 0) return color;
    return under_fog(color, fog_level(fog, position.xz));
}

#endif
