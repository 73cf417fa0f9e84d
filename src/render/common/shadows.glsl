// Needs `params.view` and `params.lighting`.
#ifndef HG_RENDER_COMMON_SHADOWS_GLSL
#define HG_RENDER_COMMON_SHADOWS_GLSL

#include "render/common/view.glsl"

// A camera's shadows fade over this share of its width at each edge.
const float shadow_fade_share = 0.03;

/// How much of a point's shadow the camera supplies, and where.
float shadow_share(ShadowCamera camera, vec3 position, vec3 offset, out vec3 texel) {
    const vec4 projected = camera.texel_from_relative * vec4(position + offset * camera.texel_m, 1.0);
    texel = projected.xyz / projected.w;
    const float size = float(params.lighting.shadows.size);
    const vec2 inside = min(texel.xy, size - texel.xy) - 2.0;
    return saturate(min(inside.x, inside.y) / (shadow_fade_share * size));
}

/// Equal to four bilinear comparisons, half a texel from the centre.
float filter_shadow(vec3 texel, ivec2 wrap_offset, uint first_texel) {
    const int size = params.lighting.shadows.size;
    const ivec2 centre = ivec2(texel.xy) + wrap_offset;
    const vec2 within = fract(texel.xy);
    const vec3 column_shares = vec3(1.0 - within.x, 1.0, within.x), row_shares = vec3(1.0 - within.y, 1.0, within.y);
    const ivec3 columns = (centre.x + ivec3(-1, 0, 1)) & (size - 1);
    const ivec3 rows = ((centre.y + ivec3(-1, 0, 1)) & (size - 1)) * size + int(first_texel);

    float lit = 0.0;
    [[unroll]] for (int i = 0; i < 9; ++i) {
        const float caster = uintBitsToFloat(params.lighting.shadows.atlas.at[rows[i / 3] + columns[i % 3]]);
        lit += caster <= texel.z ? row_shares[i / 3] * column_shares[i % 3] : 0.0;
    }
    return lit / 4.0;
}

/// `offset` moves the point off its own surface, in texels.
float object_shadow(vec3 position, vec3 offset) {
    if (uint64_t(params.lighting.shadows.atlas) == 0) return 1.0;
    const ShadowCamera near = params.lighting.shadows.near, wide = params.lighting.shadows.wide;
    vec3 near_texel, wide_texel;
    const float near_share = shadow_share(near, position, offset, near_texel);
    const float wide_share = (1.0 - near_share) * shadow_share(wide, position, offset, wide_texel);

    // Lanes in either camera share the first filtering; only those between the two need a second.
    const bool is_near = near_share > 0.0;
    const float first_share = is_near ? near_share : wide_share;
    float hidden = 0.0;
    if (first_share > 0.0) {
        hidden = first_share *
                 (1.0 - filter_shadow(is_near ? near_texel : wide_texel, is_near ? near.wrap_offset : wide.wrap_offset,
                                      is_near ? near.first_texel : wide.first_texel));
    }
    if (is_near && wide_share > 0.0) {
        hidden += wide_share * (1.0 - filter_shadow(wide_texel, wide.wrap_offset, wide.first_texel));
    }
    return 1.0 - hidden;
}

float terrain_shadow(vec3 position, float distance_m) {
    if (params.lighting.shadows.horizon == 0) return 1.0;
    vec2 uv = position.xz * params.lighting.shadows.horizon_scale + params.lighting.shadows.horizon_offset;
    if (any(greaterThan(abs(uv - 0.5), vec2(0.5)))) {
        // Beside the map, the light is that of the point where the ray to the sun crosses its edge.
        const vec2 step = params.lighting.sky.toward_sun.xz * params.lighting.shadows.horizon_scale + 1e-20;
        const vec2 enter = (0.5 - uv) / step - 0.5 / abs(step), leave = enter + 1.0 / abs(step);
        const float along_m = max(enter.x, enter.y);
        if (along_m < 0.0 || along_m > min(leave.x, leave.y)) return 1.0;
        uv += step * along_m;
        position.y += params.lighting.sky.toward_sun.y * along_m;
    }
    const float horizon_m = sample_clamped(params.lighting.shadows.horizon, uv, 0.0).r;

    // Simplified ground may lie a pixel below the true one, and must not fall into its own shadow.
    const float softness_m = params.lighting.shadows.horizon_softness_m + pixel_width_m(distance_m);
    return saturate((position.y + params.lighting.shadows.origin_height_m - horizon_m) / softness_m + 1.0);
}

#endif
