// One thread for each unit: bids for its icon's cell, and stamps its bars. The greatest word wins, whatever the order.
#version 460
#include "gpu/bindless.glsl"
#include "render/symbols/symbols.layout.h"

layout(local_size_x = 64) in;
PARAMS(SymbolParams);

#include "render/symbols/symbol.glsl"

float share_of(uint state, uint mask) {
    return float(state & mask) / float(mask);
}

void bid_for_cell(uint slot, Symbol symbol) {
    const ivec2 pixel = symbol.centre - params.grid.first_px;
    if (is_outside(pixel, params.grid.size * params.grid.cell_px)) return;
    const ivec2 cell = pixel / params.grid.cell_px;
    const uint index = cell.y * params.grid.size.x + cell.x, key = bid_of(symbol.role.priority, slot);
    if (params.grid.keys.at[index] < key) atomicMax(params.grid.keys.at[index], key);
}

void stamp_bars(uint slot, Symbol symbol) {
    const vec2 shares = 1.0 - vec2(share_of(symbol.state, unit_damage_mask), share_of(symbol.state, unit_unbuilt_mask));
    const uint opacity = uint(31.0 * symbol.presence * smoothstep(1.1, 1.6, symbol.icons_wide) + 0.5);
    if (opacity == 0 || (symbol.role.bars == bars_when_needed && shares == vec2(1.0))) return;

    // Health, and under it any progress, with a border of one pixel.
    const int width = 2 * int(0.5 * clamp(0.8 * symbol.width_px, 1.4 * params.grid.icon_px, 4.0 * params.grid.icon_px));
    const int pitch = 1 + max(int(params.grid.icon_px / 4.5), 2);
    const ivec2 size = ivec2(width + 2, (shares.y < 1.0 ? 2 : 1) * pitch + 1);
    const int lift = int(min(symbol.rise_px, 1e5)) + 4;
    const ivec2 corner = symbol.centre - ivec2(size.x / 2, size.y + lift) - params.part_offset;
    if (is_outside(corner + size, params.part_size + size)) return;

    const ivec2 filled = ivec2(round(shares * float(width)));
    const uint health_ink = shares.x > 0.55 ? ink_healthy : shares.x > 0.25 ? ink_hurt : ink_dying;
    for (int i = 0; i < size.x * size.y; ++i) GUARDED {
        const ivec2 at = ivec2(i % size.x, i / size.x), pixel = corner + at;
        uint ink = at.y < pitch ? health_ink : ink_progress;
        if (at.x > (at.y < pitch ? filled.x : filled.y)) ink = ink_empty;
        if (at.x == 0 || at.x > width || at.y % pitch == 0) ink = ink_border;
        if (!is_outside(pixel, params.part_size))
            atomicMax(params.bars.at[pixel.y * params.part_size.x + pixel.x], slot << 8 | opacity << 3 | ink);
    }
}

void main() {
    const uint slot = gl_GlobalInvocationID.x;
    Symbol symbol;
    if (slot >= params.tables.unit_count || !place_symbol(slot, symbol)) return;
    if (symbol.icon_share > 0.0) bid_for_cell(slot, symbol);
    if (params.has_bars != 0 && symbol.role.bars != bars_none) stamp_bars(slot, symbol);
}
