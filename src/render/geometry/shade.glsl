// Needs COPIED_PARAMS(ShadingParams).
#ifndef HG_RENDER_GEOMETRY_SHADE_GLSL
#define HG_RENDER_GEOMETRY_SHADE_GLSL

#include "render/common/shade_slot.glsl"
#include "render/geometry/shade_point.glsl"
#include "render/geometry/target.glsl"

layout(constant_id = constant_has_bare_light) const bool has_bare_light = false;

/// What bare light lacks is zero already. Saying so here removes its code, which makes a GPU shade a sixth faster.
void take_params() {
    params = given_params;
    if (!has_bare_light) return;
    params.lighting.sky.cube = 0;
    params.lighting.sky.clouds.shadow = 0.0;
    params.lighting.lamps.lamps = VisibleLamps(uint64_t(0));
    params.lighting.fog.levels = 0;
    params.lighting.game = Uints(uint64_t(0));
}

/// Where the list of the workgroup's strip starts, with its count.
uint strip_list() {
    return (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * strip_words;
}

/// The slot of the surface that has those samples.
Uint64s slot_of(ivec2 pixel, uint mask) {
    const uint first = first_sample(pixel);
    if ((mask & 1u) != 0) return Uint64s(uint64_t(params.first_slots) + uint64_t(first) * 2);
    return Uint64s(uint64_t(params.target.samples) + uint64_t(first + findLSB(mask)) * 8);
}

/// Shades a surface into its slot, at a point of the picture with its depth.
void shade(ivec2 pixel, uint mask, uint id, vec3 point, bool is_nearest, const bool may_be_object) {
    vec4 attributes;
    const Shade result = shade_point(id, point.xy, point.z, may_be_object, attributes);
    slot_of(pixel, mask).at[0] = pack_shade(result.color, result.glow, result.ambient_share,
                                            may_be_object && is_deck(uint(attributes.w), attributes.xyz));
    if (params.attributes != 0 && is_nearest) store(params.attributes, pixel, attributes);
}

#endif
