// One thread for each cell: describes the icon that won it, and tells the cells that the icon may reach.
#version 460
#include "gpu/bindless.glsl"
#include "render/common/color.glsl"
#include "render/symbols/symbols.layout.h"

layout(local_size_x = 8, local_size_y = 8) in;
PARAMS(SymbolParams);

#include "render/symbols/symbol.glsl"

void main() {
    const ivec2 cell = ivec2(gl_GlobalInvocationID.xy), size = params.grid.size;
    if (is_outside(cell, size)) return;
    const uint index = cell.y * size.x + cell.x, key = params.grid.keys.at[index];
    Symbol symbol;
    if (key == 0 || !place_symbol(key & 0xFFFFFFu, symbol)) return;

    int rivals = 0;
    for (int bit = 0; bit < icon_window * icon_window; ++bit) GUARDED {
        const ivec2 other = cell + icon_reach_cells - ivec2(bit % icon_window, bit / icon_window);
        if (!is_outside(other, size)) {
            atomicOr(params.grid.neighbours.at[other.y * size.x + other.x], 1u << bit);
            rivals += int(params.grid.keys.at[other.y * size.x + other.x] >> 24 >= key >> 24);
        }
    }

    // In a crowd of equal or higher rank it shrinks, so that formations show their ranks and their leaders.
    const float radius_px = 0.5 * params.grid.icon_px * mix(1.0, 0.48, smoothstep(2.0, 8.0, float(rivals)));
    const uvec2 centre = uvec2(symbol.centre - params.grid.first_px);
    const vec3 color = srgb_from_linear(saturate(params.tables.team_colors.at[symbol.state & unit_team_mask].rgb));
    params.grid.icons.at[index] = Icon(key, centre.x | centre.y << 16, packUnorm4x8(vec4(color, symbol.icon_share)),
                                       symbol.role.icon | packHalf2x16(vec2(0.0, radius_px)));
}
