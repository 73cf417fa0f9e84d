// Copies the unit tables as one team knows them: without what it does not see, and with buildings as last seen.
// The rest of the frame reads only the copy, so no pass can give a hidden unit away.
#version 460
#include "gpu/bindless.glsl"
#include "render/fog/fog_passes.layout.h"

layout(local_size_x = chunk_size) in;
PARAMS(HideUnitsParams);

#include "render/common/sight.glsl"
#include "render/common/units.glsl"

// Around the chunk's remembered units.
shared int lows[3], highs[3];

bool is_allied(Unit unit) {
    return (params.allies >> (unit.state & unit_team_mask) & 1u) != 0;
}

bool is_remembered(Unit known) {
    if (known.model_and_scale == 0 || is_allied(known) || (known.state & unit_rides) != 0) return false;
    const vec3 position = relative_from_fixed(known.position);
    return params.roles.at[known.model_and_scale & 0xFFFFu].is_remembered != 0 && fog_hides(position) &&
           !is_unexplored(position);
}

Unit as_known(uint slot) {
    const Unit unit = params.tables.units.at[slot], nothing = Unit(ivec3(0), 0, uvec2(0), 0, 0);
    if (unit.model_and_scale != 0 && (is_allied(unit) || !fog_hides(unit_place(slot).position))) return unit;
    if (slot >= params.known_count) return nothing;
    Unit known = params.known_units.at[slot];
    if (!is_remembered(known)) return nothing;

    // An epoch of its own keeps it from blending with the real unit's earlier tick.
    uint epoch = 0;
    if (slot < params.tables.earlier_unit_count) epoch = ~params.tables.earlier_units.at[slot].state;
    known.state = (known.state & ~(unit_epoch_mask | unit_has_motion)) | (epoch & unit_epoch_mask);
    [[unroll]] for (int axis = 0; axis < 3; ++axis) {
        atomicMin(lows[axis], known.position[axis]);
        atomicMax(highs[axis], known.position[axis]);
    }
    return known;
}

void main() {
    const uint slot = gl_GlobalInvocationID.x, lane = gl_LocalInvocationID.x, index = gl_WorkGroupID.x;
    if (lane < 3) {
        lows[lane] = 0x7FFFFFFF;
        highs[lane] = -0x7FFFFFFF;
    }
    barrier();
    if (slot < params.tables.unit_count) params.units.at[slot] = as_known(slot);
    barrier();
    if (lane != 0) return;

    UnitChunk chunk = params.tables.unit_chunks.at[index];
    if (lows[0] <= highs[0]) {
        chunk.low = min(chunk.low, ivec3(lows[0], lows[1], lows[2]));
        chunk.high = max(chunk.high, ivec3(highs[0], highs[1], highs[2]));
        chunk.reach_m = max(chunk.reach_m, params.known_chunks.at[index].reach_m);
    }
    params.chunks.at[index] = chunk;
}
