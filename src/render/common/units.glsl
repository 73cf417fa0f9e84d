// Where units and their joints are at the frame's time. Needs `params.view` and `params.tables`.
// A unit's slot is its UnitId's index, and must be below `params.tables.unit_count`.
#ifndef HG_RENDER_COMMON_UNITS_GLSL
#define HG_RENDER_COMMON_UNITS_GLSL

#include "render/common/joints.glsl"
#include "render/common/view.glsl"

struct UnitPlace {
    vec3 position; ///< Relative to the view.
    vec4 rotation;
    float scale; ///< Zero while the unit is not shown.
    uint model;
    uint state;
    vec2 aim;
};

/// Radians from −π to π, out of 16 bits each.
vec2 unpack_angles(uvec2 turns) {
    return vec2(ivec2(turns << 16) >> 16) * (pi / 32768.0);
}

/// Between the last two ticks, whatever the unit rides on.
UnitPlace unit_own_place(uint slot) {
    const Unit unit = params.tables.units.at[slot];
    const uvec2 aim = uvec2(unit.aim, unit.aim >> 16);
    UnitPlace place = UnitPlace(relative_from_fixed(unit.position), unpack_snorms(unit.rotation),
                                unpackHalf2x16(unit.model_and_scale).y, unit.model_and_scale & 0xFFFFu, unit.state,
                                unpack_angles(aim));
    if (slot < params.tables.earlier_unit_count) {
        const Unit earlier = params.tables.earlier_units.at[slot];
        const float back = ((earlier.state ^ unit.state) & unit_epoch_mask) == 0 ? 1.0 - params.tables.tick_blend : 0.0;
        place.position += vec3(earlier.position - unit.position) * (back / fixed_per_metre);
        place.rotation = turn_toward(place.rotation, unpack_snorms(earlier.rotation), back);
        place.aim += unpack_angles(uvec2(earlier.aim, earlier.aim >> 16) - aim) * back;
    }
    place.rotation *= inversesqrt(max(dot(place.rotation, place.rotation), 1e-12));
    return place;
}

UnitPose unit_pose(uint slot, UnitPlace unit) {
    return pose_of(slot, unit.model, (unit.state & unit_has_motion) != 0, unit.aim);
}

/// The origin of a unit's joint, or the unit's own for a negative one, through all its carriers. The rotation is the
/// unit's, turned as the joint has turned from rest, so it does not depend on the axes of the model's file.
UnitPlace joint_place(uint slot, int joint) {
    const UnitPlace own = unit_own_place(slot);
    UnitPlace unit = own, place = own;
    place.position = vec3(0.0);
    place.rotation = vec4(0.0, 0.0, 0.0, 1.0);
    [[dont_unroll]] for (uint depth = 0; depth <= max_rider_depth; ++depth) GUARDED {
        if (joint >= 0) {
            const UnitPose pose = unit_pose(slot, unit);
            const PosedJoint posed = pose_joint(pose, uint(joint));
            const vec4 rest = params.tables.joints.at[pose.first_joint + joint].rest_rotation;
            const vec4 turn = compose_turns(posed.rotation, vec4(-rest.xyz, rest.w));
            place.position = posed.model_from_joint[3] * unit.scale + rotate(turn, place.position);
            place.rotation = compose_turns(turn, place.rotation);
        }
        if ((unit.state & unit_rides) == 0) break;
        const uint carrier = params.tables.unit_motions.at[slot].carrier;
        slot = carrier & 0xFFFFFFu;
        joint = int(carrier >> 24);
        unit = unit_own_place(slot);
    }
    place.position = unit.position + rotate(unit.rotation, place.position);
    place.rotation = compose_turns(unit.rotation, place.rotation);
    if (unit.scale == 0.0) place.scale = 0.0;
    return place;
}

UnitPlace unit_place(uint slot) {
    if ((params.tables.unit_states_in_use & unit_rides) == 0) return unit_own_place(slot);
    return joint_place(slot, -1);
}

#endif
