#ifndef HG_RENDER_COMMON_APRON_GLSL
#define HG_RENDER_COMMON_APRON_GLSL

#include "render/common/apron.layout.h"
#include "render/common/heights.glsl"

/// The height at a position beyond the map, given that of its source. It sinks in bays and headlands.
float sink_apron(Apron apron, vec2 position, vec2 cells, float source_m) {
    const vec2 p = position / float(apron.reach);
    const float bays = 1.25 + 0.25 * sin(9.0 * p.x + 2.0 * sin(7.0 * p.y)) * sin(11.0 * p.y + 1.0);
    const float fall = smoothstep(1.5 * apron_shelf, 1.0, bays * cells_beyond(position, cells) / float(apron.reach));
    return mix(min(source_m, apron.ceiling_m), min(source_m, apron.foot_m), fall);
}

/// Bilinear, on the map or beyond it. There must be an apron.
float apron_height(Apron apron, Texture heights, ivec2 cells, vec2 position) {
    const float source_m = coarse_height(heights, cells, apron_source(position, vec2(cells)));
    return cells_beyond(position, vec2(cells)) > 0.0 ? sink_apron(apron, position, vec2(cells), source_m) : source_m;
}

#endif
