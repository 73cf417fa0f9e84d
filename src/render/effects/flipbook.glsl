#ifndef HG_RENDER_EFFECTS_FLIPBOOK_GLSL
#define HG_RENDER_EFFECTS_FLIPBOOK_GLSL

/// A particle's picture at one point.
struct Texel {
    vec4 color;
    vec2 slope; ///< Its normal's x and y.
    float glow; ///< The share of the particle's own light that it gives off.
};

/// `uv` spans one frame.
vec2 uv_in_atlas(Sprite sprite, uint corner, vec2 uv) {
    const vec2 margin = unpackHalf2x16(sprite.margin);
    return unpackUnorm2x16(corner) + clamp(uv, margin, 1.0 - margin) * sprite.frame_size;
}

/// Blends the frames before and after, each carried along the motion map to the moment between them.
Texel sample_flipbook(Sprite sprite, vec2 local) {
    const Texture color = sprite.color_and_normal & 0xFFFFu, normal = sprite.color_and_normal >> 16;
    const Texture motion_map = sprite.motion_and_reach & 0xFFFFu;
    const vec2 uv = 0.5 + vec2(0.5, -0.5) * local;
    const float lod = unpackHalf2x16(sprite.lod_and_blend).x, blend = unpackHalf2x16(sprite.lod_and_blend).y;

    vec2 before = uv_in_atlas(sprite, sprite.frame_corners.x, uv), motion = vec2(0.0);
    if (motion_map != 0) {
        const float reach = unpackHalf2x16(sprite.motion_and_reach).y;
        motion = (sample_clamped(motion_map, before, lod).rg * 255.0 - 128.0) * vec2(1.0, -1.0) * (reach / 127.0);
        before = uv_in_atlas(sprite, sprite.frame_corners.x, uv - motion * blend);
    }
    vec4 tint = sample_clamped(color, before, lod);
    vec3 stored = normal != 0 ? sample_clamped(normal, before, lod).rga : vec3(0.5, 0.5, 1.0);
    if (blend > 0.0) {
        const vec2 after = uv_in_atlas(sprite, sprite.frame_corners.y, uv + motion * (1.0 - blend));
        tint = mix(tint, sample_clamped(color, after, lod), blend);
        if (normal != 0) stored = mix(stored, sample_clamped(normal, after, lod).rga, blend);
    }
    return Texel(tint, 2.0 * stored.xy - 1.0, stored.z);
}

/// What a particle without a flipbook shows.
Texel soft_disc(vec2 local) {
    const float inside = saturate(1.0 - dot(local, local));
    return Texel(vec4(1.0, 1.0, 1.0, inside * inside), vec2(0.0), 1.0);
}

#endif
