// Needs `params.view` and `params.tables`.
#ifndef HG_RENDER_GEOMETRY_INSTANCE_GLSL
#define HG_RENDER_GEOMETRY_INSTANCE_GLSL

#include "render/common/math.glsl"
#include "render/common/view.glsl"

struct Instance {
    vec3 position; ///< Relative to the view.
    vec4 rotation;
    float scale; ///< Zero for an empty slot.
    uint model;
    uint team;
};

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
    const Unit unit = params.tables.units.at[slot];
    vec3 position = relative_from_fixed(unit.position);
    vec4 rotation = unpack_snorms(unit.rotation);
    if (slot < params.tables.earlier_unit_count) {
        const Unit earlier = params.tables.earlier_units.at[slot];
        const float blend = earlier.epoch == unit.epoch ? params.tables.tick_blend : 1.0;
        const vec4 earlier_rotation = unpack_snorms(earlier.rotation);
        position += vec3(earlier.position - unit.position) * ((1.0 - blend) / fixed_per_metre);
        rotation = mix(dot(earlier_rotation, rotation) < 0.0 ? -earlier_rotation : earlier_rotation, rotation, blend);
    }
    return Instance(position, rotation * inversesqrt(max(dot(rotation, rotation), 1e-12)),
                    unpackHalf2x16(unit.model_and_scale).y, unit.model_and_scale & 0xFFFFu, unit.team);
}

Instance load_instance(uint instance) {
    if ((instance & unit_bit) != 0) return load_unit(instance & ~unit_bit);
    return load_prop(instance);
}

#endif
