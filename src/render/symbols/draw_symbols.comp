// One thread for each pixel: lays its bar and its two topmost icons over the finished picture.
#version 460
#include "gpu/bindless.glsl"
#include "render/symbols/symbols.layout.h"

layout(local_size_x = 8, local_size_y = 8) in;
PARAMS(SymbolParams);

// These are sRGB.
const vec3 outline_color = vec3(0.03, 0.035, 0.05);
const vec3 inks[7] = vec3[](vec3(0.0), outline_color, vec3(0.2, 0.2, 0.22), vec3(0.3, 0.85, 0.25),
                            vec3(0.98, 0.8, 0.15), vec3(0.95, 0.2, 0.12), vec3(0.35, 0.8, 1.0));

/// In pixels, and negative inside. Sides are mitred, so corners stay sharp. Straight sides lie between pixels.
float shape_distance(uint shape, vec2 offset, float radius) {
    const vec2 side = abs(offset);
    const float box = max(side.x, side.y);
    if (shape == icon_circle) return length(offset) - 0.85 * radius;
    if (shape == icon_square) return box - round(0.72 * radius);
    if (shape == icon_diamond) return (side.x + side.y - radius) * sqrt(0.5);
    if (shape == icon_hexagon) return max(side.y, dot(side, vec2(0.866, 0.5))) - floor(0.86 * radius);
    if (shape == icon_cross) return max(box - floor(0.9 * radius), min(side.x, side.y) - round(0.4 * radius));
    const float down = shape == icon_triangle ? offset.y : -offset.y;
    return max(down - round(0.72 * radius), 0.866 * side.x - 0.5 * down - 0.5 * radius);
}

/// Premultiplied.
vec4 paint_icon(uint packed_color, float distance_px) {
    const vec4 color = unpackUnorm4x8(packed_color);
    const float inside_px = -distance_px - max(round(params.icon_px / 14.0), 1.0);

    // A pale rim keeps dark team colours apart from the outline and the ground.
    const vec3 fill = mix(color.rgb, vec3(1.0), 0.3 * saturate(1.5 - inside_px));
    return vec4(mix(outline_color, fill, saturate(inside_px + 0.5)), 1.0) * color.a * saturate(0.5 - distance_px);
}

vec4 over(vec4 front, vec4 back) {
    return front + back * (1.0 - front.a);
}

vec4 paint_icons(ivec2 pixel) {
    const ivec2 at = pixel + params.part_offset - params.grid.first_px, cell = at / params.grid.cell_px;
    const int pitch = params.grid.size.x, index = cell.y * pitch + cell.x;
    uint bits = params.grid.neighbours.at[index];
    if (bits == 0) return vec4(0.0);

    uvec2 keys = uvec2(0), colors = uvec2(0);
    vec2 distances = vec2(0.0);
    for (; bits != 0; bits &= bits - 1) GUARDED {
        const int bit = findLSB(bits);
        const ivec2 away = ivec2(bit % icon_window, bit / icon_window) - icon_reach_cells;
        const Icon icon = params.grid.icons.at[index + away.y * pitch + away.x];
        const vec2 offset = vec2(at) + 0.5 - vec2(icon.centre & 0xFFFFu, icon.centre >> 16);
        const float distance_px = shape_distance(icon.shape, offset, 0.5 * params.icon_px);
        if (icon.key > keys.y && distance_px < 0.5) {
            const bool is_top = icon.key > keys.x;
            keys = is_top ? uvec2(icon.key, keys.x) : uvec2(keys.x, icon.key);
            colors = is_top ? uvec2(icon.color, colors.x) : uvec2(colors.x, icon.color);
            distances = is_top ? vec2(distance_px, distances.x) : vec2(distances.x, distance_px);
        }
    }
    return over(paint_icon(colors.x, distances.x), paint_icon(colors.y, distances.y));
}

void main() {
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (is_outside(pixel, params.part_size)) return;
    vec4 paint = vec4(0.0);
    if (params.has_icons != 0) paint = paint_icons(pixel);
    if (params.has_bars != 0) {
        const uint bar = params.bars.at[pixel.y * params.part_size.x + pixel.x];
        if (bar != 0) paint = over(vec4(inks[bar & 7u], 1.0) * (float(bar >> 3 & 31u) / 31.0), paint);
    }

    if (paint.a == 0.0) return;
    if (params.icon_class == 0) {
        store(params.target, pixel, over(paint, fetch(params.picture, pixel)));
    } else if (paint.a >= 0.5) {
        store(params.target, pixel, vec4(vec3(params.icon_class), 1.0));
    }
}
