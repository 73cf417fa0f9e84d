// Needs `params.view` and `params.lighting`.
#ifndef HG_RENDER_COMMON_SHADOWS_GLSL
#define HG_RENDER_COMMON_SHADOWS_GLSL

#include "gpu/lanes.glsl"
#include "render/common/view.glsl"

// A camera's shadows fade over this share of its width at each edge.
const float shadow_fade_share = 0.04;

/// How much of a point's shadow the camera supplies, and where. A warped camera divides depths by w, so the same
/// height has another depth in each row: `texel.w` is that change from one row to the next.
float shadow_share(ShadowCamera camera, vec3 position, vec3 offset, float least_step_m, out vec4 texel) {
    const vec4 w_from_relative = transpose(camera.texel_from_relative)[3];
    const float w = dot(w_from_relative, vec4(position, 1.0));
    const float step_m = max(w * max(camera.texel_m.x, camera.texel_m.y * w), least_step_m);
    const vec4 projected = camera.texel_from_relative * vec4(position + offset * step_m, 1.0);
    texel = vec4(projected.xyz / max(projected.w, 1e-6), -projected.z * length(w_from_relative.xyz) * camera.texel_m.y);

    const float size = float(params.lighting.shadows.size);
    const vec2 away = abs(texel.xy - camera.centre);
    const float inside = size * (0.5 - 1.0 / shadow_window_steps) - 2.0 - max(away.x, away.y);
    return saturate(inside / (shadow_fade_share * size));
}

/// Equal to four bilinear comparisons, half a texel from the centre.
float filter_shadow(vec4 texel, ivec2 wrap_offset, uint first_texel) {
    const int size = params.lighting.shadows.size;
    const ivec2 centre = round_to_int(floor(texel.xy)) + wrap_offset;
    const vec2 within = fract(texel.xy);
    const vec3 column_shares = vec3(1.0 - within.x, 1.0, within.x), row_shares = vec3(1.0 - within.y, 1.0, within.y);
    const ivec3 columns = (centre.x + ivec3(-1, 0, 1)) & (size - 1);
    const ivec3 rows = ((centre.y + ivec3(-1, 0, 1)) & (size - 1)) * size + int(first_texel);

    // Each row is taken at the edge that favours the light.
    const vec3 depths = texel.z + texel.w * (vec3(-1.0, 0.0, 1.0) - within.y);

    float lit = 0.0;
    [[unroll]] for (int i = 0; i < 9; ++i) {
        const float caster = uintBitsToFloat(gather_word(params.lighting.shadows.atlas, rows[i / 3] + columns[i % 3]));
        lit += caster <= depths[i / 3] ? row_shares[i / 3] * column_shares[i % 3] : 0.0;
    }
    return lit / 4.0;
}

/// Chebyshev's bound for a receiver at height zero (Donnelly and Lauritzen, "Variance Shadow Maps").
float soft_ground_shadow(vec2 texel, uint first_texel) {
    const vec2 uv = texel / float(params.lighting.shadows.size) + vec2(0.0, first_texel == 0 ? 0.0 : 1.0);
    const vec2 moments = sample_clamped(params.lighting.shadows.ground, uv * vec2(1.0, 0.5), 0.0).xy;
    return 1.0 - saturate(moments.x * moments.x / (moments.y + 1e-5));
}

float camera_shadow(vec4 texel, ivec2 wrap_offset, uint first_texel, bool is_ground) {
    if (is_ground && params.lighting.shadows.ground != 0) return soft_ground_shadow(texel.xy, first_texel);
    return filter_shadow(texel, wrap_offset, first_texel);
}

/// In texels: what keeps a mesh out of its own shadow. Leaves have bent normals, are lit from behind too, and sway
/// while their cached shadows do not, so they step further, and to the sunny side of their true face.
vec3 shadow_offset(vec3 normal, vec3 face, bool is_foliage) {
    const vec3 to_sun = params.lighting.sky.toward_sun;
    if (!is_foliage) return 1.5 * normal + to_sun;
    return face * (dot(face, to_sun) < 0.0 ? -2.0 : 2.0) * inversesqrt(dot(face, face) + 1e-36) + 3.0 * to_sun;
}

/// `offset` moves the point off its own surface, in texels.
float object_shadow(vec3 position, vec3 offset, bool is_ground) {
    if (uint64_t(params.lighting.shadows.atlas) == 0) return 1.0;
    const float distance_m = dot(position, params.view.forward);
    const float strength =
        saturate((shadow_fade_end - distance_m * params.lighting.shadows.fade_per_m) / (shadow_fade_end - 1.0));

    // Where pixels are wider than texels, the surface that is seen is coarser than the one that casts.
    const float least_step_m = 0.5 * pixel_width_m(distance_m) * params.view.error_px;
    const ShadowCamera near = params.lighting.shadows.near, wide = params.lighting.shadows.wide;
    vec4 near_texel, wide_texel;
    const float near_share = shadow_share(near, position, offset, least_step_m, near_texel);
    const float wide_share = (1.0 - near_share) * shadow_share(wide, position, offset, least_step_m, wide_texel);

    // Lanes in either camera share the first filtering; only those between the two need a second.
    const bool is_near = near_share > 0.0;
    const float first_share = is_near ? near_share : wide_share;
    float hidden = 0.0;
    if (first_share > 0.0) {
        hidden = first_share *
                 (1.0 - camera_shadow(is_near ? near_texel : wide_texel, is_near ? near.wrap_offset : wide.wrap_offset,
                                      is_near ? near.first_texel : wide.first_texel, is_ground));
    }
    if (is_near && wide_share > 0.0) {
        hidden += wide_share * (1.0 - camera_shadow(wide_texel, wide.wrap_offset, wide.first_texel, is_ground));
    }
    return 1.0 - hidden * strength;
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
