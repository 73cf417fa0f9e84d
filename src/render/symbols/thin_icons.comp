// One thread for each cell, and one round of Luby's search for a maximal independent set: an icon gives up if one that
// is kept crowds it, and is kept if no greater bid does. The last round tells the cells that a kept icon may reach.
#version 460
#include "gpu/bindless.glsl"
#include "render/symbols/symbols.layout.h"

layout(local_size_x = 8, local_size_y = 8) in;
PARAMS(SymbolParams);

#include "render/symbols/symbol.glsl"

// In place of a bid, which is never so small.
const uint kept = 1;

// Shapes leave most of their circles' rims empty, so circles that only touch leave a gap.
const float closeness = 0.98;

/// Unrounded, so that the same icons stay as the camera pans.
vec3 circle_of(Icon icon) {
    const vec2 rounding = vec2(uvec2(icon.shape >> 8, icon.shape >> 12) & 15u) / 15.0;
    return vec3(vec2(icon.centre & 0xFFFFu, icon.centre >> 16) + rounding, unpackHalf2x16(icon.shape).y);
}

/// An icon never stands in for one of another colour, nor a faint one for a stronger.
bool crowds(Icon rival, Icon own) {
    if (((rival.color ^ own.color) & 0xFFFFFFu) != 0 || rival.color >> 24 < min(own.color >> 24, 128u)) return false;
    const vec3 first = circle_of(rival), second = circle_of(own);
    return !is_pip(2.0 * first.z) && distance(first.xy, second.xy) < closeness * (first.z + second.z);
}

uint thin(ivec2 cell, uint index) {
    const uint bid = params.grid.keys.at[index];
    if (bid <= kept) return bid;
    const Icon own = params.grid.icons.at[index];
    const ivec2 low = max(cell - crowd_reach_cells, 0), high = min(cell + crowd_reach_cells, params.grid.size - 1);
    uint outcome = kept;
    if (is_pip(2.0 * circle_of(own).z)) return outcome;
    for (int y = low.y; y <= high.y; ++y) GUARDED {
        [[unroll]] for (int x = 0; x <= 2 * crowd_reach_cells; ++x) {
            const uint other = y * params.grid.size.x + min(low.x + x, high.x), rival = params.grid.keys.at[other];
            if ((rival == kept || rival > bid) && crowds(params.grid.icons.at[other], own))
                outcome = rival == kept || outcome == 0 ? 0 : bid;
        }
    }
    return outcome;
}

void main() {
    const ivec2 cell = ivec2(gl_GlobalInvocationID.xy), size = params.grid.size;
    if (is_outside(cell, size)) return;
    const uint index = cell.y * size.x + cell.x, outcome = thin(cell, index);
    params.thinned.at[index] = outcome;
    if (params.is_last_round == 0 || outcome != kept) return;
    for (int bit = 0; bit < icon_window * icon_window; ++bit) GUARDED {
        const ivec2 other = cell + icon_reach_cells - ivec2(bit % icon_window, bit / icon_window);
        if (!is_outside(other, size)) atomicOr(params.grid.neighbours.at[other.y * size.x + other.x], 1u << bit);
    }
}
