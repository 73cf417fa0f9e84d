#ifndef HG_RENDER_COMMON_HEIGHTS_GLSL
#define HG_RENDER_COMMON_HEIGHTS_GLSL

/// A cell's corners: north-west, north-east, south-west, south-east.
vec4 cell_corners(Texture heights, ivec2 cells, ivec2 cell) {
    return textureGather(sampler2D(textures[heights], samplers[sampler_clamp]), vec2(cell + 1) / vec2(cells + 1)).wzxy;
}

/// The sixteen samples around a cell; each column of the matrix is a row of the map.
mat4 cell_surroundings(Texture heights, ivec2 cells, ivec2 cell) {
    const vec4 a = cell_corners(heights, cells, cell + ivec2(-1, -1)),
               b = cell_corners(heights, cells, cell + ivec2(1, -1));
    const vec4 c = cell_corners(heights, cells, cell + ivec2(-1, 1)),
               d = cell_corners(heights, cells, cell + ivec2(1, 1));
    return mat4(a.xy, b.xy, a.zw, b.zw, c.xy, d.xy, c.zw, d.zw);
}

float bounded_cubic(vec4 p, float t) {
    precise const float curve = 2.0 * p.x - 5.0 * p.y + 4.0 * p.z - p.w + t * (3.0 * (p.y - p.z) + p.w - p.x);
    precise const float height = p.y + 0.5 * t * (p.z - p.x + t * curve);
    return clamp(height, min(p.y, p.z), max(p.y, p.z));
}

/// The surface of content::Heightfield::height_at.
float smooth_height(mat4 rows, vec2 within) {
    return bounded_cubic(vec4(bounded_cubic(rows[0], within.x), bounded_cubic(rows[1], within.x),
                              bounded_cubic(rows[2], within.x), bounded_cubic(rows[3], within.x)),
                         within.y);
}

/// Bilinear, at a position in cells.
float coarse_height(Texture heights, ivec2 cells, vec2 position) {
    return sample_clamped(heights, (position + 0.5) / vec2(cells + 1), 0.0).r;
}

#endif
