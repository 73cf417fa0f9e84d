// One thread for each pixel: lays its bar and its two topmost icons over the finished picture.
#version 460
#include "gpu/bindless.glsl"
#include "render/common/color.glsl"
#include "render/symbols/symbols.layout.h"

layout(local_size_x = 8, local_size_y = 8) in;
PARAMS(SymbolParams);

#include "render/common/icons.glsl"
#include "render/symbols/symbol.glsl"

// These are sRGB.
const vec3 outline_color = vec3(0.03, 0.035, 0.05);
const vec3 inks[7] = vec3[](vec3(0.0), outline_color, vec3(0.2, 0.2, 0.22), vec3(0.4, 0.76, 0.34),
                            vec3(0.9, 0.74, 0.24), vec3(0.95, 0.2, 0.12), vec3(0.35, 0.8, 1.0));

/// Premultiplied.
vec4 paint_icon(uint key, uint packed_color, float distance_px) {
    const vec4 color = unpackUnorm4x8(packed_color);
    const uint priority = (key >> 24) - 1;
    const float width_px = icon_width_px(params.grid.icon_px, priority),
                boldest_px = max(round(params.grid.icon_px / 14.0), 1.0);
    const float inside_px = -distance_px - (is_pip(width_px) ? 0.3 : width_px < 14.0 ? 0.7 : boldest_px);

    // A pale rim keeps dark team colours apart from the outline and the ground.
    vec3 fill = mix(color.rgb, vec3(1.0), (is_pip(width_px) ? 0.12 : 0.3) * saturate(1.5 - inside_px));
    if (priority >= least_cored_priority) fill = mix(fill, vec3(1.0), saturate(inside_px - 0.16 * width_px));
    return vec4(mix(outline_color, fill, saturate(inside_px + 0.5)), 1.0) * color.a * saturate(0.5 - distance_px);
}

vec4 paint_icons(ivec2 pixel) {
    TopIcons top;
    if (!find_icons(pixel + params.part_offset, top)) return vec4(0.0);
    return over(paint_icon(top.keys.x, top.colors.x, top.distances_px.x),
                paint_icon(top.keys.y, top.colors.y, top.distances_px.y));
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
