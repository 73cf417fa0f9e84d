// The light of lamps, and lit windows. Needs `params.lighting`.
#ifndef HG_RENDER_COMMON_LAMPS_GLSL
#define HG_RENDER_COMMON_LAMPS_GLSL

#include "render/common/highlight.glsl"
#include "render/common/lamp_shape.glsl"
#include "render/common/math.glsl"

/// The radiance of a white surface, and of a highlight at full strength.
struct LampLight {
    vec3 diffuse;
    vec3 specular;
    vec3 toward; ///< The sum of the directions to the lamps, each as long as its green light is strong.
};

bool has_lamps() {
    return uint64_t(params.lighting.lamps.lamps) != 0;
}

ivec3 lamp_cluster_at(vec3 position) {
    LampClusters clusters = params.lighting.lamps;
    const vec3 eye = clusters.eye_from_relative * position;
    const float depth_m = max(eye.z, 1e-6);
    const vec2 share = 0.5 + 0.5 * eye.xy / (clusters.half_size_m + depth_m * clusters.half_size_per_m);
    const vec3 cluster = vec3(share * vec2(lamp_columns, lamp_rows),
                              log2(depth_m / clusters.first_slice_m) * clusters.slices_per_octave);
    return ivec3(clamp(cluster, vec3(0.0), vec3(lamp_columns, lamp_rows, lamp_slices) - 1.0));
}

/// Of all lamps, at a position relative to the main view. Call it only if `has_lamps()`. `translucency` is the share of
/// light that arrives whatever the normal: give 1 for smoke.
LampLight lamp_light(vec3 position, vec3 normal, vec3 to_eye, float roughness, float translucency) {
    LampLight sum = LampLight(vec3(0.0), vec3(0.0), vec3(0.0));
    Uints list = params.lighting.lamps.lists;
    VisibleLamps lamps = params.lighting.lamps.lamps;
    const uint first = first_list_entry(lamp_cluster_at(position)), last = first + list.at[first];
    for (uint entry = first + 1; entry <= last; ++entry) GUARDED {
        const uint slot = list.at[entry];
        const vec4 sphere = lamps.at[slot].sphere;
        const vec3 apart = (sphere.xyz - position) * sphere.w;
        const float square = dot(apart, apart);
        if (square >= 1.0) continue;

        const vec3 to_lamp = apart * inversesqrt(square + 1e-12);
        const float beam = saturate(dot(lamps.at[slot].cone, vec4(-to_lamp, 1.0)));
        const vec3 light = lamps.at[slot].color.rgb * (lamp_falloff(square) * beam * beam);
        const float front = max(dot(normal, to_lamp), 0.0);
        sum.diffuse += light * mix(front, 1.0, translucency);
        sum.toward += light.g * to_lamp;
        sum.specular += light * (front * highlight(normal, roughness, to_lamp, to_eye));
    }
    return sum;
}

const float lit_window_share = 1.0 / 3.0;

/// Turns a material's glow into lit windows. Each whole square of the uv is a window of its own, which comes on at its
/// own moment of dusk, or never. A glow above one makes it a lantern, which always does.
void light_window(uint instance, vec2 uv, inout vec3 albedo, inout float glow) {
    const uint window = hash(hash(instance) + hash(ivec2(floor(uv))));
    const float turn = unit_from_hash(window) / (glow > 1.0 ? 2.0 : lit_window_share);
    const float warmth = unit_from_hash(hash(window));
    const float lit = turn < 1.0 ? saturate(10.0 * (params.lighting.sky.night - 0.1 - 0.7 * turn)) : 0.0;
    const vec3 amber = mix(vec3(0.75, 0.36, 0.08), vec3(0.55, 0.18, 0.025), warmth);
    albedo = mix(albedo, amber, lit * saturate(4.0 * glow));
    glow *= lit;
}

#endif
