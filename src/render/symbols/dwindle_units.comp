// One thread for each unit: copies it, with as much of its area taken away as its icon has opacity.
#version 460
#include "gpu/bindless.glsl"
#include "render/symbols/symbols.layout.h"

layout(local_size_x = 64) in;
PARAMS(SymbolParams);

#include "render/symbols/symbol.glsl"

void main() {
    const uint slot = gl_GlobalInvocationID.x;
    if (slot >= params.tables.unit_count) return;
    Unit unit = params.tables.units.at[slot];
    Symbol symbol;
    if (place_symbol(slot, symbol) && symbol.icon_share > 0.0) {
        const float scale = unpackHalf2x16(unit.model_and_scale).y * sqrt(1.0 - symbol.icon_share);
        unit.model_and_scale = (unit.model_and_scale & 0xFFFFu) | packHalf2x16(vec2(0.0, scale));
    }
    params.dwindled.at[slot] = unit;
}
