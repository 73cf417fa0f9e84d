// Needs `params.view` and `params.tables`.
#ifndef HG_RENDER_GEOMETRY_INSTANCE_GLSL
#define HG_RENDER_GEOMETRY_INSTANCE_GLSL

#include "render/common/units.glsl"
#include "render/geometry/variant.glsl"

struct Instance {
    vec3 position; ///< Relative to the view.
    vec4 rotation;
    float scale; ///< Zero for an empty slot.
    uint model;
    uint state; ///< As a unit's; zero for a prop.
};

uint team_of(Instance instance) {
    return instance.state & unit_team_mask;
}

Instance load_prop(uint slot) {
    const uvec4 record = params.tables.props.at[slot];
    const ivec3 within = ivec3(record.x & 0xFFFFu, record.x >> 16, record.y & 0xFFFFu);
    const ivec3 origin = params.tables.prop_chunks.at[slot / chunk_size].origin;

    const float half_yaw = float(record.z & 0xFFFFu) * (pi / 65536.0), sine = sin(half_yaw), cosine = cos(half_yaw);
    const vec2 tilt = unpack_snorms(record.w);
    const float upright = third_component(tilt);
    const vec4 rotation =
        vec4(tilt.x * cosine - tilt.y * sine, upright * sine, tilt.y * cosine + tilt.x * sine, upright * cosine);
    return Instance(relative_from_fixed(origin + (within << params.tables.prop_position_shift)), rotation,
                    unpackHalf2x16(record.y).y, record.z >> 16, 0);
}

Instance load_unit(uint slot) {
    const UnitPlace unit = has_joints ? unit_place(slot) : unit_own_place(slot);
    return Instance(unit.position, unit.rotation, unit.scale, unit.model, unit.state);
}

Instance load_instance(uint instance) {
    if ((instance & unit_bit) != 0) return load_unit(instance & ~unit_bit);
    return load_prop(instance);
}

#endif
