// One thread for each unit: sets the bits of its circle in its team's plane, up to 32 cells at a time.
#version 460
#include "gpu/bindless.glsl"
#include "render/fog/fog_passes.layout.h"

layout(local_size_x = 64) in;
PARAMS(DrawSightParams);

#include "render/common/units.glsl"

// In cells: enough to reach the centre of the unit's own.
const float least_radius = 0.71;

void fill_row(uint row_start, int first, int last) {
    for (int word = first / 32; word <= last / 32; ++word) GUARDED {
        const uint mask = (~0u << max(first - 32 * word, 0)) & (~0u >> max(32 * word + 31 - last, 0));

        // In an army nearly every bit is set already, and a load is far cheaper than an atomic.
        if ((params.circles.words.at[row_start + word] & mask) != mask)
            atomicOr(params.circles.words.at[row_start + word], mask);
    }
}

void main() {
    if (gl_GlobalInvocationID.x >= params.tables.unit_count) return;
    const UnitPlace unit = unit_place(gl_GlobalInvocationID.x);
    const uint team = unit.state & unit_team_mask;
    if (unit.scale == 0.0 || (unit.state & unit_is_wreck) != 0 || team >= params.team_count) return;
    const float sight_m = params.roles.at[unit.model].sight_m;
    if (sight_m == 0.0) return;

    const ivec2 size = params.circles.size;
    const vec2 centre = unit.position.xz * params.circles.cells_per_m - 0.5;
    const float radius = max(sight_m * params.circles.cells_per_m, least_radius);
    const int last_row = int(clamp(floor(centre.y + radius), -1.0, float(size.y - 1)));
    for (int row = int(clamp(ceil(centre.y - radius), 0.0, float(size.y))); row <= last_row; ++row) GUARDED {
        const float away = float(row) - centre.y, reach = sqrt(max(radius * radius - away * away, 0.0));
        const float first = max(ceil(centre.x - reach), 0.0), last = min(floor(centre.x + reach), float(size.x - 1));
        if (first <= last) fill_row((team * size.y + row) * params.circles.row_words, int(first), int(last));
    }
}
