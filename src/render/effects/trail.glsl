// Where a system's unit has been. Needs `params.view`, `params.tables` and `params.effects`.
#ifndef HG_RENDER_EFFECTS_TRAIL_GLSL
#define HG_RENDER_EFFECTS_TRAIL_GLSL

#include "render/common/units.glsl"

/// The system as it was that long ago. Before its trail begins, the unit is taken to have gone straight.
PlacedSystem placed_earlier(uint slot, System system, PlacedSystem placed, float ago_s) {
    if (system.unit == 0) return placed;
    const UnitPlace now = unit_own_place(system.unit - 1);
    vec3 position = now.position, velocity = placed.velocity_m_s;
    vec4 rotation = now.rotation;
    float reached_s = 0.0;
    for (uint age = 0; age < params.effects.trails.mark_count && reached_s < ago_s; ++age) GUARDED {
        TrailMark mark = params.effects.trails.marks.at[age];
        const float gap_s = seconds_since(mark.time) - reached_s;
        if (slot >= mark.count) break;
        const Unit then = mark.units.at[slot];
        if (then.model_and_scale == 0 || ((then.state ^ now.state) & unit_epoch_mask) != 0) break;
        if (gap_s < 0.01) continue;

        const float step_s = min(gap_s, ago_s - reached_s);
        velocity = (position - relative_from_fixed(then.position)) / gap_s;
        position -= velocity * step_s;
        rotation = normalize(turn_toward(rotation, unpack_snorms(then.rotation), step_s / gap_s));
        reached_s = step_s < gap_s ? ago_s : reached_s + gap_s;
    }
    const vec4 turn = compose_turns(rotation, vec4(-now.rotation.xyz, now.rotation.w));
    placed.position = position - velocity * (ago_s - reached_s) + rotate(turn, placed.position - now.position);
    placed.rotation = compose_turns(turn, placed.rotation);
    return placed;
}

/// Seconds of the scene for each of the system's own.
float scene_seconds(System system) {
    return float(1 << speed_fraction_bits) / float(system.speed);
}

#endif
