// The land beyond a map's edges. Places are in shares of the map's sides. Needs `params.terrain`.
#ifndef HG_RENDER_GEOMETRY_APRON_GLSL
#define HG_RENDER_GEOMETRY_APRON_GLSL

#include "render/common/heights.glsl"
#include "render/common/math.glsl"

bool is_apron(Patch ground) {
    return ground.step == 0;
}

/// Where the view's origin lies, in cells.
vec2 origin_in_cells() {
    return vec2(params.terrain.origin_corner) / float(1 << patch_fraction_bits) +
           params.terrain.origin_rest_m / params.terrain.cell_m;
}

/// From 0 at the map's edge to 1 at the foot, in bays and headlands.
float apron_fall(vec2 place) {
    const float away = distance(place, saturate(place)) * (float(apron_grid) / float(apron_quads));
    const float shelf = 0.21 + 0.15 * value_noise(7.0 * place) + 0.06 * value_noise(29.0 * place);
    return smoothstep(0.0, 1.0, (away - shelf) / (0.3 + 0.65 * shelf));
}

float apron_height_m(vec2 place) {
    const vec2 cells = vec2(params.terrain.cells), edge = saturate(place);
    const float edge_m = coarse_height(params.terrain.heights, params.terrain.cells, edge * cells);
    const float mirrored_m = coarse_height(params.terrain.heights, params.terrain.cells, (2.0 * edge - place) * cells);

    // No island rises beyond an edge that lies under the sea.
    const float top_m = min(mirrored_m, max(edge_m, 2.0 * edge_m - params.terrain.apron.shore_m));
    const float fall = apron_fall(place), gullies = value_noise(70.0 * place) * fall * (1.0 - fall);
    return mix(top_m, params.terrain.apron.foot_m, fall + 0.45 * gullies);
}

vec3 place_apron_vertex(ivec2 vertex) {
    const vec2 place = vec2(vertex) / float(apron_grid);
    precise const vec2 level = (place * vec2(params.terrain.cells) - origin_in_cells()) * params.terrain.cell_m;
    return vec3(level.x, apron_height_m(place) - params.terrain.origin_height_m, level.y);
}

#endif
