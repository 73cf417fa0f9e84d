// What the fog of war hides. Hidden units are missing from the tables already; this is for all that is not a unit.
// Needs `params.view` and `params.tables`.
#ifndef HG_RENDER_COMMON_SIGHT_GLSL
#define HG_RENDER_COMMON_SIGHT_GLSL

#include "render/common/view.glsl"

/// `plane_index` is 0 for the visible cells, and 1 for the explored ones.
bool lacks_sight(vec3 position, int plane_index) {
    SightPlane plane = params.tables.sight;
    if (plane.row_words == 0) return false;
    const vec2 place_m = position.xz + vec2(params.view.origin.xz) / fixed_per_metre;
    const ivec2 cell = ivec2(clamp(place_m * plane.cells_per_m, vec2(0.0), vec2(plane.size - 1)));
    const int row = plane_index * plane.size.y + cell.y;
    return (plane.words.at[row * plane.row_words + cell.x / 32] >> (cell.x % 32) & 1u) == 0;
}

bool fog_hides(vec3 position) {
    return lacks_sight(position, 0);
}

bool is_unexplored(vec3 position) {
    return lacks_sight(position, 1);
}

#endif
