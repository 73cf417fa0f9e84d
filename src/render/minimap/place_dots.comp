// One thread for each unit: bids for the pixels of its dot.
#version 460
#include "gpu/bindless.glsl"
#include "render/minimap/minimap.layout.h"

layout(local_size_x = 64) in;
PARAMS(PlaceDotsParams);

#include "render/common/units.glsl"

void main() {
    if (gl_GlobalInvocationID.x >= params.tables.unit_count) return;
    const UnitPlace unit = unit_place(gl_GlobalInvocationID.x);
    if (unit.scale == 0.0 || (unit.state & unit_is_wreck) != 0) return;

    const uint key = (params.roles.at[unit.model].priority + 1) << 8 | unit.state & unit_team_mask;
    const ivec2 corner = ivec2(round(unit.position.xz * params.px_per_m - 0.5 * float(params.dot_px)));
    for (int i = 0; i < params.dot_px * params.dot_px; ++i) GUARDED {
        const ivec2 pixel = corner + ivec2(i % params.dot_px, i / params.dot_px);
        const uint index = pixel.y * params.size.x + pixel.x;
        if (!is_outside(pixel, params.size) && params.dots.at[index] < key) atomicMax(params.dots.at[index], key);
    }
}
