// Which icons show at a pixel. Needs `params.grid`.
#ifndef HG_RENDER_COMMON_ICONS_GLSL
#define HG_RENDER_COMMON_ICONS_GLSL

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

/// The topmost two, top first. A key of zero is none.
struct TopIcons {
    uvec2 keys;
    uvec2 colors;
    vec2 distances_px;
};

/// At a pixel of the whole picture. False if no icon is near.
bool find_icons(ivec2 pixel, out TopIcons top) {
    const ivec2 at = pixel - params.grid.first_px, cell = at / params.grid.cell_px;
    const int pitch = params.grid.size.x, index = cell.y * pitch + cell.x;
    uint bits = params.grid.neighbours.at[index];
    top = TopIcons(uvec2(0), uvec2(0), vec2(0.0));
    if (bits == 0) return false;

    for (; bits != 0; bits &= bits - 1) GUARDED {
        const int bit = findLSB(bits);
        const ivec2 away = ivec2(bit % icon_window, bit / icon_window) - icon_reach_cells;
        const Icon icon = params.grid.icons.at[index + away.y * pitch + away.x];
        const vec2 offset = vec2(at) + 0.5 - vec2(icon.centre & 0xFFFFu, icon.centre >> 16);
        const float distance_px = shape_distance(icon.shape & 0xFFu, offset, unpackHalf2x16(icon.shape).y);
        if (icon.key > top.keys.y && distance_px < 0.5) {
            const bool is_top = icon.key > top.keys.x;
            top.keys = is_top ? uvec2(icon.key, top.keys.x) : uvec2(top.keys.x, icon.key);
            top.colors = is_top ? uvec2(icon.color, top.colors.x) : uvec2(top.colors.x, icon.color);
            top.distances_px = is_top ? vec2(distance_px, top.distances_px.x) : vec2(top.distances_px.x, distance_px);
        }
    }
    return true;
}

#endif
