// What the fog of war hides. Hidden units are missing from the tables already; this is for all that is not a unit.
// Needs `params.view` and `params.tables`.
#ifndef HG_RENDER_COMMON_SIGHT_GLSL
#define HG_RENDER_COMMON_SIGHT_GLSL

#include "render/common/view.glsl"

bool fog_hides(vec3 position) {
    SightPlane plane = params.tables.sight;
    if (plane.row_words == 0) return false;
    const vec2 place_m = position.xz + vec2(params.view.origin.xz) / fixed_per_metre;
    const ivec2 cell = ivec2(clamp(place_m * plane.cells_per_m, vec2(0.0), vec2(plane.size - 1)));
    return (plane.words.at[cell.y * plane.row_words + cell.x / 32] >> (cell.x % 32) & 1u) == 0;
}

#endif
