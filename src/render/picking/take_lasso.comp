// One thread for each unit: notes whether its centre lies in the polygon.
#version 460
#include "gpu/bindless.glsl"
#include "render/picking/picking.layout.h"

layout(local_size_x = 64) in;
PARAMS(LassoParams);

#include "render/common/units.glsl"

vec2 point_at(uint index) {
    return vec2(params.points.at[2 * index], params.points.at[2 * index + 1]);
}

/// Counts the edges that cross the pixel's row to its right.
bool is_inside(vec2 pixel) {
    if (any(lessThan(pixel, params.low)) || any(greaterThan(pixel, params.high))) return false;
    bool is_odd = false;
    vec2 from = point_at(params.point_count - 1);
    for (uint i = 0; i < params.point_count; ++i) GUARDED {
        const vec2 to = point_at(i);
        const bool spans_row = (from.y > pixel.y) != (to.y > pixel.y);
        if (spans_row && pixel.x < from.x + (to.x - from.x) * (pixel.y - from.y) / (to.y - from.y)) is_odd = !is_odd;
        from = to;
    }
    return is_odd;
}

bool is_taken(uint slot) {
    const UnitPlace unit = unit_place(slot);
    const bool is_wanted = (params.teams >> (unit.state & unit_team_mask) & 1u) != 0;
    if (unit.scale == 0.0 || !is_wanted || (unit.state & unit_is_wreck) != 0) return false;
    const vec3 centre = rotate(unit.rotation, params.tables.models.at[unit.model].bounds.xyz * unit.scale);
    const vec4 screen = screen_from_relative(unit.position + centre);
    return screen.w > 0.0 && screen.z <= screen.w && is_inside(screen.xy / screen.w);
}

void main() {
    const uint slot = gl_GlobalInvocationID.x;
    if (slot >= params.tables.unit_count) return;
    uint generation = 0;
    if (is_taken(slot)) generation = params.generations.at[slot];
    params.taken.at[slot] = generation;
}
