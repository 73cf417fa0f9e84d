// A workgroup for each chunk, and a thread for each system: finds where it is, and how many particles the view needs of
// it.
#version 460
#include "gpu/bindless.glsl"
#include "render/effects/effects.layout.h"

layout(local_size_x = systems_per_chunk) in;
PARAMS(CullSystemsParams);

#include "render/common/sight.glsl"
#include "render/effects/trail.glsl"

/// Between the last two ticks.
vec3 unit_velocity_m_s(uint slot) {
    if (slot >= params.tables.ticked_unit_count) return vec3(0.0);
    const Unit later = params.tables.units.at[slot], earlier = params.tables.earlier_units.at[slot];
    if (((earlier.state ^ later.state) & unit_epoch_mask) != 0) return vec3(0.0);
    return vec3(later.position - earlier.position) * (params.tables.ticks_per_s / fixed_per_metre);
}

PlacedSystem place(System system) {
    PlacedSystem placed = PlacedSystem(relative_from_fixed(system.position), system.scale,
                                       normalize(unpack_snorms(system.rotation)), vec3(0.0), 1.0, vec3(0.0), 0);
    if (system.unit > params.tables.unit_count) {
        placed.scale = 0.0;
    } else if (system.unit != 0) {
        const UnitPlace unit = joint_place(system.unit - 1, system.joint);
        placed.position = unit.position + rotate(unit.rotation, vec3(system.position) * (unit.scale / fixed_per_metre));
        placed.rotation = compose_turns(unit.rotation, placed.rotation);
        placed.scale *= fog_hides(unit.position) ? 0.0 : unit.scale;
        placed.velocity_m_s = unit_velocity_m_s(system.unit - 1);
    }
    if (system.team_and_has_end >> 8 != 0) placed.span_m = relative_from_fixed(system.end) - placed.position;
    return placed;
}

uint count_particles(uint slot) {
    const System system = params.effects.systems.at[slot];
    if (system.scale == 0.0 || params.tables.time < system.start || params.tables.time > system.over) return 0;
    const Effect effect = params.effects.effects.at[system.effect];
    PlacedSystem placed = place(system);
    if (placed.scale == 0.0) return 0;

    if (effect.weather_cube == 0) {
        if (fog_hides(placed.position)) return 0;
        const float longest_life_s = effect.longest_life_s * scene_seconds(system);
        const vec3 centre = placed.position + 0.5 * placed.span_m;
        const float reach_m = effect.reach_m * placed.scale + 0.5 * length(placed.span_m) + abs(system.arc_m);
        const float pixel_m = pixel_width_m(length(centre));

        // A trail may curve, so both its halves count. Particles are never drawn smaller than a pixel or two.
        const vec3 middle = placed_earlier(slot, system, placed, 0.5 * longest_life_s).position;
        const vec3 tail = placed_earlier(slot, system, placed, longest_life_s).position;
        const float margin_m = distance(placed.position, middle) + distance(middle, tail) + 4.0 * pixel_m;
        placed.opacity = smoothstep(0.5, 1.5, reach_m / max(pixel_m, 1e-9));
        if (placed.opacity == 0.0 || !view_sees(centre, reach_m + margin_m)) return 0;
    }
    params.placed.at[slot] = placed;
    return effect.rows * effect.copies;
}

bool may_show(SystemChunk chunk) {
    const vec3 low = relative_from_fixed(chunk.low), half_size = 0.5 * (relative_from_fixed(chunk.high) - low);
    const vec3 centre = low + half_size;
    const float margin_m = chunk.reach_m + 4.0 * pixel_width_m(length(centre) + length(half_size));
    bool shows = chunk.reach_m >= 0.0;
    [[unroll]] for (int i = 0; i < view_plane_count; ++i) {
        const vec4 plane = params.view.planes[i];
        shows = shows && dot(plane, vec4(centre, 1.0)) + dot(abs(plane.xyz), half_size) >= -margin_m;
    }
    return shows;
}

shared uint counts[systems_per_chunk];

void main() {
    const uint chunk = gl_WorkGroupID.x, slot = gl_GlobalInvocationID.x, own = gl_LocalInvocationID.x;
    const bool shows = may_show(params.effects.chunks.at[chunk]);
    uint count = 0, before = 0;
    if (shows && slot < params.effects.system_count) count = count_particles(slot);
    counts[own] = count;
    barrier();

    if (shows) {
        for (uint i = 0; i < systems_per_chunk - 1; ++i) GUARDED {
            before += i < own ? counts[i] : 0;
        }
        params.first_particles.at[slot] = before;
    }
    if (own == systems_per_chunk - 1) params.chunk_particles.at[chunk] = before + count;
}
