// Each workgroup blends its tile's primitives in order, in sRGB as interface art expects, over the finished picture.
#version 460
#include "gpu/bindless.glsl"
#include "render/ui/ui.layout.h"

layout(local_size_x = ui_tile_side, local_size_y = ui_tile_side) in;
PARAMS(UiParams);

// A macro, since copying the struct would load the fields that its kind does not use.
#define PRIMITIVE params.primitives.at[index]

vec4 premultiplied(vec4 color) {
    return vec4(color.rgb * color.a, color.a);
}

/// Filtering by hand needs no gutters, can wrap, and gives the same bits wherever the atlas has put the source.
vec4 filtered(uint index, vec2 texel, bvec2 wraps) {
    const ivec4 source = PRIMITIVE.source;
    const Texture image = PRIMITIVE.image;
    const vec2 cell = floor(texel - 0.5), weight = texel - 0.5 - cell;
    const vec4 size = vec4(source.zwzw), taps = vec4(cell, cell + 1.0);
    const ivec4 at = source.xyxy + ivec4(mix(clamp(taps, vec4(0.0), size - 1.0), mod(taps + 0.5, size), wraps.xyxy));
    return mix(mix(fetch(image, at.xy), fetch(image, at.zy), weight.x),
               mix(fetch(image, at.xw), fetch(image, at.zw), weight.x), weight.y);
}

vec4 filtered(uint index, vec2 texel) {
    return filtered(index, texel, bvec2(false));
}

float line_coverage(uint index, vec2 centre) {
    const vec2 along = PRIMITIVE.points[1] - PRIMITIVE.points[0], offset = centre - PRIMITIVE.points[0];
    const float gap = length(offset - along * saturate(dot(offset, along) / max(dot(along, along), 1e-6)));
    const float radius = PRIMITIVE.points[2].x;
    return saturate(min(radius + 0.5 - gap, 2.0 * radius));
}

/// Twice the area of a triangle, exactly, so that a pixel on a shared edge belongs to one side: the top-left rule.
float edge_weight(vec2 from, vec2 to, vec2 centre) {
    const ivec2 start = ivec2(from * ui_subpixels);
    const i64vec2 along = ivec2(to * ui_subpixels) - start, offset = ivec2(centre * ui_subpixels) - start;
    const int64_t area = along.x * offset.y - along.y * offset.x;
    const bool owns_edge = along.y < 0 || (along.y == 0 && along.x > 0);
    return area == 0 && !owns_edge ? -1.0 : float(area);
}

vec4 triangle_color(uint index, vec2 centre) {
    const vec2 a = PRIMITIVE.points[0], b = PRIMITIVE.points[1], c = PRIMITIVE.points[2];
    vec3 weights = vec3(edge_weight(b, c, centre), edge_weight(c, a, centre), edge_weight(a, b, centre));
    if (any(lessThan(weights, vec3(0.0)))) return vec4(0.0);
    weights /= weights.x + weights.y + weights.z;
    const vec4 color = premultiplied(mat3x4(unpackUnorm4x8(PRIMITIVE.colors[0]), unpackUnorm4x8(PRIMITIVE.colors[1]),
                                            unpackUnorm4x8(PRIMITIVE.colors[2])) *
                                     weights);
    if (PRIMITIVE.image == 0) return color;
    return color * filtered(index, mat3x2(PRIMITIVE.texels[0], PRIMITIVE.texels[1], PRIMITIVE.texels[2]) * weights);
}

/// Four taps, since one would fatten strokes that are thinner than a pixel and round small corners.
float glyph_coverage(uint index, vec2 texel) {
    const float spread = PRIMITIVE.texels[1].x / 4.0, slope = max(4.0 * PRIMITIVE.points[1].x, 1.01);
    float sum = 0.0;
    [[unroll]] for (int tap = 0; tap < 4; ++tap) {
        const vec3 field = filtered(index, texel + spread * (2.0 * vec2(tap & 1, tap >> 1) - 1.0)).rgb;
        const float median = max(min(field.r, field.g), min(max(field.r, field.g), field.b));
        sum += saturate((median - 0.5) * slope + 0.5);
    }
    return sum / 4.0;
}

float halo_coverage(uint index, vec2 texel) {
    const float inside_px = (2.0 * filtered(index, texel).a - 1.0) * PRIMITIVE.points[1].x;
    return smoothstep(-0.5, 0.5, (inside_px + PRIMITIVE.points[2].x) / PRIMITIVE.points[2].y);
}

float rotated_coverage(uint index, vec2 texel) {
    const vec2 inside = saturate(min(texel, vec2(PRIMITIVE.source.zw) - texel) * PRIMITIVE.points[1] + 0.5);
    return inside.x * inside.y;
}

/// Premultiplied.
vec4 primitive_color(uint index, vec2 centre) {
    const uint kind = PRIMITIVE.kind;
    if (kind == ui_triangle) return triangle_color(index, centre);
    const vec4 color = premultiplied(unpackUnorm4x8(PRIMITIVE.colors[0]));
    if (kind == ui_fill) return color;
    if (kind == ui_line) return color * line_coverage(index, centre);

    const vec2 offset = centre - PRIMITIVE.points[0];
    const vec2 texel = PRIMITIVE.texels[0] + PRIMITIVE.texels[1] * offset.x + PRIMITIVE.texels[2] * offset.y;
    if (kind == ui_glyph) return color * glyph_coverage(index, texel);
    if (kind == ui_halo) return color * halo_coverage(index, texel);
    const bvec2 wraps = kind == ui_repeated ? equal(PRIMITIVE.points[1], vec2(1.0)) : bvec2(false);
    return color * filtered(index, texel, wraps) * (kind == ui_rotated ? rotated_coverage(index, texel) : 1.0);
}

void main() {
    const uint tile_index = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    if (tile_index >= params.tile_count) return;
    const UiTile tile = params.tiles.at[tile_index];
    const ivec2 pixel = tile.corner + ivec2(gl_LocalInvocationID.xy), in_picture = pixel + params.offset;

    vec4 paint = vec4(0.0);
    for (uint entry = tile.begin; entry < tile.end; ++entry) GUARDED {
        const uint index = params.indices.at[entry];
        const ivec4 bounds = PRIMITIVE.bounds;
        if (!is_outside(in_picture - bounds.xy, bounds.zw - bounds.xy)) {
            const vec4 color = primitive_color(index, vec2(in_picture) + 0.5);
            paint = color + paint * (1.0 - color.a);
        }
    }

    if (paint.a == 0.0 || is_outside(pixel, params.size)) return;
    if (params.icon_class == 0) {
        store(params.target, pixel, paint + fetch(params.picture, pixel) * (1.0 - paint.a));
    } else if (paint.a >= 0.5) {
        store(params.target, pixel, vec4(vec3(params.icon_class), 1.0));
    }
}
