// Where the water is. Needs `params.waters` and `params.view`.
#ifndef HG_RENDER_WATER_WATERS_GLSL
#define HG_RENDER_WATER_WATERS_GLSL

#include "render/common/apron.glsl"
#include "render/common/view.glsl"
#include "world/sea/sea.layout.h"

/// From x and z to the coordinates along an axis and across it.
mat2 frame_of(vec2 axis) {
    return mat2(axis.x, -axis.y, axis.y, axis.x);
}

vec4 sample_tiling(Tiling tiling, vec2 point, float footprint_m) {
    return sample_repeated(tiling.picture, frame_of(tiling.axis) * point + tiling.offset,
                           log2(footprint_m * tiling.texels_per_m));
}

/// Negative on the map.
float offshore_m(vec2 point) {
    const vec2 half_size = 0.5 * vec2(params.waters.cells) * params.waters.cell_m;
    const vec2 beyond = abs(params.waters.origin_cells * params.waters.cell_m + point - half_size) - half_size;
    return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0);
}

/// Below the sea's level.
float sea_depth_m(vec2 point) {
    const vec2 position = params.waters.origin_cells + point / params.waters.cell_m;
    const float level_m = params.waters.level_m + params.waters.origin_height_m, beyond_m = max(offshore_m(point), 0.0);
    if (beyond_m > 0.0 && params.waters.apron.reach != 0 && params.waters.apron.ceiling_m > level_m)
        return level_m - apron_height(params.waters.apron, params.waters.heights, params.waters.cells, position);
    return level_m - coarse_height(params.waters.heights, params.waters.cells, position) + offshore_fall * beyond_m;
}

/// What multiplies the sum of the swell's layers.
float swell_share(float depth_m) {
    return swell_layer_share * smoothstep(0.0, swell_depth_in_heights * params.waters.wave_height_m + 1e-6, depth_m);
}

float shore_share(vec2 point) {
    if (params.waters.shore.picture == 0) return 0.0;
    const float out_share = distance(point, params.waters.shore_centre) / params.waters.shore_reach_m;
    return params.waters.shore_strength * (1.0 - smoothstep(0.65, 1.0, out_share));
}

/// As ShoreParams::look.
vec4 shore_at(vec2 point) {
    const vec2 uv = point * params.waters.shore.axis.x + params.waters.shore.offset;
    return mix(sample_repeated(params.waters.earlier_shore, uv, 0.0),
               sample_repeated(params.waters.shore.picture, uv, 0.0), params.waters.shore_blend);
}

/// One at the outline.
float pond_distance(Pond pond, vec2 point) {
    const vec2 local = abs(frame_of(pond.heading) * (point - pond.centre)).yx / pond.half_size_m;
    return pond.is_round != 0 ? length(local) : max(local.x, local.y);
}

#endif
