// One thread for each cell: describes the icon that won it.
#version 460
#include "gpu/bindless.glsl"
#include "render/common/color.glsl"
#include "render/symbols/symbols.layout.h"

layout(local_size_x = 8, local_size_y = 8) in;
PARAMS(SymbolParams);

#include "render/common/sight.glsl"
#include "render/symbols/symbol.glsl"

// Of a building that is only remembered. It is sRGB.
const vec3 stale_color = vec3(0.3);

void main() {
    const ivec2 cell = ivec2(gl_GlobalInvocationID.xy), size = params.grid.size;
    if (is_outside(cell, size)) return;
    const uint index = cell.y * size.x + cell.x, bid = params.grid.keys.at[index];
    Symbol symbol;
    if (bid == 0 || !place_symbol(slot_of(bid), symbol)) return;

    vec3 color = srgb_from_linear(saturate(params.tables.team_colors.at[symbol.state & unit_team_mask].rgb));
    if (symbol.role.is_remembered != 0 && fog_hides(symbol.position)) color = mix(color, stale_color, 0.55);
    const uvec2 centre = uvec2(symbol.centre - params.grid.first_px), rounding = uvec2(15.0 * symbol.rounding + 8.0);
    const uint radius = packHalf2x16(vec2(0.0, 0.5 * icon_width_px(params.grid.icon_px, symbol.role.priority)));
    params.grid.icons.at[index] = Icon((bid & 0xFF000000u) | slot_of(bid), centre.x | centre.y << 16,
                                       packUnorm4x8(vec4(color, symbol.icon_share)),
                                       symbol.role.icon | rounding.x << 8 | rounding.y << 12 | radius);
}
